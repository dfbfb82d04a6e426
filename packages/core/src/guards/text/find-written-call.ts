import { parseArguments } from "../calls/parse-arguments";
import { openingOf, PROSE } from "./call-opening";
import { areArgumentsOf, holdsCall, isWholeCall, objectsIn } from "./json-calls";
import { blankQuoted, splitFences } from "./markdown";
import { type CountQuoted, NOTHING_TO_QUOTE } from "./quotations";
import { hasParameter, requiredParameters, type ToolSign } from "./tool-signs";

/** How far from a tool's name the rest of its call is looked for. */
const REACH = 160;
const KEY = /([\w-]+)\\?["']?\s*(?:[:=>]|<\/|<\|)(?!\s*(?:string|str|number|integer|boolean|object)\b)/g;
const ARGUMENT_KEYS = ["arguments", "parameters", "args", "input"];
/** What may stand between the start of a line and a call: a label, a prefix, or the start of a statement. */
const LEAD = /^\s*[^\w\s*#|`"-]{0,3}(?:[\w ]{1,20}[:=] ?)?(?:await |call )?[\w.:=(@]*$/i;
/** Such as `[step 2]`, `</think>` or `<b>Next</b>`. */
const LEADING_BRACKETS = /^(?:\s*(?:\[[^\]]*\]|\{[^}]*\}|<\w+>[^<]*<\/\w+>|<[^>]*>))*/;
/** Markup, or a statement that is only a call. Other code in a fence is a program that the model shows. */
const FENCED_CALL = /^(?:[<{[]|(?:await )?[\w.]+\()/;
/** Where a call's arguments are over: at a bracket, a call's closing tag, the last of some tags, or a paragraph's end. */
const CALL_END =
  /[})](?!,)|\/>|<\/[^>]{0,40}(?:call|func|invoke)[^>]{0,40}>|<\/[^>]{1,80}>(?!\s*<)|[^>{,\s]\r?\n\r?\n/i;
const PATCH_END = /\*\*\* End Patch/;
const CLOSERS = /^(?:\s*(?:[})\]]|<\/[^>]{1,80}>))*/;

interface Place {
  start: number;
  /** Where its name or arguments start. The markup before them is less sure to be part of it. */
  body: number;
  /** A place that is surely inside the call. */
  inside: number;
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
  const fenced = fencedCalls(text, tools);
  if (!fenced) return findUnquotedCall(text, tools, countQuoted);
  return fenced.some((content) => findUnquotedCall(content, tools, countQuoted) === 0) ? 0 : undefined;
}

function findUnquotedCall(text: string, tools: readonly ToolSign[], countQuoted: CountQuoted): number | undefined {
  let offset = 0;
  for (const place of findCalls(text, tools)) {
    if (place.inside < offset) continue;
    const bodyAt = Math.max(offset, place.body);
    const body = bodyOfCall(text.slice(bodyAt));
    if (countQuoted(body) === 0) return Math.max(offset, place.start);
    offset = bodyAt + body.length;
    offset += CLOSERS.exec(text.slice(offset))?.[0].length ?? 0;
  }
  return undefined;
}

