// Each part shows the model its summary so far and the next stretch of the transcript, so the last answer covers it all.
import { shortHash } from "../model/aliases";
import { sizeOfText } from "../model/estimate-tokens";
import type { Note } from "../model/notes";
import type { Profile } from "../model/profile";
import type { SummaryPart } from "./form";

/** Dense text, such as code or Chinese, has about this many. */
const BYTES_PER_TOKEN = 3;
/** In bytes. */
const SMALLEST_PART = 2000;
/** Enough for a million tokens in the least window that Codex can work in. */
const MOST_PARTS = 400;
const MOST_WORDS = 3000;

export interface SummarySoFar {
  summary: string;
  parts: number;
  /** Where in the transcript it has come to, and a hash of all before that. */
  end: number;
  hash: string;
}

export function fitsAtOnce(transcript: string, { context_window }: Profile): boolean {
  return sizeOfText(transcript) <= context_window * BYTES_PER_TOKEN;
}

/** In bytes. The other half of the window is for the summary so far, and for the new one. */
export function usualPartSize({ context_window }: Profile): number {
  return (context_window * BYTES_PER_TOKEN) / 2;
}

/** The next part, of `size` bytes at most. Nothing if that is too little to get through the transcript. */
export function nextPart(transcript: string, earlier: SummarySoFar | undefined, size: number): SummaryPart | undefined {
  if (size < SMALLEST_PART || transcript.length / size > MOST_PARTS) return undefined;
  const isOfThis = earlier && earlier.end < transcript.length && earlier.hash === hashUpTo(transcript, earlier.end);
  const { summary = "", parts = 0, end: start = 0 } = isOfThis ? earlier : {};
  const end = start + lengthOfStretch(transcript.slice(start), size);
  const words = Math.min(MOST_WORDS, Math.round(size / 20));
  const text = [
    "This conversation is too long to show at once, so it comes as a transcript, in parts.",
    summary && `Your summary of the earlier parts:\n\n<summary>\n${summary}\n</summary>`,
    `Part ${parts + 1}:\n\n<transcript>\n${transcript.slice(start, end)}\n</transcript>`,
    `Your answer replaces all of the above, so keep what still matters from each part, in ${words} words at most.`,
  ];
  return { text: text.filter(Boolean).join("\n\n"), number: parts + 1, end, size, isLast: end === transcript.length };
}

export function describePart({ number }: SummaryPart): Note {
  const message = `Sent part ${number} of the thread as a transcript, without its reasoning and images.`;
  return { kind: "downgrade", topic: "summary", message };
}

export function summarySoFar(transcript: string, { number, end }: SummaryPart, summary: string): SummarySoFar {
  return { summary, parts: number, end, hash: hashUpTo(transcript, end) };
}

function hashUpTo(transcript: string, end: number): string {
  return shortHash(transcript.slice(0, end));
}

/** As many whole characters as fit in `size` bytes, less an unfinished last line. */
function lengthOfStretch(rest: string, size: number): number {
  const { read } = new TextEncoder().encodeInto(rest, new Uint8Array(Math.min(size, rest.length * 3)));
  const lineEnd = rest.lastIndexOf("\n", read - 1) + 1;
  return read < rest.length && lineEnd > read * 0.9 ? lineEnd : read;
}
