import { asObject, asString, type JsonObject } from "../../json/values";
import { plainKey } from "../../tools/property-names";
import { isHarmless } from "./call-keys";
import { wordsOf } from "./other-shells";

/** What a call to another agent's tool was for. It is only ever shown to the model, so it may be a guess. */
export type Job =
  | { type: "read"; path: string; lines: LineRange | undefined }
  | { type: "list"; path: string }
  | { type: "grep" | "glob"; path: string; pattern: string; filter: string }
  | { type: "change" }
  | { type: "command"; command: string }
  | { type: "plan" };

export interface LineRange {
  first: number;
  last: number;
}

/** The first row with a word of the name decides. */
const VERBS: readonly [type: Job["type"], words: RegExp][] = [
  ["change", /^(?:edit|multiedit|replace|modify|insert|append|patch|diff|update|write|create|save|delete|remove|rm)$/],
  ["glob", /^glob$/],
  ["grep", /^(?:grep|rg|ripgrep|search|find)$/],
  ["list", /^(?:list|ls|tree)$/],
  ["read", /^(?:read|view|cat|open|show|get|editor)$/],
];
const FILE_WORD = /^(?:files?|dir|directory|folder|code|codebase|text|contents?|str|string|multi|many|to|in|apply)$/;
const PLAN_NAME = /^(?:(?:write|read|update|manage|set)?todos?(?:write|read|list)?|(?:update|create|write|set)plan)$/;

// Keys are spelled as `plainKey` gives them.
const PATH_KEY = /^(?:target|absolute|relative|search)?(?:workspace)?(?:file|dir|directory|folder)?(?:paths?|name)?$/;
const REMOTE_KEY = /^(?:ur[il]|repo|repository|owner|host|bucket|server|(?:file|page|document|project)?id)$/;
const OLD_KEY = /^(?:old(?:str|string|text|content)?|search|find)$/;
const CONTENT_KEY = /^(?:(?:file|code)?(?:contents?|text)|data|body)$/;
const PATTERN_KEY = /^(?:(?:search|glob)?pattern|regexp?|query|searchterm)$/;
const USUAL_LINE_COUNT = 200;

/** Judges an unknown tool by the words of its name and by its arguments. */
export function readJob(name: string, given: JsonObject): Job | undefined {
  if (PLAN_NAME.test(plainKey(name)) || Array.isArray(given.todos)) return { type: "plan" };
  if (valueAt(given, REMOTE_KEY) !== undefined) return undefined;
  const path = pathOf(given);
  const words = wordsOf(name);
  const command = asString(given.command ?? given.cmd);
  // An editor tool says in `command` which of its jobs is meant.
  const type = (path ? verbOf(wordsOf(command)) : undefined) ?? verbOf(words);
  const isAboutFiles = words.every((word) => FILE_WORD.test(word) || verbOf([word]) !== undefined);
  const isAnySearch = words.length === 1 && /^(?:search|find)$/i.test(name) && !("pattern" in given);
  if (path || (isAboutFiles && !isAnySearch)) {
    const job = fileJob(type ?? (path ? typeByArguments(given) : undefined), words, path, given);
    if (job) return job;
  }
  const isOnlyCommand = command !== "" && !hasOtherKeys(given, /^(?:command|cmd)$/);
  return isOnlyCommand && words.some((word) => /^(?:run|execute|launch|start|spawn|process)$/.test(word))
    ? { type: "command", command }
    : undefined;
}

function fileJob(type: Job["type"] | undefined, words: string[], path: string, given: JsonObject): Job | undefined {
  switch (type) {
    case "read":
      return { type, path, lines: linesOf(given) };
    case "list":
      return { type, path };
    case "grep":
    case "glob": {
      const pattern = asString(valueAt(given, PATTERN_KEY));
      const filter = asString(valueAt(given, /^(?:glob|include(?:pattern)?|filepattern)$/));
      const seeksNames = pattern.startsWith("*") || /^(?:file search|find files?)$/.test(words.join(" "));
      return { type: seeksNames ? "glob" : type, path, pattern, filter };
    }
    case "change":
      // A patch cannot make or delete a folder.
      return words.some((word) => /^(?:dir|directory|folder)$/.test(word)) ? undefined : { type };
    default:
      return undefined;
  }
}

function hasOtherKeys(given: JsonObject, known: RegExp): boolean {
  return Object.entries(given).some(([key, value]) => !known.test(plainKey(key)) && !isHarmless(key, value));
}

function verbOf(words: readonly string[]): Job["type"] | undefined {
  return VERBS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
}

function typeByArguments(given: JsonObject): Job["type"] | undefined {
  if ((valueAt(given, OLD_KEY) ?? valueAt(given, CONTENT_KEY)) !== undefined) return "change";
  if (valueAt(given, PATTERN_KEY) !== undefined) return "grep";
  return linesOf(given) || Object.keys(given).length === 1 ? "read" : undefined;
}

function pathOf(given: JsonObject): string {
  const key = Object.keys(given).find((each) => each !== "name" && PATH_KEY.test(plainKey(each)));
  const [first] = [given[key ?? "path"]].flat();
  return asString(first) || asString(asObject(first).path);
}

function linesOf(given: JsonObject): LineRange | undefined {
  const range = Array.isArray(given.view_range) ? given.view_range : [];
  const start = positive(range[0] ?? valueAt(given, /^(?:offset|start(?:line)?(?:oneindexed)?)$/));
  const end = positive(range[1] ?? valueAt(given, /^end(?:line)?(?:oneindexed)?(?:inclusive)?$/));
  const count = positive(given.limit);
  if (!start && !end && !count) return undefined;
  const first = start ?? 1;
  return { first, last: end ?? first + (count ?? USUAL_LINE_COUNT) - 1 };
}

function positive(value: unknown): number | undefined {
  const number = typeof value === "string" ? Number(value) : value;
  return typeof number === "number" && Number.isSafeInteger(number) && number > 0 ? number : undefined;
}

function valueAt(given: JsonObject, pattern: RegExp): unknown {
  return Object.entries(given).find(([key]) => pattern.test(plainKey(key)))?.[1];
}
