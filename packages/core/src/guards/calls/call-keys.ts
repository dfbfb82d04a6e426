import { stringifyExact } from "../../json/exact";
import { isObject, type JsonObject } from "../../json/values";
import { oneLine } from "../../model/one-line";
import { type Problem, problem } from "../../tools/problem";
import { plainKey } from "../../tools/property-names";
import type { Repairs } from "./parse-arguments";

/** Keys that say why a command runs, how long to wait or how much to show, spelled as `plainKey` gives them. */
const HARMLESS_KEYS = [
  /^(?:description|explanation|justification|reason|reasoning|purpose|summary|title|comment|note|thought)$/,
  /^(?:taskprogress|securityrisk|risklevel|goal)$/,
  /^(?:timeout|yieldtime|blockuntil|initialwait)(?:ms|millis|milliseconds|s|secs?|seconds)?$/,
  /^max(?:output)?(?:tokens|chars|length)$/,
  /^(?:is|runin)?background$/,
  /^(?:blocking|waitmsbeforeasync)$/,
  /^prefixrule$/,
];
/** Setting one of these to false asks for what happens anyway. */
const SWITCH_THAT_IS_OFF =
  /^(?:tty|pty|interactive|sudo|dryrun|withescalatedpermissions|requires?(?:user)?approval|restart|reset|isinput|dangerouslydisablesandbox)$/;
const FOLDER_KEY = /^(?:cwd|cd|(?:(?:current)?work(?:ing)?|exec)?(?:dir|directory|folder)(?:path)?)$/;

export function isFolderKey(key: string): boolean {
  return FOLDER_KEY.test(plainKey(key));
}

export function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  if (isObject(value)) return Object.keys(value).length === 0;
  return value === undefined || value === null || value === "";
}

export function isOn(value: unknown): boolean {
  return value === true || value === "true";
}

export function isSame(first: unknown, second: unknown): boolean {
  return first === second || stringifyExact(first) === stringifyExact(second);
}

/** Whether the same thing runs in the same place without this key. An unknown key is never harmless. */
export function isHarmless(key: string, value: unknown): boolean {
  if (isEmpty(value)) return true;
  if ((value === false || value === "false") && SWITCH_THAT_IS_OFF.test(plainKey(key))) return true;
  if (plainKey(key) === "safetoautorun") return value === true;
  if (isFolderKey(key)) return value === "." || value === "./";
  if (key === "sandbox_permissions") return value === "use_default";
  return HARMLESS_KEYS.some((pattern) => pattern.test(plainKey(key)));
}

/** The first key that cannot be left out. */
export function findNeededKey(options: JsonObject): string | undefined {
  return Object.keys(options).find((key) => !isHarmless(key, options[key]));
}

/** For a tool that takes no options. Notes each key as dropped, or says which one cannot be. */
export function dropOptions(options: JsonObject, repairs: Repairs): Problem | undefined {
  const needed = findNeededKey(options);
  if (needed !== undefined) return unusableKey(needed);
  for (const key of Object.keys(options)) repairs.push(`dropped "${key}"`);
  return undefined;
}

/** The keys of a wrapper and of what it wraps, or nothing if they disagree. */
export function mergeKeys(outer: JsonObject, inner: JsonObject): JsonObject | undefined {
  const merged = new Map(Object.entries(inner));
  for (const [key, value] of Object.entries(outer)) {
    if (isEmpty(merged.get(key))) merged.set(key, value);
    else if (!isEmpty(value) && !isSame(value, merged.get(key))) return undefined;
  }
  return Object.fromEntries(merged);
}

export function unusableKey(key: string): Problem {
  return problem(`"${oneLine(key, 80)}" has no effect in this call, and leaving it out could change what runs.`);
}

export function disagreeingKeys(keys: readonly string[] = []): Problem {
  if (keys.length === 0) return problem("a key is given twice, with different values.");
  return problem(`${oneLine(keys.map((key) => `"${key}"`).join(" and "), 200)} say different things.`);
}
