import { stringifyExact } from "../json/exact";
import { asString, type JsonObject } from "../json/values";
import { isPatchTool, isScriptTool } from "../tools/lower";
import type { Tool, ToolTable } from "../tools/table";
import type { Repairs } from "./parse-arguments";
import { patchCommand } from "./patch";
import type { Intent } from "./read-intent";
import { scriptCalling } from "./script";
import { folderKeyOf, isPosix, SHELL_TOOLS, type ShellTool, shellOptions } from "./shell";

/** A declared tool, with raw text if it is freeform and with arguments if it is not. */
export interface Run {
  tool: Tool;
  payload: string | JsonObject;
}

/** Says an intent in the convention that this request declares: shell mode, code mode, or both. */
export class Conventions {
  readonly script: Tool | undefined;
  readonly shell: Tool | undefined;
  private readonly patch: Tool | undefined;

  constructor(
    table: ToolTable,
    private readonly userShell: string,
  ) {
    this.script = table.callable.find(isScriptTool);
    this.patch = table.callable.find(isPatchTool);
    this.shell = SHELL_TOOLS.map((name) => table.find("", name)).find((tool) => tool?.kind === "function");
  }

  /** `called` is the declared tool that the model named. It keeps the call wherever it can do the job. */
  express(intent: Intent, called: Tool | undefined, repairs: Repairs): Run | undefined {
    const staysScript = called !== undefined && called === this.script;
    if (intent.type === "script") {
      // A script has no working directory to give it.
      if (folderKeyOf(intent.options ?? {})) return undefined;
      return this.script && (staysScript || !called) ? { tool: this.script, payload: intent.source } : undefined;
    }
    if (intent.type === "patch") {
      if (this.patch && !staysScript) return { tool: this.patch, payload: intent.patch };
      const nested = this.nested("apply_patch", intent.patch);
      if (nested || !isPosix(this.userShell)) return nested;
      const command = patchCommand(intent.patch);
      return this.express({ type: "command", command, key: "", options: {} }, called, repairs);
    }
    const tool = staysScript ? undefined : called?.kind === "function" ? called : this.shell;
    const name = SHELL_TOOLS.find((each) => (tool ? tool.name === each : this.nests(each)));
    if (!name) return undefined;
    const key = commandKeyOf(name);
    if (intent.key !== key) repairs.push(`put the command in "${key}"`);
    const payload = { [key]: intent.command, ...shellOptions(intent.options, name, repairs) };
    return tool ? { tool, payload } : this.nested(name, payload);
  }

  /** A script that calls a tool which code mode keeps inside `exec`. */
  nested(name: string, argument: unknown): Run | undefined {
    if (!this.script || !this.nests(name)) return undefined;
    return { tool: this.script, payload: scriptCalling(name, stringifyExact(argument)) };
  }

  /** Nested tools are listed only in the description of `exec`. One that lists none is taken to have the usual. */
  nests(name: string): boolean {
    const description = asString(this.script?.source.description);
    if (description.includes("### `")) return description.includes(`### \`${name}\``);
    return this.script !== undefined && ["exec_command", "apply_patch", "write_stdin"].includes(name);
  }
}

export function commandKeyOf(tool: ShellTool): string {
  return tool === "exec_command" ? "cmd" : "command";
}
