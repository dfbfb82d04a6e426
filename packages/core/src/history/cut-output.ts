// Codex cuts the middle out of long output, in mid-line, and counts what is gone in tokens.
import { sizeOfText } from "../model/estimate-tokens";

const CUT = /…\d+ (?:tokens|chars) truncated…/g;
const WARNING = /^Warning: truncated output \(original token count: (\d+)\)\n(.*)\n\n/;
const TOTAL = /^Total output lines: (\d+)$/m;
/** Codex keeps 1 MiB of a command's output, and counts only the lines of that. */
const MOST_COUNTED_TOKENS = 262_144;
/** A longer piece of a line may be all that there is to see. */
const LONGEST_DROPPED_PIECE = 500;
const BYTES_PER_TOKEN = 4;
/** Each side ends at a whole character. */
const MOST_IMBALANCE = 8;

/** The output with whole lines on both sides of the cut, and between them a line that says which are gone. */
export function withCutExplained(output: string, header: string): string {
  const [warning = "", tokens, counts = header] = WARNING.exec(output) ?? [];
  const total = Number(TOTAL.exec(counts)?.[1]);
  // A script's output may be cut a second time, with the warning as a part of it.
  const sides = splitAtCut(output.slice(warning.length), MOST_IMBALANCE + warning.length);
  if (!sides || !(warning || total || header.startsWith("Script"))) return output;
  const [head, tail] = sides;
  const before = head.split("\n");
  const after = tail.split("\n");
  const first = before.length;
  const wholeAfter = after.length - (after.at(-1) === "" && after.length > 1 ? 2 : 1);
  const last = Number(tokens) >= MOST_COUNTED_TOKENS ? Number.NaN : total - wholeAfter;
  const isShort = (piece = ""): boolean => piece.length <= LONGEST_DROPPED_PIECE;
  const dropped = [
    first > 1 && isShort(before.at(-1)) && before.pop(),
    wholeAfter > 0 && isShort(after[0]) && after.shift(),
  ];
  const which = last >= first ? linesOf(first, last, total) : `Lines from ${first} on, but for the last ${wholeAfter},`;
  const verb = first === last ? "is" : "are";
  const limit = Math.round((sizeOfText(head) + sizeOfText(tail)) / BYTES_PER_TOKEN);
  const gap = `[${which} ${verb} left out${dropped.includes(false) ? " in part" : ""}, because this call shows only ${limit} tokens. To see more, print less at a time, or send the output to a file and read that in parts.]`;
  return [...before, gap, ...after].join("\n");
}

function linesOf(first: number, last: number, total: number): string {
  return `${first === last ? `Line ${first}` : `Lines ${first} to ${last}`} of ${total}`;
}

/** Output may quote such a mark. Codex's own has as many bytes before it as after it. */
function splitAtCut(text: string, imbalance: number): [head: string, tail: string] | undefined {
  if (!text.includes(" truncated…")) return undefined;
  const splits = [...text.matchAll(CUT)].map(({ index, 0: mark }): [string, string] => [
    text.slice(0, index),
    text.slice(index + mark.length),
  ]);
  const isEven = ([head, tail]: [string, string]): boolean =>
    Math.abs(sizeOfText(head) - sizeOfText(tail)) <= imbalance;
  return splits.find(isEven);
}
