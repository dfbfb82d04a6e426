import type { JsonObject } from "../json/values";
import { sizeOfText } from "../model/estimate-tokens";
import { shortenedTranscript, type TranscriptEntry, transcriptEntry } from "./transcript";

/** A history of this many bytes need not shrink. */
const SMALL_HISTORY = 16_000;
const LARGEST_TRANSCRIPT = 200_000;

/** The size in bytes of what a summary of this request would stand for. */
export function replacedSize(input: readonly JsonObject[]): number {
  return replacedEntries(input).reduce((size, { text }) => size + sizeOfText(text), 0);
}

/** What stands in for a summary that no model gave. It halves the history at least, or Codex would soon ask again. */
export function transcriptForSummary(input: readonly JsonObject[], contextWindow: number): string {
  // As many bytes as the window has tokens fill about a quarter of it.
  const size = Math.min(LARGEST_TRANSCRIPT, contextWindow, Math.max(SMALL_HISTORY, replacedSize(input) / 2));
  return shortenedTranscript(replacedEntries(input), size);
}

/** Every message, call and result that a summary of this request would stand for, uncut. */
export function wholeTranscript(input: readonly JsonObject[]): string {
  return replacedEntries(input)
    .map(({ label, text }) => `${label}: ${text}`)
    .join("\n\n");
}

/** A last message from the user is the request for the summary. */
function replacedEntries(input: readonly JsonObject[]): TranscriptEntry[] {
  const history = input.at(-1)?.role === "user" ? input.slice(0, -1) : input;
  return history.flatMap((item) => transcriptEntry(item) ?? []);
}