/** A fence among words shows an example. If the text is nothing but fences, gives the contents that may be calls. */
function fencedCalls(text: string, tools: readonly ToolSign[]): string[] | undefined {
  if (!/^\s*(?:```|~~~)/.test(text)) return undefined;
  const { contents, outside } = splitFences(text);
  if (outside.trim()) return undefined;
  // Data in a fence is a common answer, so arguments alone count only where they are a command.
  const others = tools.filter(({ name }) => name !== "exec_command");
  return contents.filter((content) => FENCED_CALL.test(content) && !isBareArguments(content, others));
}

function findCalls(text: string, tools: readonly ToolSign[]): Place[] {
  if (isBareArguments(text, tools)) return [{ start: 0, body: 0, inside: 0 }];
  const named = tools.filter(({ name }) => name && text.includes(name));
  const hasPatch = text.includes("*** Begin Patch") && tools.some(({ name }) => name === "apply_patch");
  if (named.length === 0 && !hasPatch) return [];
  const unquoted = blankNamesInData(blankQuoted(text), named);
  const places = named.flatMap((tool) => [...findCallsTo(tool, unquoted)]).concat([...findObjects(unquoted, named)]);
  for (const { index } of hasPatch ? unquoted.matchAll(/^\*\*\* Begin Patch\r?\n\*\*\* /gm) : []) {
    places.push({ start: index, body: index, inside: index });
  }
  return places.sort((one, other) => one.start - other.start || one.inside - other.inside);
}

/** Blanks the tools' names in each object that is whole, has no call's shape, and follows no call's tag. */
function blankNamesInData(text: string, tools: readonly ToolSign[]): string {
  let result = "";
  for (const { start, end } of objectsIn(text)) {
    const json = text.slice(start, end);
    const named = tools.filter(({ name }) => json.includes(name));
    const value = named.length > 0 && parseArguments(json, []);
    if (!value || holdsCall(value, named) || openingOf(reachBefore(text, start)).hasCallTag) continue;
    const blanked = named.reduce((rest, { name }) => rest.replaceAll(name, "_".repeat(name.length)), json);
    result += text.slice(result.length, start) + blanked;
  }
  return result + text.slice(result.length);
}

/** Calls in JSON that start a line. Their strings may hold prose, and their name may be far from their start. */
function* findObjects(text: string, tools: readonly ToolSign[]): Generator<Place> {
  for (const { start, end } of objectsIn(text)) {
    const before = reachBefore(text, start);
    const { markup } = openingOf(before);
    if (!/(?:^|\n)[ \t]*$/.test(before.slice(0, before.length - markup.length))) continue;
    const value = parseArguments(text.slice(start, end), []);
    if (value && isWholeCall(value, tools)) yield { start: start - markup.length, body: start, inside: start };
  }
}

function reachBefore(text: string, at: number): string {
  return text.slice(Math.max(0, at - REACH), at);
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
  const value = parseArguments(text, []);
  return tools.some((tool) => requiredParameters(tool).length > 0 && areArgumentsOf(tool, value));
}

function* findCallsTo(tool: ToolSign, text: string): Generator<Place> {
  const isLast = endsLikeCall(text);
  for (let at = text.indexOf(tool.name); at >= 0; at = text.indexOf(tool.name, at + 1)) {
    const before = reachBefore(text, at);
    const after = text.slice(at + tool.name.length, at + tool.name.length + REACH);
    if (/[A-Za-z0-9]_?$/.test(before.slice(-2)) || /^[\w-]/.test(after)) continue;
    const { markup: opening, hasCallTag } = openingOf(before);
    const lead = before.slice(0, before.length - opening.length);
    const line = lead.slice(lead.lastIndexOf("\n") + 1).replace(LEADING_BRACKETS, "");
    const hasOwnLine = LEAD.test(line);
    const isTagged = hasCallTag || (hasOwnLine && /(?:^|>\s*)<$/.test(opening) && after.startsWith(">"));
    const isCall = isTagged ? !/^ \p{L}+ \p{L}+ /u.test(after) : hasArguments(tool, opening, after);
    if (!isCall || !(hasOwnLine || isLast || isTagged || isLastLine(text, at, after))) continue;
    const start = at - opening.length - (hasOwnLine && !opening ? line.length : 0);
    // In an object, the arguments may come before the name.
    yield { start, body: opening.includes("{") ? at - opening.length + opening.indexOf("{") : at, inside: at };
  }
}

/** A call that was never closed may start in the middle of a line, but no sentence ends after it. */
function isLastLine(text: string, at: number, after: string): boolean {
  return text.length - at < REACH && !/[.!?|]\s*$/.test(after) && !PROSE.test(after);
}

function hasArguments(tool: ToolSign, opening: string, after: string): boolean {
  // A declaration has the same words as a call.
  if (after.includes('"properties"')) return false;
  if (/^(?:\(\s*["'`{]|\s*\{\s*["'])/.test(after)) return true;
  const isKey = (word = ""): boolean => hasParameter(tool, word) || ARGUMENT_KEYS.includes(word.toLowerCase());
  if (opening.includes("{") && [...opening.matchAll(KEY)].some(([, word]) => isKey(word))) return true;
  const key = [...after.matchAll(KEY)].find(([, word]) => isKey(word));
  if (!key) return false;
  const gap = after.slice(0, key.index);
  const isAttribute = gap === " " && key[0].endsWith("=");
  return isAttribute || (/[^\p{L} ,:*]/u.test(gap) && !PROSE.test(gap) && !/^ [(|]/.test(gap));
}
