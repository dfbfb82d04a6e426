import { parseExact } from "../../json/exact";
import { asObjects, isObject, type JsonObject, without } from "../../json/values";
import {
  type AssistantPart,
  type AssistantStep,
  type CallPart,
  type Content,
  type Conversation,
  callsOf,
} from "../../model/conversation";
import { readDataUrl } from "../data-url";

export interface Message {
  role: "user" | "assistant";
  content: JsonObject[];
}

export interface EncodedHistory {
  messages: Message[];
  /** For each step, how many messages had begun before it. */
  places: number[];
}

export function encodeMessages(conversation: Conversation, deferred: ReadonlySet<string>): EncodedHistory {
  const messages: Message[] = [];
  const places: number[] = [];
  const add = (role: Message["role"], content: JsonObject[]): void => {
    const last = messages.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) messages.push({ role, content });
  };
  const searches = wholeSearches(conversation);
  for (const step of conversation.steps) {
    places.push(messages.length);
    if (step.role !== "assistant") add("user", encodeContent(step.content));
    else {
      const calls = callsOf(step);
      const loading = calls.filter((call) => call.found.some((name) => deferred.has(name)));
      const results = calls.map((call) => encodeResult(call, loading.includes(call)));
      // A result that loads tools may hold nothing else, so all that it says besides their names follows it.
      const remarks = loading.flatMap((call) => encodeContent(call.result.slice(1)));
      add("assistant", encodeAssistant(step, searches));
      add("user", [...results, ...remarks]);
    }
  }
  return { messages, places };
}

function encodeContent(content: Content[]): JsonObject[] {
  return content.flatMap((part): JsonObject[] => {
    if (part.type === "text") return /\S/.test(part.text) ? [part] : [];
    const image = readDataUrl(part.url);
    const source = image
      ? { type: "base64", media_type: image.mediaType, data: image.data }
      : { type: "url", url: part.url };
    return [{ type: "image", source }];
  });
}

function encodeResult(call: CallPart, loadsTools: boolean): JsonObject {
  const content = loadsTools
    ? call.found.map((name) => ({ type: "tool_reference", tool_name: name }))
    : encodeContent(call.result);
  return { type: "tool_result", tool_use_id: call.id, content, is_error: call.isError || undefined };
}

/** The turn whole and in order, except that no text may follow a call. */
function encodeAssistant({ parts }: AssistantStep, searches: ReadonlySet<unknown>): JsonObject[] {
  const firstCall = parts.findIndex((part) => part.type === "call");
  const isEarly = (part: AssistantPart, at: number): boolean => firstCall < 0 || at < firstCall || part.type === "text";
  const ordered = [...parts.filter(isEarly), ...parts.filter((part, at) => !isEarly(part, at))];
  return ordered.flatMap((part): JsonObject[] => {
    if (part.type === "text") return [{ type: "text", text: part.text }];
    if (part.type === "call")
      return [{ type: "tool_use", id: part.id, name: part.name, input: parseExact(part.arguments) }];
    const { signature, block } = part.state ?? {};
    if (typeof signature === "string") return [{ type: "thinking", thinking: part.text, signature }];
    const isWhole =
      isObject(block) && (block.type === "redacted_thinking" || searches.has(block.tool_use_id ?? block.id));
    return isWhole ? [block] : [];
  });
}

/** The ids of hosted searches that can be replayed. Half of one, left by a broken stream, would be refused for good. */
function wholeSearches({ steps, webSearch }: Conversation): ReadonlySet<unknown> {
  const replies = webSearch ? steps.filter((step) => step.role === "assistant") : [];
  const blocksOf = ({ parts }: AssistantStep): JsonObject[] =>
    parts.map((part) => part.type === "reasoning" && part.state?.block).filter(isObject);
  const blocks = replies.flatMap(blocksOf);
  // A search made beside client calls gets its result only in the next reply.
  const last = steps.at(-1);
  const pending = last?.role === "assistant" ? blocksOf(last).map((block) => block.id) : [];
  const answered = new Set([...blocks.map((block) => block.tool_use_id), ...pending]);
  return new Set(blocks.map((block) => block.id).filter((id) => id && answered.has(id)));
}

/** A string wherever the protocol allows one in place of blocks, and no optional field. */
export function simplify({ role, content }: Message): JsonObject {
  const blocks = content.map((block) =>
    block.type === "tool_result" ? { ...without(block, "is_error"), content: asText(asObjects(block.content)) } : block,
  );
  return { role, content: asText(blocks) };
}

function asText(blocks: JsonObject[]): string | JsonObject[] {
  return blocks.every(({ type }) => type === "text") ? blocks.map(({ text }) => text).join("\n") : blocks;
}
