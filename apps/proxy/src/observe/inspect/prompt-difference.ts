import {
  asObject,
  asObjects,
  asString,
  BODY_FIELDS,
  flattenTools,
  type JsonObject,
  parseJson,
  toolNameOf,
} from "@dragoman/core/internal";
import { entriesOf } from "../requests/pieces";
import { promptExchange } from "../traces/kept-requests";
import { readableJson } from "../traces/readable-json";
import type { Entry } from "../traces/trace-store";
import type { PromptDifference, ToolChanges } from "./api-types";

/** The order in which providers build the prefix that they cache. Other fields come last. */
const ORDER = ["tools", ...BODY_FIELDS.system, ...BODY_FIELDS.history];
/** The cap moves with the size of the prompt, and is no part of it. Nor is what Codex says of each turn. */
const IGNORED = /^(?:max_?\w*tokens|num_predict|client_metadata)$/i;
const AROUND = 400;
const LONGEST_CHANGE = 20_000;

/** Where two turns' requests to a model first differ. Nothing if either request is gone or was cut. */
export function comparePrompts(previous: Entry, entry: Entry, model: string): PromptDifference | undefined {
  const before = promptOf(previous, model);
  const after = promptOf(entry, model);
  return before && after && (toolChanges(before, after) ?? firstDifference(before, after));
}

function promptOf({ bodies }: Entry, model: string): JsonObject | undefined {
  if (!bodies || bodies.omissions?.length) return undefined;
  const sent = promptExchange(bodies.exchanges, model)?.sent;
  return sent && asObject(parseJson(sent.toString()));
}

/** Nothing if both have the same tools in the same order, so that each can be compared with itself. */
function toolChanges(before: JsonObject, after: JsonObject): ToolChanges | undefined {
  const oldNames = toolNames(before);
  const newNames = toolNames(after);
  if (oldNames.join() === newNames.join()) return undefined;
  return {
    added: newNames.filter((name) => !oldNames.includes(name)),
    removed: oldNames.filter((name) => !newNames.includes(name)),
  };
}

/** A hosted tool may have only a type, or only a key. */
function toolNames({ tools }: JsonObject): string[] {
  return asObjects(flattenTools(asObjects(tools))).map(
    (tool) => toolNameOf(tool) || asString(tool.type) || Object.keys(tool).join(),
  );
}

function firstDifference(before: JsonObject, after: JsonObject): PromptDifference {
  const oldTexts = textsOf(before);
  const newTexts = textsOf(after);
  const paths = [...new Set([...oldTexts.keys(), ...newTexts.keys()])].sort((a, b) => rankOf(a) - rankOf(b));
  for (const path of paths) {
    const isAddedHistory = !oldTexts.has(path) && BODY_FIELDS.history.some((field) => path.startsWith(`${field}[`));
    if (isAddedHistory || IGNORED.test(path) || oldTexts.get(path) === newTexts.get(path)) continue;
    return { path, ...aroundChange(...whatChanged(listFrom(path, oldTexts), listFrom(path, newTexts))) };
  }
  return "none";
}

function textsOf(body: JsonObject): Map<string, string> {
  return new Map(entriesOf(body).map(([path, value]) => [path, readableJson(value, keepPrompt)]));
}

/** The entry at `path`, and those after it in its list. */
function listFrom(path: string, texts: ReadonlyMap<string, string>): string[] {
  const list = [...texts].filter(([each]) => fieldOf(each) === fieldOf(path));
  const at = list.findIndex(([each]) => each === path);
  return at < 0 ? [] : list.slice(at).map(([, text]) => text);
}

/** The first entries of two lists. But entries that were put in or taken out are compared with nothing. */
function whatChanged(before: string[], after: string[]): [before: string, after: string] {
  const goesOn = (from: number, inAfter: number): boolean =>
    before.slice(from).every((text, at) => text === after[inAfter + at]);
  const added = after.findIndex((text, at) => text === before[0] && goesOn(0, at));
  if (added > 0) return ["", after.slice(0, added).join("\n")];
  const removed = before.findIndex((text, at) => text === after[0] && goesOn(at, 0));
  return removed > 0 ? [before.slice(0, removed).join("\n"), ""] : [before[0] ?? "", after[0] ?? ""];
}

function fieldOf(path: string): string {
  return path.replace(/\[.*/, "");
}

function rankOf(path: string): number {
  const field = fieldOf(path);
  return ORDER.includes(field) ? ORDER.indexOf(field) : ORDER.length;
}

/** Both are cut at the same places in what they share, so that a cut does not look like a change. */
function aroundChange(before: string, after: string): { before: string; after: string } {
  let head = 0;
  while (head < before.length && before[head] === after[head]) head++;
  let tail = 0;
  const rest = Math.min(before.length, after.length) - head;
  while (tail < rest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const excerpt = (text: string): string => {
    const from = Math.max(0, head - AROUND);
    const to = Math.min(text.length - tail + AROUND, head + LONGEST_CHANGE);
    return `${from > 0 ? "…" : ""}${text.slice(from, to)}${to < text.length ? "…" : ""}`;
  };
  return { before: excerpt(before), after: excerpt(after) };
}

/** Cache marks move with every request, and turn a text into a list of one part. */
function keepPrompt(key: string, value: unknown): unknown {
  if (BODY_FIELDS.cacheMark.includes(key) || (typeof value === "number" && IGNORED.test(key))) return undefined;
  if (key !== "content" || !Array.isArray(value) || value.length !== 1) return value;
  const part = asObject(value[0]);
  return part.type === "text" ? part.text : value;
}
