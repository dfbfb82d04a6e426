// What a model is shown of a command's output, or of a script's.
import stripAnsi from "strip-ansi";
import { parseJson } from "../json/parse";
import { asObject, asString, type JsonObject } from "../json/values";
import type { CallPart, Content } from "../model/conversation";
import { withCutExplained } from "./cut-output";

/** What Codex puts before such output. Other results, such as that of `read`, have none. */
const HEADER = /^(?:Chunk ID: |Exit code: |Script (?:completed|failed|running|terminated)).*\n(?:.+\n){1,4}?Output:\n/;
/** These programs show what is in a file, unless they stand after a pipe. Every byte of that may matter to an edit. */
const SHOWS_A_FILE =
  /(?:^|[;&\n("'`]|\|\||\b(?:do|then|sudo|xargs|exec) ) *(?:[\w./]*\/)?(?:cat|head|tail|sed|nl|awk|e?grep|rg|diff|type|gc|Get-Content|git (?:diff|show|grep|blame))\s/i;
const ASKS_FOR_COLOUR = /--colou?r(?![= ]never)/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: this code moves the cursor to the start of its line
const LINE_START = /\u001b\[[01]?G/g;
const REDRAW = /\r(?!\r*\n)/;
const REDRAWN = "[Where a line was redrawn after a carriage return, only its last state is shown.]";
const HOW_TO_STOP = 'call write_stdin with "chars": "\\u0003"';

/** The result itself, if it needs no change. */
export function readableOutput(result: Content[], call: JsonObject): Content[] {
  const [opening] = result;
  const header = opening?.type === "text" ? HEADER.exec(opening.text)?.[0] : undefined;
  if (header === undefined) return result;
  const readable = result.map((part): Content => {
    if (part.type !== "text") return part;
    const start = part === opening ? header : "";
    const given = part.text.slice(start.length);
    const whole = withCutExplained(header.startsWith("Script") ? withoutJsonEscapes(given) : given, header);
    const hasControls = whole.includes("\u001b") || (whole.includes("\r") && REDRAW.test(whole));
    const text = hasControls && !showsAFile(call) ? asOnScreen(whole) : whole;
    return text === given ? part : { ...part, text: start + text };
  });
  return readable.every((part, at) => part === result[at]) ? result : readable;
}

/** A script that prints a command's whole result gets one line of JSON, in which source code is hard to read. */
function withoutJsonEscapes(text: string): string {
  const { output, ...status } = asObject(text.startsWith('{"chunk_id":') ? parseJson(text) : undefined);
  return typeof output === "string" ? `${JSON.stringify(status)}\n${output}` : text;
}

function showsAFile(call: JsonObject): boolean {
  const { cmd, command } = asObject(parseJson(asString(call.arguments)));
  const line = asString(cmd ?? command ?? call.input);
  // A call with no command, other than to a running one, is another agent's tool for reading or searching files.
  if (!line) return call.name !== "write_stdin" && call.name !== "wait";
  return SHOWS_A_FILE.test(line) && !ASKS_FOR_COLOUR.test(line);
}

function asOnScreen(output: string): string {
  let isRedrawn = false;
  const lines = stripAnsi(output.replace(LINE_START, "\r"))
    .split("\n")
    .map((line) => {
      if (!REDRAW.test(`${line}\n`)) return line;
      const states = line.split("\r").filter((state) => state.trim() !== "");
      isRedrawn ||= states.length > 1;
      return states.at(-1) ?? "";
    });
  const text = lines.join("\n");
  return isRedrawn ? `${text.replace(/\n$/, "")}\n${REDRAWN}` : text;
}

/** Codex says neither how to wait for a command nor how to stop one, and its error leads to a second copy. */
export function processHint(call: Pick<CallPart, "name" | "arguments">, output: string): string | undefined {
  if (output.startsWith("write_stdin failed: stdin is closed"))
    return `Hint: The command is still running. Before you run it again, stop it: ${HOW_TO_STOP}.`;
  const session = /^Chunk ID: .*\n.*\nProcess running with session ID (\d+)/.exec(output)?.[1];
  if (!session || call.name === "write_stdin") return undefined;
  return `Hint: It is still running. To wait for more output, call write_stdin with "session_id": ${session} and "yield_time_ms". To stop it, add "chars": "\\u0003".`;
}
