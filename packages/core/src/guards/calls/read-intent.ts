import { asString, type JsonObject, without } from "../../json/values";
import { type Problem, problem } from "../../tools/problem";
import { disagreeingKeys, isEmpty, isSame, mergeKeys } from "./call-keys";
import { isLikelyScript, isPlainlyScript } from "./detect-script";
import { WRAPPER_KEYS } from "./fit-schema";
import type { Intent, Reading } from "./intent";
import { isForeignToShell, languageOf, needsBatchFile, opensWithFence } from "./language";
import { readFence, readObject } from "./parse-arguments";
import { asBarePatch } from "./patch";
import { isPatchProgram, patchIntent, readPatchCall } from "./read-patch-call";
import { dialectOf, shellOf, shellTitle } from "./shell";
import { commandLineOf, readWordList } from "./word-list";

const COMMAND_KEYS = ["cmd", "command"];
const SCRIPT_KEYS = ["code", "script", "js", "javascript", "source", "content"];
const BODY_KEYS = [...COMMAND_KEYS, "input", "patch", ...SCRIPT_KEYS];
const WORD_KEYS = ["args", "arguments", "argv"];
const LANGUAGE_KEYS = ["language", "lang"];
const OPENS_LIKE_JSON = /^\s*\{\s*"\w+"\s*:/;

const NOTHING_TO_RUN = problem("the call holds nothing to run.");
const NOT_ONE_LINE = problem("cmd.exe takes one command line, and not a batch file. Join commands with &&.");

/** The command, script or patch of a call, the key that it came under, and all the other keys. */
interface Body<Value> {
  key: string;
  value: Value;
  options: JsonObject;
}

/** `given` is the arguments, or raw text where the model sent no JSON. The arguments decide, not the name. */
export function readIntent(given: JsonObject | string, reading: Reading): Intent | Problem {
  if (typeof given === "string") {
    const takesRawText = reading.name === "exec" || reading.name === "apply_patch";
    return takesRawText ? readIntent({ input: given }, reading) : problem("the arguments are not a JSON object.");
  }
  const isPatchCall = reading.name === "apply_patch" || COMMAND_KEYS.some((key) => isPatchProgram(given[key]));
  if (isPatchCall) return readPatchCall(given, reading);

  const keys = BODY_KEYS.filter((key) => !isEmpty(given[key]));
  const unwrapped = readWrapped(given, keys, reading);
  if (unwrapped) return unwrapped;

  const key = keys.includes(reading.declaredKey) ? reading.declaredKey : keys[0];
  if (key === undefined) return NOTHING_TO_RUN;
  const value = given[key];
  if (keys.some((other) => !isSame(given[other], value))) return disagreeingKeys(keys);
  const options = without(given, ...BODY_KEYS, ...WORD_KEYS.filter((each) => given[each] === "[]"));

  const hasMoreWords = WORD_KEYS.some((each) => !isEmpty(options[each]));
  const isList = Array.isArray(value) || (!holdsScript(key, reading) && readWordList(value) !== undefined);
  if (hasMoreWords || isList) return readWords({ key, value, options }, reading);
  return typeof value === "string" ? readText({ key, value, options }, reading) : NOTHING_TO_RUN;
}

/** Reads arguments that sit inside a key such as `arguments`. Beside a command, that key is no wrapper. */
function readWrapped(given: JsonObject, bodyKeys: string[], reading: Reading): Intent | Problem | undefined {
  for (const key of WRAPPER_KEYS) {
    if (bodyKeys.some((other) => other !== key)) continue;
    const inner = readObject(given[key]);
    if (!inner) continue;
    reading.repairs.push(`unwrapped "${key}"`);
    const merged = mergeKeys(without(given, key), inner);
    return merged ? readIntent(merged, reading) : disagreeingKeys();
  }
  return undefined;
}

/** Reads a list of words, or a program with its arguments under another key. */
function readWords({ key, value, options: given }: Body<unknown>, reading: Reading): Intent | Problem {
  const wordKey = WORD_KEYS.find((each) => !isEmpty(given[each]));
  const isOneWord = typeof value === "string" && !/\s/.test(value);
  const start = readWordList(value) ?? (isOneWord ? [value] : undefined);
  const rest = wordKey ? readWordList(given[wordKey]) : [];
  if (!start || !rest) return problem("the command is not one command line, or one list of strings.");
  const words = [...start, ...rest];
  const options = wordKey ? without(given, wordKey) : given;
  // Under `script` or `code`, the items may be lines.
  if (SCRIPT_KEYS.includes(key)) return problem(`"${key}" is not one string.`);

  reading.repairs.push("turned a list of words into a command");
  if (isPatchProgram(words[0])) return readPatchCall({ ...options, [key]: words }, reading);
  const shell = shellOf(options, reading.userShell);
  const command = commandLineOf(words, shell);
  if (typeof command !== "string") return command;
  const patch = asBarePatch(command);
  if (patch) return patchIntent(patch, options, reading);
  if (isPlainlyScript(command, dialectOf(shell))) return { type: "script", source: command, options };
  return opensWithFence(command) ? notACommand(shell) : { type: "command", command, key, options };
}

function readText({ key, value, options: given }: Body<string>, reading: Reading): Intent | Problem {
  const fence = readFence(value);
  const text = fence?.content ?? value;
  const languageKeys = LANGUAGE_KEYS.filter((each) => asString(given[each]) !== "");
  const options = without(given, ...languageKeys);
  if (fence) reading.repairs.push("removed a code fence");
  for (const each of languageKeys) reading.repairs.push(`dropped "${each}"`);

  const patch = asBarePatch(text);
  if (patch) return patchIntent(patch, options, reading);
  if (key === "patch") return problem('"patch" does not hold exactly one whole patch.');

  const script: Intent = { type: "script", source: text, options };
  const command: Intent = { type: "command", command: text, key, options };
  const shell = shellOf(options, reading.userShell);
  const labels = [fence?.language ?? "", ...languageKeys.map((each) => asString(given[each]))];
  const language = languageOf(labels, shell);
  if (language === "other") return notACommand(shell);
  if (language === "javascript") return script;
  if (language === "unstated" && holdsScript(key, reading)) return script;
  if (opensWithFence(text)) return notACommand(shell);
  if (isPlainlyScript(text, dialectOf(shell))) return script;
  // The model put it where a command belongs, so there is nothing to repair.
  if (key === reading.declaredKey && !fence) return command;

  if (isForeignToShell(text, shell) || OPENS_LIKE_JSON.test(text)) return notACommand(shell);
  if (language === "shell") return needsBatchFile(text, shell) ? NOT_ONE_LINE : command;
  const isOfferedAsCommand = reading.name !== "exec" && COMMAND_KEYS.includes(key) && !fence;
  if (isOfferedAsCommand) return command;
  if (SCRIPT_KEYS.includes(key) && key !== "script") return notACommand(shell);
  return isLikelyScript(text, dialectOf(shell)) ? script : command;
}

function notACommand(shell: string): Problem {
  return problem(`the text is not a plain command for ${shellTitle(shell)}. Name the program that should read it.`);
}

/** Whether this key of this tool is meant for JavaScript, so that only a label can say otherwise. */
function holdsScript(key: string, { name, declaredKey }: Reading): boolean {
  return name === "exec" && (key === declaredKey || SCRIPT_KEYS.includes(key));
}
