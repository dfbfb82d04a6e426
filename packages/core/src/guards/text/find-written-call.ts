import { parseJson } from "../../json/parse";
import { asObject } from "../../json/values";
import { type CountQuoted, NOTHING_TO_QUOTE } from "./quotations";
import { hasParameter, requiredParameters, type ToolSign } from "./tool-signs";

/** How far from a tool's name the rest of its call is looked for. */
const REACH = 160;
/** A fence, inline code, a block quote, or lines indented after a blank one. */
const QUOTED =
  /^[ \t]*(`{3,}|~{3,})[\s\S]*?(?:^[ \t]*\1|(?![\s\S]))|``[^\n]{1,500}?``|`[^`]{1,500}`|^> .*|(?<=^\n)(?:(?: {4}|\t).*\n?)+|(?<![\s\S])(?: {4}|\t).*/gm;
/** A tag or special token that speaks of a call. Plain HTML does not. */
export const CALL_TAG = /^(?:<[^\s>]{0,40}?(?:tool|call|func|invoke|[|｜])|\[\/?(?:TOOL|CALL|FUNC))/i;
const PROSE = /\p{L}+,? \p{L}+,? \p{L}+[ ,.:]|\p{L}[.!?]\s|^\s*[-*] /mu;
const KEY = /([\w-]+)\\?["']?\s*(?:[:=>]|<\/|<\|)(?!\s*(?:string|str|number|integer|boolean|object)\b)/g;
const ARGUMENT_KEYS = ["arguments", "parameters", "args", "input"];
/** What may stand between the start of a line and a call: a label, a prefix, or the start of a statement. */
const LEAD = /^\s*[^\w\s*#|`"-]{0,3}(?:[\w ]{1,20}[:=] ?)?(?:await |call )?[\w.:=(@]*$/i;
/** Where a call's arguments are over: at a bracket, a call's closing tag, the last of some tags, or a paragraph's end. */
const CALL_END =
  /[})](?!,)|\/>|<\/[^>]{0,40}(?:call|func|invoke)[^>]{0,40}>|<\/[^>]{1,80}>(?!\s*<)|[^>{,\s]\r?\n\r?\n/i;
const PATCH_END = /\*\*\* End Patch/;
const CLOSERS = /^(?:\s*(?:[})\]]|<\/[^>]{1,80}>))*/;

interface Place {
  start: number;
  /** Where its name or arguments start. The markup before them is less sure to be part of it. */
  body: number;
}

/**
 * Where the first call that is written in this text starts, in any markup. It is known by a declared tool's name with
 * structure, and no prose, around it. This only ever leads to a question, so it need not be sure. Calls that are
 * quoted from the thread are passed over.
 */
export function findWrittenCall(
  text: string,
  tools: readonly ToolSign[],
  countQuoted: CountQuoted = NOTHING_TO_QUOTE,
): number | undefined {
  for (let offset = 0; ; ) {
    const place = findFirstCall(text.slice(offset), tools);
    if (!place) return undefined;
    const body = bodyOfCall(text.slice(offset + place.body));
    if (countQuoted(body) === 0) return offset + place.start;
    offset += place.body + body.length;
    offset += CLOSERS.exec(text.slice(offset))?.[0].length ?? 0;
  }
}

function findFirstCall(text: string, tools: readonly ToolSign[]): Place | undefined {
  if (isBareArguments(text, tools)) return { start: 0, body: 0 };
  const named = tools.filter(({ name }) => name && text.includes(name));
  const hasPatch = text.includes("*** Begin Patch") && tools.some(({ name }) => name === "apply_patch");
  if (named.length === 0 && !hasPatch) return undefined;
  const unquoted = text.replace(QUOTED, (quoted) => quoted.replace(/./g, (character) => "`".repeat(character.length)));
  const places = named.flatMap((tool) => findCallTo(tool, unquoted) ?? []);
  const patch = hasPatch ? unquoted.search(/^\*\*\* Begin Patch\r?\n\*\*\* /m) : -1;
  if (patch >= 0) places.push({ start: patch, body: patch });
  return places.sort((one, other) => one.start - other.start)[0];
}

/** The text without what follows the call that it starts with. */
function bodyOfCall(text: string): string {
  const end = (text.startsWith("*** Begin Patch") ? PATCH_END : CALL_END).exec(text);
  return end ? text.slice(0, end.index + end[0].length) : text;
}

/** Whether the text stops where a tag, an object or a call does, with no words after it. */
export function endsLikeCall(text: string): boolean {
  return /[>})\]];?$/.test(text.trimEnd().slice(-2));
}

