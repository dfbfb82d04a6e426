import { asString, type JsonObject } from "../json/values";
import { type Content, textContent, textOf } from "../model/conversation";
import { oneLine } from "../model/one-line";
import { type Declaration, flatten } from "../tools/collect";
import { foundBeside } from "../tools/occasional-tools";
import type { ToolTable } from "../tools/table";
import { type ContentRules, readContent } from "./read-content";

/** What the model is shown of any kind of tool output. It is never empty. */
export function readOutput(
  output: JsonObject,
  table: ToolTable,
  rules: ContentRules,
  call: JsonObject = {},
): Content[] {
  if (output.type === "tool_search_output") return textContent(describeTools(foundBy(call, output, table), table));
  const content = readContent(output.output, rules);
  const isBlank = content.every((part) => part.type === "text") && !/\S/.test(textOf(content));
  return isBlank ? textContent("(no output)") : content;
}

export function foundBy(search: JsonObject, output: JsonObject, table: ToolTable): Declaration[] {
  const found = flatten(output.tools);
  return [...found, ...foundBeside(found, search, table.occasional)];
}

function describeTools(tools: readonly Declaration[], table: ToolTable): string {
  const lines = tools.map((tool) => `- ${table.nameOf(tool)}: ${oneLine(asString(tool.source.description), 160)}`);
  if (lines.length === 0) return "No tool matches. Try other words.";
  return `These tools are now in your tool list. Call them by these names:\n${lines.join("\n")}`;
}
