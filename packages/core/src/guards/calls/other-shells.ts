import { type JsonObject, without } from "../../json/values";
import { plainKey } from "../../tools/property-names";
import type { Repairs } from "./parse-arguments";
import { dialectOf } from "./shell";

const SHELL_NOUNS = ["bash", "sh", "zsh", "powershell", "pwsh", "shell", "terminal", "command", "commands", "cmd"];
const FILLERS = ["run", "exec", "execute", "in", "local", "system", "tool", "cli", "line"];
const COMMAND_KEY = /^(?:cmd|command)(?:line|string)?$|^(?:shell|bash)command$/;

/** The words of a tool's name, in lower case, whether it is `run_command` or `RunCommand`. */
export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .replace("power_shell", "powershell")
    .split(/[_\s-]+/)
    .filter((word) => word !== "");
}

/** Whether a name says "run this in a shell" and nothing more. `run_sql_command` and `kill_shell` say more. */
export function namesAShell(name: string): boolean {
  const words = wordsOf(name).filter((word) => !FILLERS.includes(word));
  return words.length > 0 && words.every((word) => SHELL_NOUNS.includes(word));
}

/** A command for `Bash` means something else to PowerShell, and the reverse. */
export function namesAnotherDialect(name: string, shell: string): boolean {
  const named = wordsOf(name)
    .map(dialectOf)
    // In a name, `cmd` is short for "command".
    .find((dialect) => dialect === "posix" || dialect === "powershell");
  return named !== undefined && named !== dialectOf(shell);
}

/** Renames a key such as `CommandLine`. With two of them, the reader of the call finds one that it cannot use. */
export function withCommandKey(given: JsonObject, repairs: Repairs): JsonObject {
  const [key, ...others] = Object.keys(given).filter((each) => COMMAND_KEY.test(plainKey(each)));
  if (key === undefined || others.length > 0 || key === "cmd" || key === "command") return given;
  repairs.push(`renamed "${key}" to "command"`);
  return { ...without(given, key), command: given[key] };
}
