import { asString, type JsonObject } from "../json/values";
import { type Content, textContent, textOf } from "../model/conversation";
import { oneLine } from "../model/one-line";
import { type Declaration, resultsOf } from "../tools/collect";
import { foundBeside } from "../tools/occasional-tools";
import { readSearch, termsOf } from "../tools/search-by-name";
import type { ToolTable } from "../tools/table";
import { type ContentRules, readContent } from "./read-content";

const WAS_UNLOADED =
  "Your call has not run yet: its tool first had to be loaded with tool_search. Make the call again, by the name in your list.";

/** What the model is shown of any kind of tool output. It is never empty. */
export function readOutput(
  output: JsonObject,
  table: ToolTable,
  rules: ContentRules,
  call: JsonObject = {},
): Content[] {
  if (output.type === "tool_search_output") return describeSearch(call, foundBy(call, output, table), table);
  const content = readContent(output.output, rules);
  const isBlank = content.every((part) => part.type === "text") && !/\S/.test(textOf(content));
  return isBlank ? textContent("(no output)") : content;
}

export function foundBy(search: JsonObject, output: JsonObject, table: ToolTable): Declaration[] {
  const found = resultsOf(search, output);
  return [...found, ...foundBeside(found, search, table.occasional)];
}

/** The first part names what was found, and a host that loads tools itself does without it. */
function describeSearch(search: JsonObject, found: readonly Declaration[], table: ToolTable): Content[] {
  const { query, own } = readSearch(search);
  const list = found.length > 0 ? textContent(describeTools(found, table)) : [];
  if (own?.error) return found.length > 0 ? [...list, ...textContent(WAS_UNLOADED)] : textContent(own.error);
  // Codex does not search the tools that it declares. Beside a result, a plain word such as "read" is no name.
  const names = termsOf(query).filter((term) => own || term.includes("_") || term === query.trim());
  const listed = names.filter((name) => isAlwaysListed(name, table));
  if (listed.length > 0) return [...list, ...textContent(`Already in your tool list: ${listed.join(", ")}.`)];
  return found.length > 0 ? list : textContent("No tool matches. Try other words.");
}

function isAlwaysListed(name: string, table: ToolTable): boolean {
  const tool = table.named(name);
  return tool !== undefined && !tool.isFound && !table.occasional.some((each) => each.name === tool.name);
}

function describeTools(tools: readonly Declaration[], table: ToolTable): string {
  const lines = tools.map((tool) => `- ${table.nameOf(tool)}: ${oneLine(asString(tool.source.description), 160)}`);
  return `These tools are now in your tool list. Call them by these names:\n${lines.join("\n")}`;
}
