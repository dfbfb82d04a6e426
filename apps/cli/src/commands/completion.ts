import tab, { type Complete, ShellCompDirective, script } from "@bomb.sh/tab";
import describeCommands from "@bomb.sh/tab/commander";
import type { Command } from "commander";
import type { NameKind } from "../completion/names";
import { OWN_SCRIPTS, POWERSHELL_GUARD } from "../completion/own-scripts";

/** After these words the shell completes a path. Some are Codex's options. */
const BEFORE_PATH = ["replay", "-o", "--output", "--home", "-C", "--cd", "--add-dir", "-i", "--image"];
const MODEL_OPTION = /^(?:-m|--model)(?:=|$)/;
const ARGUMENTS: Record<string, NameKind> = { add: "presets", remove: "providers", check: "models", models: "models" };
const CODEX_COMMANDS = ["exec", "resume", "fork", "review"];

export function printScript(shell: string): void {
  if (OWN_SCRIPTS[shell]) console.log(OWN_SCRIPTS[shell]);
  else script(shell, "dragoman", "dragoman");
  if (shell === "powershell") console.log(POWERSHELL_GUARD);
}

/** Answers a shell's script. The last word is the one being typed. */
export async function complete(program: Command, words: string[]): Promise<void> {
  if (BEFORE_PATH.includes(words.at(-2) ?? "")) return console.log(`:${ShellCompDirective.ShellCompDirectiveDefault}`);
  const [command = ""] = words;
  const isAtModel = words.slice(-2).some((word) => MODEL_OPTION.test(word));
  const kind = isAtModel ? "models" : words.length > 1 && Object.hasOwn(ARGUMENTS, command) && ARGUMENTS[command];
  // The presets and the config take longer to load than all the rest, so only a word that needs them waits.
  const names = kind ? await (await import("../completion/names")).readNames(kind, process.env) : [];

  describeCommands(program);
  // The library has added a command of its own, which only the scripts are to call.
  tab.commands.delete("complete");
  const codex = tab.commands.get("codex");
  codex?.argument("args", offer(words.length === 2 ? CODEX_COMMANDS : []));
  for (const name of ["codex", "install", "compare"]) {
    tab.commands.get(name)?.option("model", "PROVIDER/MODEL, or a route", offer(names), "m");
  }
  if (Object.hasOwn(ARGUMENTS, command)) {
    for (const argument of tab.commands.get(command)?.arguments.values() ?? []) argument.handler = offer(names);
  }
  tab.parse(command === "exec" ? ["codex", ...words] : words);
}

function offer(names: readonly string[]): (complete: Complete) => void {
  return (add) => {
    for (const name of names) add(name, "");
  };
}
