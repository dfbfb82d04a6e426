import { asObject, asString, type JsonObject } from "../json/values";
import { type CallPart, type Content, textOf } from "../model/conversation";
import { type Declaration, namespaceOf } from "../tools/collect";
import type { PastCall } from "../tools/shapes/shape";
import { readCarriedCall } from "../tools/stored-call";
import type { ToolTable } from "../tools/table";
import { processHint, readableOutput } from "./command-output";
import { patchHint } from "./patch-hints";
import { type ContentRules, unpackImageParts } from "./read-content";
import { foundBy, readOutput } from "./read-output";
import type { RepairedCall } from "./repair-history";
import { scriptHint } from "./script-hints";

/** Any of Codex's kinds of call, with its output, as a call to a plain function. */
export function readCall(
  item: JsonObject,
  { output, ending, isUnfolded }: RepairedCall,
  table: ToolTable,
  rules: ContentRules,
): Omit<CallPart, "type" | "state"> {
  const unpacked = unpackImageParts(output.output);
  const raw = readOutput(unpacked === output.output ? output : { ...output, output: unpacked }, table, rules, item);
  const given = readableOutput(raw, item);
  const found = output.tools ? upstreamNamesOf(foundBy(item, output, table), table) : [];
  const shaped = readShapedCall(item, given, table);
  const shown = shaped ??
    readCarriedCall(item.arguments) ?? {
      name: isUnfolded ? asString(item.name) : upstreamNameOf(item, table),
      arguments: argumentsOf(item),
    };
  const result = shaped?.result ?? given;
  if (result !== raw) rules.note({ kind: "history", topic: "tool output", message: "Reworded a tool's output." });
  const hint = ending === "answered" ? hintFor(shown, item, result, table) : undefined;
  if (hint) {
    rules.note({ kind: "history", topic: "tool output", message: "Added a hint to a tool's output.", after: hint });
    result.push({ type: "text", text: hint });
  }
  const isError = ending !== "answered";
  return { id: asString(item.call_id), name: shown.name, arguments: shown.arguments, result, isError, found };
}

function upstreamNamesOf(tools: readonly Declaration[], table: ToolTable): string[] {
  return tools.flatMap((tool) => table.find(tool.namespace, tool.name)?.upstreamName ?? []);
}

/** The model sees the call that it made, and not the one that Codex ran for it. */
function readShapedCall(
  item: JsonObject,
  result: Content[],
  table: ToolTable,
): (PastCall & { name: string }) | undefined {
  for (const { shape, upstreamName } of table.shaped) {
    const call = shape?.fromCodex?.(item, result);
    if (call) return { name: upstreamName, ...call };
  }
  return undefined;
}

function hintFor(
  call: Pick<CallPart, "name" | "arguments">,
  { input }: JsonObject,
  result: Content[],
  table: ToolTable,
): string | undefined {
  const isScript = call.name === "exec" && typeof input === "string";
  const output = textOf(result);
  return (
    processHint(call, output) ?? patchHint(call, output) ?? (isScript ? scriptHint(input, result, table) : undefined)
  );
}

function upstreamNameOf(item: JsonObject, table: ToolTable): string {
  const namespace = namespaceOf(item.namespace);
  if (item.type === "tool_search_call") return table.nameOf({ kind: "search", namespace, name: "tool_search" });
  return table.nameOf({ kind: "function", namespace, name: asString(item.name) || "shell" });
}

function argumentsOf(item: JsonObject): string {
  if (item.type === "custom_tool_call") return JSON.stringify({ input: asString(item.input) });
  if (typeof item.arguments === "string") return item.arguments;
  return JSON.stringify(asObject(item.arguments ?? item.action));
}
