import type { JsonObject } from "@dragoman/core";
import { asObject, asObjects, asString, ENVELOPE_PREFIX } from "@dragoman/core/internal";
import { type Ancestor, recordsOf } from "./lineage";
import { userText } from "./read-rollout";

/** The parts of a thread's history that only the provider that made them can read. */
export type SealedPart = "reasoning" | "searches" | "summary";

const LONGEST_MESSAGE = 8000;
const LONGEST_TOOL_TEXT = 2000;

function isSealed({ encrypted_content: content }: JsonObject): boolean {
  return typeof content === "string" && content !== "" && !content.startsWith(ENVELOPE_PREFIX);
}

export function isSealedSummary(item: JsonObject): boolean {
  return /compaction(_summary)?$/.test(asString(item.type)) && isSealed(item);
}

/** The items that a record adds to the history, or puts in its place. */
function itemsIn({ type, payload }: JsonObject): JsonObject[] {
  if (type === "compacted") return asObjects(asObject(payload).replacement_history);
  return type === "response_item" ? [asObject(payload)] : [];
}

export async function findSealedParts(lineage: Ancestor[]): Promise<Set<SealedPart>> {
  const parts = new Set<SealedPart>();
  for await (const record of recordsOf(lineage)) {
    if (record.type === "compacted") parts.clear();
    for (const item of itemsIn(record)) {
      if (item.type === "reasoning" && isSealed(item)) parts.add("reasoning");
      if (item.type === "web_search_call") parts.add("searches");
      if (isSealedSummary(item)) parts.add("summary");
    }
  }
  return parts;
}

/**
 * What an encrypted summary stands for, as a transcript of about `size` characters at most. The rollout still has
 * all that the summary replaced. Returns nothing if it does not hold this summary.
 */
export async function retellSummary(lineage: Ancestor[], sealed: string, size: number): Promise<string | undefined> {
  const turns: Entry[][] = [[]];
  for await (const record of recordsOf(lineage)) {
    const payload = asObject(record.payload);
    if (itemsIn(record).some((item) => item.encrypted_content === sealed)) return transcript(turns.flat(), size);
    if (payload.type === "task_started") turns.push([]);
    if (payload.type === "thread_rolled_back") turns.splice(Math.max(turns.length - Number(payload.num_turns), 1));
    const entry = record.type === "response_item" ? readItem(payload) : message("User", userText(payload));
    if (entry) turns.at(-1)?.push(entry);
  }
  return undefined;
}

interface Entry {
  text: string;
  isMessage: boolean;
}

function readItem(item: JsonObject): Entry | undefined {
  const type = asString(item.type);
  if (item.role === "assistant") return message("Assistant", textIn(item.content));
  if (type.endsWith("_output")) return toolEntry("Tool result", textIn(item.output));
  if (!type.endsWith("_call")) return undefined;
  const given = item.arguments ?? item.input ?? item.action ?? "";
  return toolEntry(`Call of ${asString(item.name) || type}`, typeof given === "string" ? given : JSON.stringify(given));
}

function textIn(content: unknown): string {
  if (typeof content === "string") return content;
  return asObjects(content)
    .map((part) => asString(part.text))
    .join("");
}

function message(speaker: string, text: string): Entry | undefined {
  return text ? { text: `${speaker}: ${withoutMiddle(text, LONGEST_MESSAGE)}`, isMessage: true } : undefined;
}

function toolEntry(label: string, text: string): Entry {
  return { text: `${label}: ${withoutMiddle(text, LONGEST_TOOL_TEXT)}`, isMessage: false };
}

function withoutMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  // The cuts must not split a pair of surrogates.
  const start = text.slice(0, length / 2).replace(/[\ud800-\udbff]$/, "");
  return `${start} […] ${text.slice(-length / 2).replace(/^[\udc00-\udfff]/, "")}`;
}

/** Messages say more for their size than tools do, so they get the room first. Of each kind the latest are kept. */
function transcript(entries: Entry[], size: number): string {
  const kept = new Set<Entry>();
  let room = size;
  for (const wantsMessages of [true, false]) {
    for (const entry of entries.filter(({ isMessage }) => isMessage === wantsMessages).reverse()) {
      if (entry.text.length > room) break;
      room -= entry.text.length;
      kept.add(entry);
    }
  }
  const leftOut = entries.length - kept.size;
  return [
    `This is a shortened transcript of the earlier work.${leftOut > 0 ? ` ${leftOut} older entries did not fit.` : ""}`,
    ...entries.filter((entry) => kept.has(entry)).map(({ text }) => text),
  ].join("\n\n");
}
