import type { JsonObject } from "@dragoman/core";
import {
  asObject,
  asObjects,
  asString,
  ENVELOPE_PREFIX,
  shortenedTranscript,
  type TranscriptEntry,
  transcriptEntry,
} from "@dragoman/core/internal";
import { type Ancestor, recordsOf } from "./lineage";
import { userText } from "./read-rollout";

/** The parts of a thread's history that only the provider that made them can read. */
export type SealedPart = "reasoning" | "searches" | "summary";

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
 * What an encrypted summary stands for, as a transcript of about `size` bytes at most. The rollout still has
 * all that the summary replaced. Returns nothing if it does not hold this summary.
 */
export async function retellSummary(lineage: Ancestor[], sealed: string, size: number): Promise<string | undefined> {
  const turns: TranscriptEntry[][] = [[]];
  for await (const record of recordsOf(lineage)) {
    const payload = asObject(record.payload);
    if (itemsIn(record).some((item) => item.encrypted_content === sealed))
      return shortenedTranscript(turns.flat(), size);
    if (payload.type === "task_started") turns.push([]);
    if (payload.type === "thread_rolled_back") turns.splice(Math.max(turns.length - Number(payload.num_turns), 1));
    const entry = entryOf(record);
    if (entry) turns.at(-1)?.push(entry);
  }
  return undefined;
}

/** A rollout has each message of the user's twice: as it was typed, and as an item among Codex's own notices. */
function entryOf(record: JsonObject): TranscriptEntry | undefined {
  const payload = asObject(record.payload);
  if (record.type !== "response_item") return transcriptEntry({ role: "user", content: userText(payload) });
  return payload.role === "user" ? undefined : transcriptEntry(payload);
}
