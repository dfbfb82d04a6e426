import { asObject, asString, type JsonObject } from "../json/values";
import { type CallPart, type Content, textOf } from "../model/conversation";
import { flatten, namespaceOf } from "../tools/collect";
import { readPatchScript } from "../tools/patch-script";
import type { ToolTable } from "../tools/table";
import { isWebRun, readWebRun } from "../tools/web-tools";
import { patchHint } from "./patch-hints";
import { type ContentRules, unpackImageParts } from "./read-content";
import { readOutput } from "./read-output";
import type { RepairedCall } from "./repair-history";
import { scriptHint } from "./script-hints";

/** Any of Codex's kinds of call, with its output, as a call to a plain function. */
export function readCall(
  item: JsonObject,
  { output, ending }: RepairedCall,
  table: ToolTable,
  rules: ContentRules,
): Omit<CallPart, "type" | "state"> {
  const name = ending === "rejected" ? asString(item.name) : upstreamNameOf(item, table);
  const unpacked = unpackImageParts(output.output);
  const result = readOutput(unpacked === output.output ? output : { ...output, output: unpacked }, table, rules);
  const found = output.tools ? upstreamNamesOf(output.tools, table) : [];
  const script = name === "exec" && typeof item.input === "string" ? item.input : undefined;
  const patch = script !== undefined && table.find("", "apply_patch")?.isNested ? readPatchScript(script) : undefined;
  // The model sees the call that it made, and not the script that carried it.
  const shown =
    patch === undefined
      ? (asPlainWebCall(item, table) ?? { name, arguments: argumentsOf(item) })
      : { name: "apply_patch", arguments: JSON.stringify({ input: patch }) };
  const hint = ending === "answered" ? hintFor(shown, script, result, table) : undefined;
  if (hint) {
    rules.note({ kind: "history", topic: "tool output", message: "Added a hint to a tool's output.", after: hint });
    result.push({ type: "text", text: hint });
  }
  const isError = ending !== "answered";
  return { id: asString(item.call_id), name: shown.name, arguments: shown.arguments, result, isError, found };
}

function upstreamNamesOf(tools: unknown, table: ToolTable): string[] {
  return flatten(tools).flatMap((tool) => table.find(tool.namespace, tool.name)?.upstreamName ?? []);
}

function asPlainWebCall(item: JsonObject, { web }: ToolTable): Pick<CallPart, "name" | "arguments"> | undefined {
  if (!web || !isWebRun({ namespace: asString(item.namespace), name: asString(item.name) })) return undefined;
  const call = readWebRun(argumentsOf(item));
  return call && { name: web[call.job].upstreamName, arguments: JSON.stringify(call.args) };
}

function hintFor(
  call: Pick<CallPart, "name" | "arguments">,
  script: string | undefined,
  result: Content[],
  table: ToolTable,
): string | undefined {
  const output = textOf(result);
  const hint = patchHint(call, output);
  if (hint || script === undefined) return hint;
  // Inside a script, a patch that succeeds prints only `{}`.
  if (call.name === "apply_patch" && output.startsWith("Script completed")) return "The patch was applied.";
  return scriptHint(script, result, table);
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
