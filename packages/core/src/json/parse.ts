import { LIMITS } from "./limits";
import type { JsonObject } from "./values";

/** The value, or `undefined` if the text is not JSON or is past a limit. */
export function parseJson(text: string): unknown {
  // A parsed tree can take fifty times the memory of its text, so a crowded text is measured first. For any other,
  // looking at the tree afterwards is far quicker than finding the end of every string.
  if (text.length > SAFE_MARKS && countMarks(text) > SAFE_MARKS && exceededLimit(text)) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return text.length > 2 * LIMITS.jsonDepth && isDeeperThan(LIMITS.jsonDepth, value) ? undefined : value;
  } catch {
    return undefined;
  }
}

const SAFE_MARKS = LIMITS.jsonValues / 4;

/** An upper bound on the number of values: it counts inside strings too. */
function countMarks(text: string): number {
  let count = 0;
  for (const mark of "[{,") {
    for (let at = text.indexOf(mark); at >= 0 && count <= SAFE_MARKS; at = text.indexOf(mark, at + 1)) count++;
  }
  return count;
}

function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (depth === 0) return true;
  if (Array.isArray(value)) {
    for (const each of value) if (isDeeperThan(depth - 1, each)) return true;
  } else {
    for (const key in value) if (isDeeperThan(depth - 1, (value as JsonObject)[key])) return true;
  }
  return false;
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [34, 92, 44, 91, 93, 123, 125];

/** Which limit the text is past, if any, without parsing it. */
export function exceededLimit(text: string): "jsonDepth" | "jsonValues" | undefined {
  if (text.length <= 2 * LIMITS.jsonDepth) return undefined;
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === COMMA || code === OPEN_LIST || code === OPEN_OBJECT) {
      if (code !== COMMA && ++depth > LIMITS.jsonDepth) return "jsonDepth";
      if (++values > LIMITS.jsonValues) return "jsonValues";
    }
  }
  return undefined;
}

/** The index of the quote that closes the string opened at `start`, or the text's length. */
function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

/** Rewrites JSON-like text piece by piece. A piece is a quoted string, or what lies between two of them. */
export function mapPieces(text: string, change: (piece: string, isString: boolean) => string): string {
  let result = "";
  let at = 0;
  for (let start = text.indexOf('"'); start >= 0; start = text.indexOf('"', at)) {
    const end = endOfString(text, start) + 1;
    result += change(text.slice(at, start), false) + change(text.slice(start, end), true);
    at = end;
  }
  return result + change(text.slice(at), false);
}
