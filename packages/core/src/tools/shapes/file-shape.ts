import { asString, type JsonObject } from "../../json/values";
import { shortHash } from "../../model/aliases";
import type { ModelCall } from "../../model/events";
import type { Declaration } from "../collect";
import { namesJob } from "../file-call";
import { hunksFor, openFile, openShell } from "../file-kit";
import type { Problem } from "../problem";
import { scriptCarrying, storedCall } from "../stored-call";
import type { ScriptHost, ToolShape } from "./shape";

/** A tool for files that a fixed script carries out. The model's text reaches that script only as data. */
export interface FileTool {
  name: string;
  description: string;
  properties: JsonObject;
  required: readonly string[];
  /** What other agents call it, without separators, and what Anthropic's text editor does. */
  otherNames: RegExp;
  editorCommand: string;
  /** The arguments as the script takes them. */
  readArguments(args: JsonObject, repairs: string[]): { type: "keys"; args: JsonObject } | Problem;
  program: string;
}

const TOO_EARLY = "Codex began this call before an earlier one on the same file. Make it again.";

/** A script for `run`, which takes the arguments and the shell or the open file. What it gives or throws is the result. */
export function programFor(run: (...given: never[]) => Promise<string>, takes: "shell" | "file"): string {
  const file = `await (${openFile})(args.file_path, tools, shell, call.codex, ${hunksFor})`;
  const lines = [
    // Some bundlers wrap each function in a call to this.
    "const __name = (wrapped) => wrapped;",
    "const args = call.args ?? JSON.parse(call.arguments);",
    `const shell = (${openShell})(tools);`,
    `try { if (call.after && !load(call.after)) throw "${TOO_EARLY}";`,
    "if (call.mark) store(call.mark, true);",
    `text(await (${run})(args, ${takes === "file" ? `${file}, call.isUnread` : "shell, call.codex"})); }`,
    `catch (error) { text("Not ${takes === "file" ? "changed" : "read"}: " + (error.message ?? error)); }`,
  ];
  return lines.join("\n").replace(/\n\s*(?:\/\/.*\n\s*)*/g, "\n");
}

export function fileShape(tool: FileTool, host: ScriptHost, declared: readonly Declaration[]): ToolShape {
  const { name, description, properties, required } = tool;
  const parameters = { type: "object", properties, required, additionalProperties: false };
  // A client's own tool keeps its name.
  const namespace = declared.some((each) => !each.namespace && each.name === name) ? "files" : "";
  return {
    declaration: { kind: "function", namespace, name, source: { description, parameters }, about: "" },
    isListed: true,
    replaces: [host.patch],
    answersTo: (given, args) => namesJob(given, args, tool.otherNames, tool.editorCommand),
    toCodex({ command, ...given }, repairs, call) {
      const isEditors = command === undefined || command === tool.editorCommand;
      const read = tool.readArguments(isEditors ? given : { command, ...given }, repairs);
      if (read.type === "problem") return read;
      const stored = storedCall(call, { name, args: given });
      // A long text would otherwise be there twice.
      const args = JSON.stringify(JSON.parse(stored.arguments)) === JSON.stringify(read.args) ? undefined : read.args;
      const file = asString(read.args.file_path).replace(/^.*\//s, "");
      const order = host.lastCalls && placeInLine(file, call, host.lastCalls);
      const isUnread = !host.hasRead(file) || undefined;
      return {
        type: "run",
        tool: host.script,
        text: scriptCarrying(stored, tool.program, { args, codex: host.facts, isUnread, ...order }),
      };
    },
  };
}

/** Each script leaves a mark, and runs only after that of the reply's last call on a file of the same name. */
function placeInLine(file: string, call: ModelCall, lastCalls: Map<string, string>): JsonObject {
  const after = lastCalls.get(file);
  const mark = shortHash(`${after} ${call.id} ${call.arguments}`);
  lastCalls.set(file, mark);
  return { after, mark };
}
