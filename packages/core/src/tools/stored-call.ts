// A call that Codex runs in another form carries the model's own call with it, so that the model sees that one again.
import { parseJson } from "../json/parse";
import { asObject, asString, type JsonObject, without } from "../json/values";
import type { ModelCall } from "../model/events";

/** Threads keep these, so version 1 must always open. */
export interface StoredCall {
  name: string;
  arguments: string;
  /** For a call that became a search for its tool: the name that is looked for, and what to say if it is not found. */
  wanted?: string;
  error?: string;
}

/** The user may take long to approve, and the model has no way to wait for a script. */
const FIRST_LINE = '// @exec: {"yield_time_ms":86400000}\n';
const OPENING = `${FIRST_LINE}const call = `;
const TRUNCATED = /<truncated [^<>\n]*>/;
const KEY = "dragoman_call";

/** The model's own name and arguments, unless no wire could take them back. */
export function storedCall(call: ModelCall, repaired: { name: string; args: JsonObject }): StoredCall {
  const isPlain = !call.namespace && /^[A-Za-z_][\w-]{0,63}$/.test(call.name) && call.name !== "exec";
  const isObject = call.arguments.trimStart().startsWith("{") && parseJson(call.arguments) !== undefined;
  return isPlain && isObject
    ? { name: call.name, arguments: call.arguments }
    : { name: repaired.name, arguments: JSON.stringify(repaired.args) };
}

/** A script whose second line holds the call as JSON. `more` is other data for its code, which reads it from `call`. */
export function scriptCarrying(call: StoredCall, code: string, more: JsonObject = {}): string {
  return `${OPENING}${JSON.stringify({ dragoman: 1, ...call, ...more })};\n${code}`;
}

/** Codex ignores an argument that it does not know, and keeps it. */
export function argumentsCarrying(call: StoredCall, args: JsonObject): JsonObject {
  return { ...args, [KEY]: { dragoman: 1, ...call } };
}

export function readStoredCall(item: JsonObject): StoredCall | undefined {
  const script = item.name === "exec" ? asString(item.input) : "";
  if (script.startsWith(OPENING)) return readRecord(parseJson(script.slice(OPENING.length, script.indexOf(";\n"))));
  const text = item.namespace && item.namespace !== "functions" ? "" : asString(item.arguments);
  return text.includes(`"${KEY}"`) ? readCarriedCall(parseJson(text)) : undefined;
}

export function readCarriedCall(args: unknown): StoredCall | undefined {
  return readRecord(asObject(args)[KEY]);
}

export function withoutCarriedCall(args: JsonObject): JsonObject {
  return without(args, KEY);
}

/**
 * A transcript with each script of these as the call that it carries. Only code that is known to be ours is taken out,
 * because what is left out of a transcript is hidden from the reviewer.
 */
export function withReadableScripts(transcript: string, programs: readonly string[]): string {
  if (!transcript.includes("const call = {")) return transcript;
  let text = transcript;
  // A transcript inside JSON has its line breaks escaped.
  for (const program of programs) text = text.replaceAll(JSON.stringify(`\n${program}`).slice(1, -1), "");
  const [before = "", ...scripts] = text.split(OPENING);
  const readable = scripts.map(
    (script) => programs.map((program) => withoutProgram(script, program)).find(Boolean) ?? OPENING + script,
  );
  return before + readable.join("");
}

/** `text` starts with a call's record. Nothing unless the code after it is this program. */
function withoutProgram(text: string, program: string): string | undefined {
  const lastLine = program.slice(program.lastIndexOf("\n"));
  const end = text.indexOf(lastLine) + lastLine.length;
  const script = text.slice(0, end);
  const lineEnd = script.indexOf("\n");
  // Codex cuts the middle out of a long entry, which may take the end of the record too.
  const [head = "", tail, ...more] = script.split(TRUNCATED);
  const isWhole = script.slice(lineEnd + 1) === program;
  const isCut = tail && more.length === 0 && program.endsWith(tail) && program.startsWith(head.slice(lineEnd + 1));
  if (!script.endsWith(lastLine) || (!isWhole && !isCut)) return undefined;
  const record = isWhole || lineEnd < head.length ? script.slice(0, lineEnd) : `${head}…`;
  const call = readRecord(parseJson(record.slice(0, -1)));
  return (call ? `${call.name} ${call.arguments}` : record) + text.slice(end);
}

function readRecord(value: unknown): StoredCall | undefined {
  const record = asObject(value);
  if (record.dragoman !== 1 || !asString(record.name)) return undefined;
  const call = { name: asString(record.name), arguments: asString(record.arguments) };
  return record.error ? { ...call, wanted: asString(record.wanted), error: asString(record.error) } : call;
}
