import { parseJson } from "../json/parse";
import { asObject, asString, isObject, type JsonObject } from "../json/values";
import { flatten, namespaceOf } from "../tools/collect";
import type { ToolTable } from "../tools/table";
import { oneLine } from "../turn/failure";
import { type CallPart, type Content, textContent, textOf } from "../turn/prompt";
import { INTERRUPTED } from "./pair-calls";
import { type ContentRules, readContent } from "./read-content";
import { readRejection } from "./rejected-call";
import { scriptHint } from "./script-hints";

const SURROGATE_ESCAPES = /\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)/gi;

type PastCall = Omit<CallPart, "type" | "id" | "state">;

/** Any of Codex's kinds of call, with its output, as a call to a plain function. */
export function readCall(
  item: JsonObject,
  output: JsonObject | undefined,
  table: ToolTable,
  rules: ContentRules,
): PastCall {
  const rejection = readRejection(item);
  if (rejection) {
    const isAsShown = !rejection.namespace && table.knows(rejection.name);
    const name = isAsShown ? rejection.name : table.nameOf({ ...rejection, kind: "function" });
    const result = textContent(rejection.error);
    return { name, arguments: legalArguments(rejection.arguments), result, isError: true, found: [] };
  }
  const kind = item.type === "tool_search_call" ? "search" : "function";
  const ownName = kind === "search" ? "tool_search" : asString(item.name) || "shell";
  const name = table.nameOf({ kind, namespace: namespaceOf(item.namespace), name: ownName });
  const call: PastCall = { name, arguments: argumentsOf(item), result: [], isError: !output, found: [] };
  if (!output) {
    rules.note({ kind: "history", message: `Gave a result to an interrupted call of ${name}.` });
    call.result = textContent(INTERRUPTED);
    return call;
  }
  call.result = readOutput(output, table, rules);
  call.found = flatten(output.tools).flatMap((tool) => table.find(tool.namespace, tool.name)?.upstreamName ?? []);
  const hint = name === "exec" && typeof item.input === "string" && scriptHint(item.input, call.result);
  if (hint) {
    rules.note({ kind: "history", message: "Added a hint to a script's output.", after: hint });
    call.result.push({ type: "text", text: hint });
  }
  return call;
}

export function readOutput(output: JsonObject, table: ToolTable, rules: ContentRules): Content[] {
  if (output.type !== "tool_search_output") {
    const content = readContent(output.output, rules);
    const isBlank = content.every((part) => part.type === "text") && !/\S/.test(textOf(content));
    return isBlank ? textContent("(no output)") : content;
  }
  const lines = flatten(output.tools).map(
    (tool) => `- ${table.nameOf(tool)}: ${oneLine(asString(tool.source.description), 160)}`,
  );
  if (lines.length === 0) return textContent("No tool matches. Try other words.");
  return textContent(`These tools are now in your tool list. Call them by these names:\n${lines.join("\n")}`);
}

/** What introduces an output that cannot stand as a result: its call is gone, answered already, or never existed. */
export function strayOutputLabel(output: JsonObject): string {
  const name = [asString(output.namespace), asString(output.name)].filter(Boolean).join(".");
  return `[Output from ${name || "an earlier tool call"}]`;
}

function argumentsOf(item: JsonObject): string {
  if (item.type === "custom_tool_call") return JSON.stringify({ input: asString(item.input) });
  if (typeof item.arguments === "string") return legalArguments(item.arguments);
  return JSON.stringify(asObject(item.arguments ?? item.action));
}

/** Hosts parse past arguments, so broken ones are wrapped. The model still sees how they began. */
export function legalArguments(text: string): string {
  if (!text.trim()) return "{}";
  // Hosts refuse half of a surrogate pair.
  if (isObject(parseJson(text)))
    return text.replace(SURROGATE_ESCAPES, (match, lone?: string) => (lone ? "\\ufffd" : match));
  return JSON.stringify({ invalid_arguments: text.slice(0, 2000).toWellFormed() });
}
