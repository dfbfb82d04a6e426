// Where Codex's description of one of its tools would mislead another vendor's model, or says little at length.
import { asObject, isObject, type JsonObject } from "../json/values";
import type { Declaration } from "./collect";

const TOOLS = ["exec_command", "write_stdin", "view_image", "tool_search", "exec", "wait"];

/** Only text that is known is replaced, so that Codex's rules for Windows stay, as does all that a later version adds. */
const REWORDINGS: readonly [codexText: RegExp, ours: string][] = [
  [/Runs a command in a PTY[^.]*\./, "Runs a shell command. If it goes on, you get a session ID for write_stdin."],
  [/Working directory for the command\. Defaults[^.]*\./, "The folder to run in."],
  [/True allocates a PTY[^.]*\./, "True if you will type into it."],
  [/Shell binary to launch\. Defaults[^.]*\./, "Another shell than the user's."],
  [/Writes characters to an existing[^.]*\./, "Gives a running command's new output, types into it, or stops it."],
  [/Identifier of the running unified[^.]*\./, "The command's session ID."],
  [/Bytes to write to stdin\. Defaults[^.]*\./, 'Empty to wait. "\\u0003" stops the command.'],
  [/View a local image file from[^.]*\. Use this[^.]*\./, "Shows you an image file."],
  [
    /^# Tool discovery\s+Searches over deferred[^.]*\./,
    "Finds tools that are not in your list yet, such as those for MCP servers and their resources, apps, sub-agents and goals. Search before you say that you cannot do something.",
  ],
  [/\s*Some of the tools may not have been provided.*/, ""],
  // As a function, `exec` does take JSON.
  [/Accepts raw JavaScript source text, not JSON[^.]*\./, "The script is plain JavaScript, with no code fence."],
];
const USUAL_LIMIT = /Defaults to 10000 tokens(?:; larger requests may be capped by policy)?/g;

/** The description and parameters of a tool. `outputLimit` is how many tokens of a result Codex passes on. */
export function reword({ namespace, name, source }: Declaration, outputLimit: number): JsonObject {
  if (namespace || !TOOLS.includes(name)) return source;
  const described = (holder: JsonObject): JsonObject => {
    if (typeof holder.description !== "string") return holder;
    const text = REWORDINGS.reduce((given, [codexText, ours]) => given.replace(codexText, ours), holder.description);
    return { ...holder, description: text.replace(USUAL_LIMIT, `The default and the most is ${outputLimit}`) };
  };
  const parameters = asObject(source.parameters);
  if (!isObject(parameters.properties)) return described(source);
  const properties = Object.entries(parameters.properties).map(([key, each]) => [
    key,
    isObject(each) ? described(each) : each,
  ]);
  return { ...described(source), parameters: { ...parameters, properties: Object.fromEntries(properties) } };
}
