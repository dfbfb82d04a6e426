import { asObject, type JsonObject } from "../../json/values";
import type { Profile } from "../../providers/profile";
import type { Prompt, PromptTool } from "../../turn/prompt";
import { THINKING_BUDGETS } from "../thinking-budget";
import type { WireRequest } from "../wire";
import { encodeContents } from "./encode-contents";

const MODES = { auto: "AUTO", none: "NONE", required: "ANY" };

export function encodeRequest(prompt: Prompt, profile: Profile): WireRequest {
  const { format } = prompt;
  const body = {
    systemInstruction: prompt.system ? { parts: [{ text: prompt.system }] } : undefined,
    ...encodeTools(prompt, profile),
    contents: encodeContents(prompt, profile),
    generationConfig: {
      thinkingConfig: encodeThinking(prompt, profile),
      maxOutputTokens: profile.max_tokens_field === "none" ? undefined : prompt.maxOutputTokens,
      responseMimeType: format && "application/json",
      responseJsonSchema: format?.type === "schema" ? format.schema : undefined,
    },
  };
  const model = encodeURIComponent(profile.model.replace(/^models\//, ""));
  return { path: `/models/${model}:streamGenerateContent?alt=sse`, headers: {}, body };
}

function encodeTools({ tools, webSearch, toolChoice }: Prompt, profile: Profile): JsonObject {
  const search = webSearch ? [{ googleSearch: {} }] : [];
  if (tools.length === 0) return webSearch ? { tools: search } : {};
  const functionCallingConfig =
    typeof toolChoice === "string"
      ? { mode: MODES[toolChoice] }
      : { mode: "ANY", allowedFunctionNames: [toolChoice.name] };
  return {
    tools: [{ functionDeclarations: tools.map((tool) => encodeTool(tool, profile)) }, ...search],
    toolConfig: { functionCallingConfig, includeServerSideToolInvocations: webSearch || undefined },
  };
}

function encodeTool({ name, description, schema }: PromptTool, profile: Profile): JsonObject {
  if (profile.schema_form !== "basic") return { name, description, parametersJsonSchema: schema };
  // The older field refuses an object with no properties.
  return { name, description, parameters: Object.keys(asObject(schema.properties)).length > 0 ? schema : undefined };
}

function encodeThinking({ effort }: Prompt, { thinking }: Profile): JsonObject | undefined {
  if (thinking === "none") return undefined;
  if (!effort) return { includeThoughts: true };
  if (thinking === "budget") return { includeThoughts: effort !== "none", thinkingBudget: THINKING_BUDGETS[effort] };
  const level = effort === "none" ? "minimal" : effort === "max" ? "xhigh" : effort;
  return { includeThoughts: true, thinkingLevel: level.toUpperCase() };
}
