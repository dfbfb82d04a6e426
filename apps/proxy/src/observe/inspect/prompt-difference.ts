import { asObject, BODY_FIELDS, type JsonObject, parseJson } from "@dragoman/core/internal";
import { slugOf } from "@dragoman/core/model";
import { entriesOf } from "../requests/pieces";
import type { Entry } from "../traces/trace-store";
import type { PromptDifference } from "./api-types";

/** The order in which providers build the prefix that they cache. Other fields come last. */
const ORDER = ["tools", ...BODY_FIELDS.system, ...BODY_FIELDS.history];
/** The cap moves with the size of the prompt, and is no part of it. Nor is what Codex says of each turn. */
const IGNORED = /^(?:max_?\w*tokens|num_predict|client_metadata)$/i;
const AROUND = 400;
const LONGEST_CHANGE = 20_000;

/** Where two turns' requests to a model first differ. Nothing if either request is gone or was cut. */
export function comparePrompts(previous: Entry, entry: Entry, model: string): PromptDifference | undefined {
  // It is the first attempt that missed. A later one may have another form, such as a summary's without tools.
  const before = sentIn(previous, model, -1);
  const after = sentIn(entry, model, 0);
  return before && after && firstDifference(before, after);
}

/** `at` counts among the attempts at that model which used tokens. */
function sentIn({ bodies }: Entry, model: string, at: number): JsonObject | undefined {
  if (!bodies || bodies.omissions?.length) return undefined;
  const sent = bodies.exchanges.filter(({ attempt }) => attempt.usage && slugOf(attempt) === model).at(at)?.sent;
  return sent && asObject(parseJson(sent.toString()));
}

function firstDifference(before: JsonObject, after: JsonObject): PromptDifference {
  const oldEntries = new Map(entriesOf(before));
  const newEntries = new Map(entriesOf(after));
  const paths = [...new Set([...oldEntries.keys(), ...newEntries.keys()])].sort((a, b) => rankOf(a) - rankOf(b));
  for (const path of paths) {
    const isAddedHistory = !oldEntries.has(path) && BODY_FIELDS.history.some((field) => path.startsWith(`${field}[`));
    if (isAddedHistory || IGNORED.test(path)) continue;
    const oldText = asText(oldEntries.get(path));
    const newText = asText(newEntries.get(path));
    if (oldText !== newText) return { path, ...aroundChange(oldText, newText) };
  }
  return "none";
}

function rankOf(path: string): number {
  const field = path.replace(/\[.*/, "");
  return ORDER.includes(field) ? ORDER.indexOf(field) : ORDER.length;
}

/** Both are cut at the same places in what they share, so that a cut does not look like a change. */
function aroundChange(before: string, after: string): { before: string; after: string } {
  let head = 0;
  while (before[head] === after[head]) head++;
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

/** JSON in which a text keeps its lines. */
function asText(value: unknown): string {
  const json = JSON.stringify(value, keepPrompt, 2) ?? "";
  return json.replace(/\\./g, (escaped) => (escaped === "\\n" ? "\n" : escaped));
}

/** Cache marks move with every request, and turn a text into a list of one part. */
function keepPrompt(key: string, value: unknown): unknown {
  if (BODY_FIELDS.cacheMark.includes(key) || (typeof value === "number" && IGNORED.test(key))) return undefined;
  if (key !== "content" || !Array.isArray(value) || value.length !== 1) return value;
  const part = asObject(value[0]);
  return part.type === "text" ? part.text : value;
}
