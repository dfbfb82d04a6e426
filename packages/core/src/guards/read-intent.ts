import { asObject, asString, isObject, type JsonObject, without } from "../json/values";
import { parseArguments, type Repairs, unfence } from "./parse-arguments";
import { asBarePatch, findPatch, patchCommand } from "./patch";
import { isLikelyScript, isPlainlyScript } from "./script";
import { commandLine, folderKeyOf, readArgv } from "./shell";

/** What a call to the shell, to `exec` or to `apply_patch` asks for, whichever of them it names. */
export type Intent =
  | { type: "command"; command: string; key: string; options: JsonObject }
  | { type: "patch"; patch: string }
  | { type: "script"; source: string; options?: JsonObject };

export interface Reading {
  /** The name that was called, without any invented prefix. */
  name: string;
  /** The key that holds the declared tool's command or input. Empty if the tool is not declared. */
  declaredKey: string;
  userShell: string;
  repairs: Repairs;
}

const COMMAND_KEYS = ["cmd", "command"];
const SCRIPT_KEYS = ["code", "script", "js", "javascript", "source", "content"];
const WRAPPER_KEYS = ["input", "arguments", "args", "parameters"];

/** `given` is the arguments, or raw text where the model sent no JSON. The arguments decide, not the name. */
export function readIntent(given: JsonObject | string, reading: Reading): Intent | undefined {
  if (reading.name === "apply_patch") return readPatchCall(given, reading);
  if (typeof given === "string") return reading.name === "exec" ? readInput(given, {}, reading) : undefined;
  if (/^apply_?patch$/.test(asString(given.cmd ?? given.command)))
    return readPatchCall(without(given, "cmd", "command"), reading);
  const keys = [...COMMAND_KEYS, "input", "patch", ...SCRIPT_KEYS].filter((each) => (given[each] ?? "") !== "");
  const key = keys.includes(reading.declaredKey) ? reading.declaredKey : keys[0];
  if (key === undefined) return readWrapped(given, reading);
  const value = given[key];
  if (key !== reading.declaredKey && keys.some((other) => given[other] !== value)) return undefined;
  const options = key === reading.declaredKey ? without(given, key) : without(given, ...keys);
  if (COMMAND_KEYS.includes(key) || Array.isArray(value)) return readCommand(value, key, options, reading);
  if (typeof value !== "string") return readWrapped(given, reading);
  if (key === "input") return readInput(value, options, reading);
  const source = unfence(value);
  const patch = asBarePatch(source);
  if (patch) return { type: "patch", patch };
  if (reading.name === "exec" && key !== "patch") return { type: "script", source };
  return key === "script" ? readCommand(source, key, options, reading) : undefined;
}

function readWrapped(given: JsonObject, reading: Reading): Intent | undefined {
  const [key = "", ...others] = Object.keys(given);
  const inner = typeof given[key] === "string" ? parseArguments(given[key], []) : given[key];
  if (others.length > 0 || !WRAPPER_KEYS.includes(key) || !isObject(inner)) return undefined;
  reading.repairs.push(`unwrapped "${key}"`);
  return readIntent(inner, reading);
}

function readInput(input: string, options: JsonObject, reading: Reading): Intent | undefined {
  const text = unfence(input);
  const inner = text.trimStart().startsWith("{") ? parseArguments(text, []) : undefined;
  if (inner) {
    reading.repairs.push('unwrapped "input"');
    return readIntent({ ...options, ...inner }, reading);
  }
  const patch = asBarePatch(text);
  if (patch) return { type: "patch", patch };
  // A declared `exec` takes JavaScript here, so only a fence can say otherwise.
  const isScript = reading.declaredKey === "input" || /^\s*```(?:js|javascript|ts|typescript)\s/.test(input);
  if (isScript && !/^\s*```(?:ba|z)?sh(?:ell)?\s/.test(input)) return { type: "script", source: text, options };
  return readCommand(text, "input", options, reading);
}

function readCommand(value: unknown, key: string, given: JsonObject, reading: Reading): Intent | undefined {
  const extraKey = ["args", "arguments", "argv"].find(
    (each) => given[each] && given[each] !== "[]" && !isEmptyList(given[each]),
  );
  const program = typeof value === "string" && !/\s/.test(value) ? [value] : readArgv(value);
  const extra = extraKey ? readArgv(given[extraKey]) : [];
  // Codex would ignore the key, and run the command without its arguments.
  if (extraKey && !(program && extra)) return undefined;
  const argv = extraKey && program && extra ? [...program, ...extra] : readArgv(value);
  const options = extraKey ? without(given, extraKey) : given;
  if (argv) {
    reading.repairs.push("turned a list of words into a command");
    const patch = argv.length === 2 && /^apply_?patch$/.test(argv[0] ?? "") ? findPatch(argv[1] ?? "") : undefined;
    if (patch) return readPatchIn(patch, options);
  }
  const command = argv ? commandLine(argv, reading.userShell) : typeof value === "string" && unfence(value);
  if (typeof command !== "string") return undefined;
  if (!argv && command !== value) reading.repairs.push("removed a code fence");
  const patch = asBarePatch(command);
  if (patch) return readPatchIn(patch, options);
  const isTrusted = key === reading.declaredKey || (reading.name !== "exec" && key !== "input") || argv;
  const isScript = isTrusted ? isPlainlyScript(command) : isLikelyScript(command);
  return isScript ? { type: "script", source: command, options } : { type: "command", command, key, options };
}

/** The patch tool has no working directory, so a patch meant for another one stays with the shell. */
function readPatchIn(patch: string, given: JsonObject): Intent {
  const key = folderKeyOf(given);
  const options = key ? { workdir: given[key] } : undefined;
  return options ? { type: "command", command: patchCommand(patch), key: "", options } : { type: "patch", patch };
}

function readPatchCall(given: JsonObject | string, reading: Reading): Intent | undefined {
  const patches = new Set(stringsIn(given, 4).flatMap((text) => findPatch(text) ?? []));
  const [patch] = patches;
  if (patch && patches.size === 1) return readPatchIn(patch, asObject(given));
  // Codex's own complaint about a faulty patch is the most useful one.
  const input = typeof given === "string" ? undefined : given.input;
  return reading.declaredKey && typeof input === "string" ? { type: "patch", patch: input } : undefined;
}

function isEmptyList(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0;
}

function stringsIn(value: unknown, depth: number): string[] {
  if (depth === 0) return [];
  if (typeof value === "string") {
    const inner = value.trimStart().startsWith("{") ? parseArguments(value, []) : undefined;
    return inner ? stringsIn(inner, depth - 1) : [value];
  }
  return isObject(value) || Array.isArray(value) ? Object.values(value).flatMap((v) => stringsIn(v, depth - 1)) : [];
}
