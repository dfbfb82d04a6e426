import { asObject, holdsError, isBareMessage, isObject, type JsonObject, parseJson } from "@dragoman/core/internal";
import { redactJson } from "./redact-json";
import type { TextRedactor } from "./redact-text";

const STREAMED = /^(?:delta|content|text|thinking|reasoning|reasoning_content|arguments|partial_json)$/;

interface Fragment {
  text: string;
  /** The redacted object that gets this fragment's share. */
  holder: JsonObject;
  key: string;
}

/** A provider's reply with its framing and structure kept, one event to a chunk. */
export function redactReply(body: string, isError: boolean, texts: TextRedactor): string[] {
  const document = parseJson(body.trim());
  if (document !== undefined)
    return [JSON.stringify(redactJson(document, texts, isError ? "error" : contextOf(document)))];
  if (!isError && isObject(parseJson(body.trimStart().split("\n", 1)[0] ?? ""))) return redactLines(body, texts);
  if (isError || !/^(?:data|event):/m.test(body)) {
    return [!isError && /^\s*[{[]/.test(body) ? texts.code(body) : texts.error(body)];
  }

  const channels = new Map<string, Fragment[]>();
  const given = joinJsonLines(body.replace(/\r\n?/g, "\n")).split("\n");
  const lines = given.map((line, at): string | { redacted: unknown } => {
    const [, field, value = ""] = /^(data|event): ?(.*)/s.exec(line) ?? [];
    if (!field) return redactStrayLine(line, texts);
    if (field === "event") return `event: ${texts.names.field(value)}`;
    const payload = parseJson(value);
    const isErrorEvent = /^event: ?error$/.test(given[at - 1] ?? "");
    if (payload === undefined) return `data: ${isErrorEvent ? texts.error(value) : texts.code(value)}`;
    const redacted = redactJson(payload, texts, isErrorEvent ? "error" : contextOf(payload));
    if (!/\.(?:done|added|completed|incomplete)$/.test(String(asObject(payload).type)))
      collectFragments(payload, redacted, "", channels);
    return { redacted };
  });
  redactChannels(channels, texts);
  const stream = lines
    .map((line) => (typeof line === "string" ? line : `data: ${JSON.stringify(line.redacted)}`))
    .join("\n");
  return stream.split(/(?<=\n\n)/);
}

/** JSON may be spread over several lines, inside an event or outside, and is redacted as a whole. */
function joinJsonLines(stream: string): string {
  return stream.replace(/^data:.*(?:\ndata:.*)+|^\{.*(?:\n.+)+/gm, (lines) => {
    const payload = parseJson(lines.replace(/^data:/gm, ""));
    if (payload === undefined) return lines;
    return `${lines.startsWith("data:") ? "data: " : ""}${JSON.stringify(payload)}`;
  });
}

/** Some hosts break off a stream with a bare error. */
function redactStrayLine(line: string, texts: TextRedactor): string {
  const payload = parseJson(line);
  return isObject(payload) ? JSON.stringify(redactJson(payload, texts, contextOf(payload))) : line && ": comment";
}

function contextOf(payload: unknown): "error" | "reply" {
  return isObject(payload) && (holdsError(payload) || isBareMessage(payload)) ? "error" : "reply";
}

/** A stream with one JSON object to a line. */
function redactLines(body: string, texts: TextRedactor): string[] {
  const channels = new Map<string, Fragment[]>();
  const lines = body.split(/(?<=\n)/).map((line) => {
    const payload = parseJson(line);
    const redacted = payload === undefined ? undefined : redactJson(payload, texts, contextOf(payload));
    collectFragments(payload, redacted, "", channels);
    return { line, redacted };
  });
  redactChannels(channels, texts);
  return lines.map(({ line, redacted }) =>
    redacted === undefined ? texts.code(line) : `${JSON.stringify(redacted)}\n`,
  );
}

function redactChannels(channels: Map<string, Fragment[]>, texts: TextRedactor): void {
  for (const [channel, fragments] of channels)
    redactFragments(fragments, /arguments|partial_json|tool_call_input/.test(channel), texts);
}

/** Finds the pieces of each streamed text. Alone, a piece may be half a word or half an escape. */
function collectFragments(value: unknown, redacted: unknown, path: string, channels: Map<string, Fragment[]>): void {
  if (Array.isArray(value) && Array.isArray(redacted)) {
    for (const [at, each] of value.entries()) collectFragments(each, redacted[at], path, channels);
  }
  if (!isObject(value) || !isObject(redacted)) return;
  const here = `${path}/${JSON.stringify([value.type, value.index, value.output_index, value.thought])}`;
  for (const [key, each] of Object.entries(value)) {
    if (key === "args" || key === "input" || (key === "arguments" && isObject(each))) continue;
    if (typeof each !== "string") collectFragments(each, redacted[key], `${here}${key}`, channels);
    else if (each && STREAMED.test(key)) {
      const fragments = channels.get(here + key) ?? [];
      channels.set(here + key, fragments);
      fragments.push({ text: each, holder: redacted, key });
    }
  }
}

/** Redacts the pieces as one text, and cuts the result at about the same places. */
function redactFragments(fragments: Fragment[], isCode: boolean, texts: TextRedactor): void {
  // A piece that is whole JSON may be a call of its own at the same index, so it is not cut again.
  if (isCode && fragments.every(({ text }) => isObject(parseJson(text)))) {
    for (const { holder, key, text } of fragments) holder[key] = texts.code(text);
    return;
  }
  const whole = fragments.map(({ text }) => text).join("");
  const redacted = isCode ? texts.code(whole) : texts.answer(whole);
  const cutAt = (offset: number): number => Math.ceil((offset / whole.length) * redacted.length);
  let offset = 0;
  for (const { holder, key, text } of fragments) {
    holder[key] = redacted.slice(cutAt(offset), cutAt(offset + text.length));
    offset += text.length;
  }
}
