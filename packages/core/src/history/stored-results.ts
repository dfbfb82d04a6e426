// What a model is shown of a call that Codex ran as one of our scripts.
import { asObjects, asString, type JsonObject } from "../json/values";
import { readStoredCall } from "../tools/stored-call";
import { joinTexts } from "../wires/responses/items";
import { isOutput } from "./pair-calls";
import { readRejection } from "./rejected-call";

const HEADER = /^Script (?:completed|failed|terminated)\nWall time.*\nOutput:\n/;
/** What Codex answers if it lacks the program that runs scripts. */
const NO_HOST = /^(?!Script ).{0,200}(?:code.mode.host|unsupported (?:custom tool )?call)/is;
/** From our scripts, and from Codex for a patch. */
const FAILED_EDIT = /^(?:Script error:\s*)?(?:Not changed: |apply_patch verification failed|patch rejected)/;

export function lacksScriptHost(output: string): boolean {
  return NO_HOST.test(output);
}

/** The output as that of a plain function, without the script's header. */
export function plainOutput(output: JsonObject): JsonObject {
  if (output.type !== "custom_tool_call_output") return output;
  const text = textOf(output);
  const said = lacksScriptHost(text)
    ? "Not run: this tool does not work here. Use those in your list."
    : text.replace(HEADER, "");
  const plain = withoutLostMiddle(said.replace(/^Script error:\s*/, ""));
  return { type: "function_call_output", call_id: output.call_id, output: plain };
}

/** A limit of the user's own may be lower than the one that `read` keeps to. Its lines then end where Codex cut them. */
function withoutLostMiddle(text: string): string {
  if (!text.includes(" truncated…")) return text;
  const lines = text.split("\n");
  const first = Number(/^(\d+)\t/.exec(text)?.[1]);
  const cut = lines.findIndex(
    (line, at) => /…\d+ \w+ truncated…/.test(line) && !lines[at + 1]?.startsWith(`${first + at + 1}\t`),
  );
  if (!first || cut < 1 || cut === lines.length - 1) return text;
  return [...lines.slice(0, cut), `[The file goes on. Read on with offset ${first + cut}.]`].join("\n");
}

/** Whether one of our scripts could not even start in this thread. */
export function haveScriptsFailed(input: readonly JsonObject[]): boolean {
  const failed = input.filter((item) => item.type === "custom_tool_call_output" && lacksScriptHost(openingOf(item)));
  return failed.some(({ call_id }) => input.some((item) => item.call_id === call_id && readStoredCall(item)));
}

/** Whether this item is the result of an edit that changed nothing, or an edit that was rejected before it ran. */
export function isFailedEdit(item: JsonObject): boolean {
  const rejected = readRejection(item)?.name;
  if (rejected) return /edit|write|patch|replace/i.test(rejected);
  return isOutput(item) && FAILED_EDIT.test(textOf(item).replace(HEADER, ""));
}

export function isFailedRead(output: JsonObject): boolean {
  return textOf(output).replace(HEADER, "").startsWith("Not read: ");
}

function textOf({ output }: JsonObject): string {
  return asString(output) || joinTexts(output, "");
}

function openingOf({ output }: JsonObject): string {
  return asString(output) || asString(asObjects(output)[0]?.text);
}
