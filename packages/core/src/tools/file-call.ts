// What models call the tools for files, and their arguments.
import type { JsonObject } from "../json/values";
import { oneLine } from "../model/one-line";
import { type Problem, problem } from "./problem";
import { plainKey } from "./property-names";

/** Spelled as `plainKey` gives it, like all patterns for keys. */
export const PATH_KEY =
  /^(?!search$)(?:target|absolute|relative|search)?(?:workspace)?(?:file|dir|directory|folder)?(?:path|name)?$/;
/** These say only why the model calls. */
const REMARK = /^(?:description|explanation|instructions?|reason|summary|toolsummary)$/;
/** Anthropic's text editor says in `command` which of its jobs is meant. */
const EDITOR = /^(?:strreplace(?:based)?edit(?:or|tool)|texteditor|fileeditor)$/;

/** Whether a tool of this name does the job that `names` stand for, and that an editor calls `command`. */
export function namesJob(name: string, args: JsonObject, names: RegExp, command?: string): boolean {
  const plain = plainKey(name.replace(/^(?:functions?|default_api|tools?)[.:/]/, ""));
  return EDITOR.test(plain) ? command !== undefined && args.command === command : names.test(plain);
}

/** The arguments under the names that `keys` gives them. A key that has no place there could change what is done. */
export function readKeys(
  args: JsonObject,
  keys: Readonly<Record<string, RegExp>>,
  repairs: string[],
): { type: "keys"; args: JsonObject } | Problem {
  const read: JsonObject = {};
  for (const [given, value] of Object.entries(args)) {
    const name = Object.keys(keys).find((each) => keys[each]?.test(plainKey(given)));
    if (value === null || (!name && REMARK.test(plainKey(given)))) repairs.push(`dropped "${given}"`);
    else if (!name) return problem(`"${oneLine(given, 80)}" is not an argument of this tool.`);
    else if (name in read && read[name] !== value) return problem(`"${name}" is given twice, with different values.`);
    else read[name] = value;
    if (name && name !== given) repairs.push(`renamed "${given}" to "${name}"`);
  }
  return { type: "keys", args: read };
}

/** A patch names its file on one line, and trims it. */
export function isUsablePath(path: unknown): path is string {
  return typeof path === "string" && path !== "" && path === path.trim() && !/\p{Cc}|\p{Cs}/u.test(path);
}

export const NO_PATH = problem(
  '"file_path" must be the path of one file, with no line break and no space at its ends.',
);

export const FILE_TEXT = "a string with no lone carriage return and no lone surrogate";

/** Text that a patch can carry, with LF for each line end. */
export function asFileText(value: unknown): string | undefined {
  const text = typeof value === "string" ? value.replaceAll("\r\n", "\n") : "\r";
  return text.includes("\r") || !text.isWellFormed() ? undefined : text;
}

export function asWholeNumber(value: unknown): number | undefined {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isSafeInteger(number) ? number : undefined;
}
