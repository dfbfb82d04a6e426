import { asArray, asObject, asString, type JsonObject } from "../json/values";

/** It has no width. With it after its first character, a mark that would hide text is plain text to Codex. */
export const WORD_JOINER = "\u2060";
const JOINER_IN_MARK = /(?<=[<:])\u2060(?=oai-mem-citation>|proposed_plan>|:git-)/g;

/**
 * A message or an output with its marks as their model wrote them. A model that saw the joiner might copy it into a
 * file, and it also comes back in summaries and in what other agents say.
 */
export function restoreMarks(item: JsonObject): JsonObject {
  const key = item.output === undefined ? "content" : "output";
  const given = item[key];
  if (typeof given === "string") return given.includes(WORD_JOINER) ? { ...item, [key]: restored(given) } : item;
  const isBroken = (part: unknown): boolean => textIn(part).includes(WORD_JOINER);
  const parts = asArray(given);
  if (!parts.some(isBroken)) return item;
  const restore = (part: unknown): unknown =>
    isBroken(part) ? { ...asObject(part), text: restored(textIn(part)) } : part;
  return { ...item, [key]: parts.map(restore) };
}

function textIn(part: unknown): string {
  return asString(asObject(part).text);
}

function restored(text: string): string {
  return text.replace(JOINER_IN_MARK, "");
}
