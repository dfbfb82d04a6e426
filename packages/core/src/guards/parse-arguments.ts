import { parseExact } from "../json/exact";
import { exceededLimit, mapPieces } from "../json/parse";
import { isObject, type JsonObject } from "../json/values";
import { parseLiteral } from "./script";

/** Reasons for each change made to a call. While it is empty, the call keeps its bytes. */
export type Repairs = string[];

/** The object that `text` spells, however loosely. Nothing missing is ever filled in. */
export function parseArguments(text: string, repairs: Repairs): JsonObject | undefined {
  const exact = parseExact(text);
  if (isObject(exact)) return exact;
  const loose = typeof exact === "string" ? parseExact(exact) : exact === null ? {} : parseLoosely(text);
  if (!isObject(loose)) return undefined;
  repairs.push("made the arguments a JSON object");
  return loose;
}

/** What is inside, if `text` is one Markdown code block and nothing else. */
export function unfence(text: string): string {
  const [, fence, inside] = /^(`{3,})[\w+-]*[ \t]*\r?\n([\s\S]*?)\r?\n?\1$/.exec(text.trim()) ?? [];
  return inside === undefined || inside.includes(`\n${fence}`) ? text : inside;
}

function parseLoosely(text: string): unknown {
  // Some gateways send an empty object before the real one.
  const source = unfence(text)
    .trim()
    .replace(/^\{\}(?=\s*\{)/, "");
  if (!source) return {};
  if (!source.trimStart().startsWith("{") || exceededLimit(source)) return undefined;
  const escaped = mapPieces(source, (piece, isString) =>
    isString ? piece.replace(/[\n\r\t]/g, (character) => JSON.stringify(character).slice(1, -1)) : piece,
  );
  // JavaScript reads `\d` as `d`, which is not what the model meant.
  const hasOddEscape = /\\[^"'/bfnrtu]/.test(source.replaceAll("\\\\", ""));
  return parseExact(escaped) ?? (hasOddEscape ? undefined : parseLiteral(source));
}
