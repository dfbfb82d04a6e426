import { asObject, type JsonObject } from "../../json/values";
import { type Problem, problem } from "../../tools/problem";
import { defersNestedTools, isScriptTool, nestedSections, scriptCalling } from "../../tools/script";
import { isPatchTool } from "../../tools/shapes/patch";
import type { Tool, ToolTable } from "../../tools/table";
import { dropOptions, findNeededKey, unusableKey } from "./call-keys";
import type { Intent } from "./intent";
import type { Repairs } from "./parse-arguments";
import { patchCommand } from "./patch";
import { dialectOf, readShellOptions, SHELL_TOOLS, type ShellTarget, type ShellToolName } from "./shell";

/** A declared tool, with raw text if it is freeform and with arguments if it is not. */
export interface Run {
  type: "run";
  tool: Tool;
  payload: string | JsonObject;
  /** It does the job of a tool that Codex lacks, so the model is to see its own call again. */
  standsIn?: boolean;
}

type IntentOf<Type> = Extract<Intent, { type: Type }>;

const SHELL_TOOL_NAMES: readonly ShellToolName[] = ["exec_command", "shell_command"];
const USUAL_NESTED_TOOLS = ["exec_command", "apply_patch", "write_stdin"];
const NO_SHELL = problem("shell commands cannot run here.");

/** Writes an intent as a shell call, a patch or a script, whichever Codex declared. */
export class Conventions {
  readonly script: Tool | undefined;
  readonly shell: Tool | undefined;
  readonly patch: Tool | undefined;
  private readonly sections: Map<string, string>;

  constructor(
    readonly table: ToolTable,
    readonly userShell: string,
  ) {
    this.script = table.callable.find(isScriptTool);
    this.sections = nestedSections(this.script);
    this.patch = table.shaped.find(isPatchTool);
    this.shell = SHELL_TOOL_NAMES.map((name) => table.find("", name)).find((tool) => tool?.kind === "function");
  }

  /** Whether a command can go on running after its call, under a session ID. */
  get hasSessions(): boolean {
    return this.table.find("", "write_stdin") !== undefined || this.nests("write_stdin");
  }

  get defersTools(): boolean {
    return defersNestedTools(this.script);
  }

  /** `called` is the declared tool that the model named. It keeps the call wherever it can do the job. */
  express(intent: Intent, called: Tool | undefined, repairs: Repairs): Run | Problem {
    switch (intent.type) {
      case "script":
        return this.expressScript(intent, called, repairs);
      case "patch":
        return this.expressPatch(intent, called, repairs);
      case "command":
        return this.expressCommand(intent, called, repairs);
    }
  }

  /** A script that calls a tool which code mode keeps inside `exec`. */
  nested(name: string, argument: unknown): Run | undefined {
    if (!this.script || !this.nests(name)) return undefined;
    return { type: "run", tool: this.script, payload: scriptCalling(name, argument) };
  }

  /** Nested tools are listed only in the description of `exec`. One that lists none is taken to have the usual. */
  nests(name: string): boolean {
    if (!this.script) return false;
    return this.sections.size > 0 ? this.sections.has(name) : USUAL_NESTED_TOOLS.includes(name);
  }

  /** The shell tool that is declared as `tool`, or without one, the shell tool that a script can call. */
  shellTarget(tool: Tool | undefined): ShellTarget | undefined {
    const name = SHELL_TOOL_NAMES.find((each) => (tool ? tool.name === each : this.nests(each)));
    if (!name) return undefined;
    if (!tool) {
      // The section is a TypeScript declaration, and the result's keys follow those of the arguments.
      const [parameters = ""] = (this.sections.get(name) ?? "").split("): Promise<");
      return { name, declares: (key) => parameters.includes(` ${key}?:`) };
    }
    const properties = asObject(asObject(tool.source.parameters).properties);
    return { name, declares: (key) => Object.hasOwn(properties, key) };
  }

  private expressScript(intent: IntentOf<"script">, called: Tool | undefined, repairs: Repairs): Run | Problem {
    if (!this.script) return problem("JavaScript cannot run here.");
    if (called && called !== this.script) return problem("this is JavaScript, which only exec runs.");
    return dropOptions(intent.options, repairs) ?? { type: "run", tool: this.script, payload: intent.source };
  }

  private expressPatch(
    { patch, options }: IntentOf<"patch">,
    called: Tool | undefined,
    repairs: Repairs,
  ): Run | Problem {
    // The patch tool takes no folder and no escalation, so a patch that has one goes to the shell.
    if (findNeededKey(options) === undefined) {
      const run = this.patchRun(patch, called);
      if (run) return dropOptions(options, repairs) ?? run;
      if (dialectOf(this.userShell) !== "posix") return problem("patches cannot be applied here.");
    }
    return this.expressCommand({ type: "command", command: patchCommand(patch), key: "", options }, called, repairs);
  }

  private patchRun(patch: string, called: Tool | undefined): Run | undefined {
    const staysInScript = called !== undefined && called === this.script;
    if (this.patch && !staysInScript) return { type: "run", tool: this.patch, payload: patch };
    return this.nested("apply_patch", patch);
  }

  private expressCommand(intent: IntentOf<"command">, called: Tool | undefined, repairs: Repairs): Run | Problem {
    const tool = this.shellToolFor(called);
    const target = this.shellTarget(tool);
    if (!target) return NO_SHELL;
    const read = readShellOptions(intent.options, target, repairs);
    if (read.type === "problem") return read;
    const { commandKey } = SHELL_TOOLS[target.name];
    if (intent.key !== commandKey) repairs.push(`put the command in "${commandKey}"`);
    if (Object.hasOwn(read.options, commandKey)) return unusableKey(commandKey);
    const payload = { [commandKey]: intent.command, ...read.options };
    if (tool) return { type: "run", tool, payload };
    return this.nested(target.name, payload) ?? NO_SHELL;
  }

  /** Nothing means that the command goes into a script. */
  private shellToolFor(called: Tool | undefined): Tool | undefined {
    if (called && called === this.script) return undefined;
    return called?.kind === "function" ? called : this.shell;
  }
}