function isBareArguments(text: string, tools: readonly ToolSign[]): boolean {
  if (!/^\s*\{/.test(text)) return false;
  const keys = Object.keys(asObject(parseJson(text)));
  return tools.some((tool) => {
    const required = requiredParameters(tool);
    const hasAllRequired = required.length > 0 && required.every((key) => keys.includes(key));
    return hasAllRequired && keys.every((key) => hasParameter(tool, key));
  });
}

function findCallTo(tool: ToolSign, text: string): Place | undefined {
  const isLast = endsLikeCall(text);
  for (let at = text.indexOf(tool.name); at >= 0; at = text.indexOf(tool.name, at + 1)) {
    const before = text.slice(Math.max(0, at - REACH), at);
    const after = text.slice(at + tool.name.length, at + tool.name.length + REACH);
    if (/[A-Za-z0-9]_?$/.test(before.slice(-2)) || /^[\w-]/.test(after)) continue;
    const opening = openingOf(before);
    const line = before.slice(0, before.length - opening.length).replace(/^[\s\S]*\n/, "");
    const hasOwnLine = LEAD.test(line);
    const isTagged = CALL_TAG.test(opening) || (hasOwnLine && opening === "<" && after.startsWith(">"));
    const isCall = isTagged ? !/^ \p{L}+ \p{L}+ /u.test(after) : hasArguments(tool, opening, after);
    if (!isCall || !(hasOwnLine || isLast || isTagged || isLastLine(text, at, after))) continue;
    const start = at - opening.length - (hasOwnLine && !opening ? line.length : 0);
    // In an object, the arguments may come before the name.
    return { start, body: opening.includes("{") ? at - opening.length + opening.indexOf("{") : at };
  }
  return undefined;
}

/** A call that was never closed may start in the middle of a line, but no sentence ends after it. */
function isLastLine(text: string, at: number, after: string): boolean {
  return text.length - at < REACH && !/[.!?|]\s*$/.test(after) && !PROSE.test(after);
}

/** The markup that leads up to a name: from the first bracket that no prose follows. */
function openingOf(before: string): string {
  for (const { index } of before.matchAll(/[<{[]/g)) {
    const opening = before.slice(index);
    if (!PROSE.test(opening) && !/`|\]\(/.test(opening)) return opening;
  }
  return "";
}

function hasArguments(tool: ToolSign, opening: string, after: string): boolean {
  // A declaration has the same words as a call.
  if (after.includes('"properties"')) return false;
  if (/^(?:\(\s*["'`{]|\s*\{\s*["'])/.test(after)) return true;
  const isKey = (word = ""): boolean => hasParameter(tool, word) || ARGUMENT_KEYS.includes(word.toLowerCase());
  if (opening.startsWith("{") && [...opening.matchAll(KEY)].some(([, word]) => isKey(word))) return true;
  const key = [...after.matchAll(KEY)].find(([, word]) => isKey(word));
  if (!key) return false;
  const gap = after.slice(0, key.index);
  const isAttribute = gap === " " && key[0].endsWith("=");
  return isAttribute || (/[^\p{L} ,:*]/u.test(gap) && !PROSE.test(gap) && !/^ [(|]/.test(gap));
}
