import { join } from "shlex";
import { parseJson } from "../json/parse";
import { type JsonObject, without } from "../json/values";
import { fitSchema } from "./fit-schema";
import type { Repairs } from "./parse-arguments";

export const SHELL_TOOLS = ["exec_command", "shell_command"] as const;
export type ShellTool = (typeof SHELL_TOOLS)[number];

const typed = (type: string, ...names: string[]): JsonObject =>
  Object.fromEntries(names.map((name) => [name, { type }]));

/** In code mode the shell tool has no schema that can be read, so its options are listed here. */
const OPTIONS: JsonObject = {
  properties: {
    ...typed("string", "workdir", "shell", "sandbox_permissions", "justification"),
    ...typed("number", "yield_time_ms", "timeout_ms", "max_output_tokens", "session_id"),
    ...typed("boolean", "tty", "login"),
    ...typed("array", "prefix_rule"),
  },
};

const FOLDER_KEY = /^(?:cwd|(?:work(?:ing)?[_-]?)?dir(?:ectory)?)$/i;

/** The key under which a call names its working directory, if it names one. */
export function folderKeyOf(options: JsonObject): string | undefined {
  return Object.keys(options).find((key) => FOLDER_KEY.test(key) && options[key] && typeof options[key] === "string");
}

/** A call's options as the given shell tool takes them. An escalation is never added. */
export function shellOptions(given: JsonObject, tool: ShellTool, repairs: Repairs): JsonObject {
  let options = fitShellOptions(given, repairs);
  const rename = (from: string, to: string): void => {
    if (!Object.hasOwn(options, from) || options[to]) return;
    repairs.push(`renamed "${from}" to "${to}"`);
    options = { ...without(options, from), [to]: options[from] };
  };
  rename(folderKeyOf(options) ?? "", "workdir");
  if (tool === "exec_command") rename("timeout_ms", "yield_time_ms");
  if (!Object.hasOwn(options, "justification") || Object.hasOwn(options, "sandbox_permissions")) return options;
  repairs.push('dropped "justification", which needs "sandbox_permissions"');
  return without(options, "justification");
}

export function fitShellOptions(given: JsonObject, repairs: Repairs): JsonObject {
  return fitSchema(given, OPTIONS, true, repairs);
}

/** The words of a command that was given as a list, or as the JSON text of one. */
export function readArgv(command: unknown): string[] | undefined {
  // `[ "$CI" ]` is JSON too, but it is the shell's test.
  const list = typeof command === "string" && /^\s*\[(?:"|\s+"[^"]*"\s*,)/.test(command) ? parseJson(command) : command;
  return Array.isArray(list) && list.length > 0 && list.every((word) => typeof word === "string") ? list : undefined;
}

/** A command line that runs exactly these words in the user's shell, or nothing if none is certain to. */
export function commandLine(argv: readonly string[], userShell: string): string | undefined {
  const [program = "", flag = "", script] = argv;
  if (/^(?:powershell|pwsh)/.test(userShell)) {
    if (argv.length === 3 && /^(?:powershell|pwsh)(?:\.exe)?$/i.test(program) && /^-c(?:ommand)?$/i.test(flag)) {
      return script;
    }
    // PowerShell takes typographic quotes for quotes too.
    return `& ${argv.map((word) => `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`).join(" ")}`;
  }
  if (!isPosix(userShell)) return argv.every((word) => /^[\w./:-]+$/.test(word)) ? argv.join(" ") : undefined;
  if (argv.length === 3 && /(?:^|\/)(?:ba|z)?sh$/.test(program) && /^-l?c$/.test(flag)) return script;
  // As a first word this would be read as an assignment, and a lone word with spaces as a whole command.
  return program.includes("=") || (argv.length === 1 && /\s/.test(program)) ? undefined : join([...argv]);
}

export function isPosix(userShell: string): boolean {
  return /^(?:ba|z|da|k)?sh$|^$/.test(userShell);
}
