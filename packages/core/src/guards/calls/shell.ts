import { asString, type JsonObject, without } from "../../json/values";
import { oneLine } from "../../model/one-line";
import type { Problem } from "../../tools/problem";
import { disagreeingKeys, isEmpty, isFolderKey, isHarmless, unusableKey } from "./call-keys";
import { fitSchema } from "./fit-schema";
import type { Repairs } from "./parse-arguments";
import { withWait } from "./processes";

const STRING = { type: "string" };
const NUMBER = { type: "number" };
const BOOLEAN = { type: "boolean" };

/** In code mode the shell tools have no schema that can be read, so their options are listed here. */
const OPTIONS_SCHEMA: JsonObject = {
  properties: {
    workdir: STRING,
    shell: STRING,
    sandbox_permissions: STRING,
    justification: STRING,
    yield_time_ms: NUMBER,
    timeout_ms: NUMBER,
    max_output_tokens: NUMBER,
    session_id: NUMBER,
    tty: BOOLEAN,
    login: BOOLEAN,
    prefix_rule: { type: "array" },
  },
};

/** For each of Codex's shell tools: the key of its command, and its options that decide what runs, or where. */
export const SHELL_TOOLS = {
  exec_command: { commandKey: "cmd", options: ["workdir", "login", "sandbox_permissions", "shell", "tty"] },
  shell_command: { commandKey: "command", options: ["workdir", "login", "sandbox_permissions"] },
};
export type ShellToolName = keyof typeof SHELL_TOOLS;

export function isShellToolName(name: string): name is ShellToolName {
  return Object.hasOwn(SHELL_TOOLS, name);
}

export interface ShellTarget {
  name: ShellToolName;
  /** Whether this version of Codex declares the key. */
  declares(key: string): boolean;
}

/**
 * A call's options as the shell tool takes them. Codex ignores a key that it does not know, so each must be one that the
 * tool takes, or harmless. An escalation is never added.
 */
export function readShellOptions(
  given: JsonObject,
  target: ShellTarget,
  repairs: Repairs,
): { type: "options"; options: JsonObject } | Problem {
  let options = fitOptionTypes(given, repairs);
  const rename = (from: string, to: string): void => {
    repairs.push(`renamed "${from}" to "${to}"`);
    options = { ...without(options, from), [to]: options[from] };
  };

  const folderKeys = Object.keys(options).filter((key) => isFolderKey(key) && !isEmpty(options[key]));
  if (new Set(folderKeys.map((key) => options[key])).size > 1) return disagreeingKeys(folderKeys);
  for (const key of folderKeys) {
    if (typeof options[key] !== "string") return unusableKey(key);
    if (key !== "workdir") rename(key, "workdir");
  }

  for (const [key, value] of Object.entries(options)) {
    const isTaken = SHELL_TOOLS[target.name].options.includes(key) || target.declares(key);
    if (!isTaken && !isHarmless(key, value)) return unusableKey(key);
  }

  const yields = target.name === "exec_command" && !target.declares("timeout_ms");
  options = withWait(options, yields ? "yield_time_ms" : "timeout_ms", repairs);
  if ("justification" in options && !("sandbox_permissions" in options)) {
    repairs.push('dropped "justification", which needs "sandbox_permissions"');
    options = without(options, "justification");
  }
  return { type: "options", options };
}

export function fitOptionTypes(given: JsonObject, repairs: Repairs): JsonObject {
  return fitSchema(given, OPTIONS_SCHEMA, true, repairs);
}

/** The name of the shell that will read a command: the one that the call asks for, or else the user's. */
export function shellOf(options: JsonObject, userShell: string): string {
  const path = asString(options.shell).toLowerCase();
  return path.replace(/^.*[\\/]|\.exe$/g, "") || userShell;
}

export type Dialect = "posix" | "powershell" | "cmd" | "other";

/** A shell that Codex did not name is taken to be a POSIX one. */
export function dialectOf(shell: string): Dialect {
  if (["", "sh", "bash", "zsh", "dash", "ksh"].includes(shell)) return "posix";
  if (shell === "cmd") return "cmd";
  return /^(?:powershell|pwsh)/.test(shell) ? "powershell" : "other";
}

/** The shell as a model knows it. */
export function shellTitle(shell: string): string {
  const dialect = dialectOf(shell);
  if (dialect === "powershell") return "PowerShell";
  return dialect === "cmd" ? "cmd.exe" : oneLine(shell, 40) || "a POSIX shell";
}
