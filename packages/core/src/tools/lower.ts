import { asObject, asString, type JsonObject } from "../json/values";
import type { FunctionTool } from "../model/conversation";
import type { TakeNote } from "../model/notes";
import type { Quirks } from "../model/quirks";
import { lowerSchema } from "./schema";
import { isScriptTool } from "./script";
import type { Tool } from "./table";

const FREEFORM_SCHEMA: JsonObject = {
  type: "object",
  properties: { input: { type: "string", description: "The tool's whole input, as plain text." } },
  required: ["input"],
  additionalProperties: false,
};

/** Every callable tool as a plain function. */
export function lowerTools(tools: readonly Tool[], form: Quirks["schema_form"], note: TakeNote): FunctionTool[] {
  const introduced = new Set<string>();
  return tools.map((tool) => {
    // A namespace's description is said once, with its first tool.
    const about = tool.about && !introduced.has(tool.namespace) ? `\n\nAbout ${tool.namespace}: ${tool.about}` : "";
    introduced.add(tool.namespace);
    const parameters = tool.kind === "custom" ? FREEFORM_SCHEMA : tool.source.parameters;
    return {
      name: tool.upstreamName,
      description: descriptionOf(tool) + about,
      schema: lowerSchema(parameters, { tool: tool.upstreamName, form, note }),
      isFound: tool.isFound,
    };
  });
}

function descriptionOf(tool: Tool): string {
  const description = asString(tool.source.description);
  if (tool.kind !== "custom" || tool.shape) return description;
  const grammar = isScriptTool(tool) ? "" : asString(asObject(tool.source.format).definition);
  const format = grammar && `\n\nThat text must match this grammar:\n${grammar}`;
  // Codex's own text is for a tool that has no arguments.
  return `${description}\n\nPut the raw text in the string argument "input".${format}`;
}
