import { asArray, asObjects, asString, type JsonObject } from "../../json/values";
import {
  type AssistantStep,
  type Content,
  type Conversation,
  callsOf,
  type FunctionTool,
  imagesOf,
  textOf,
} from "../../model/conversation";
import type { Profile } from "../../model/profile";
import { cachedReplies, cacheMark, sendsCacheMarks } from "../cache-marks";
import { movedImages, resultText } from "../result-images";

/** What stands beside calls that came with no text. Each of these is refused by some host. */
const EMPTY_CONTENT = { usual: "", spec: undefined, simple: "(Tool call.)" };

export function encodeTool({ name, description, schema }: FunctionTool): JsonObject {
  return { type: "function", function: { name, description, parameters: schema } };
}

/** Each of the `deferred` tools is declared after the first search that found it. */
export function encodeMessages(
  conversation: Conversation,
  profile: Profile,
  deferred: readonly FunctionTool[],
): JsonObject[] {
  const undeclared = new Set(deferred);
  /** For each step, the message before it. */
  const preceding: (JsonObject | undefined)[] = [];
  const messages: JsonObject[] = conversation.system ? [{ role: "system", content: conversation.system }] : [];
  const addUser = (content: Content[]): void => {
    if (profile.assistant_after_tool && messages.at(-1)?.role === "tool") {
      messages.push({ role: "assistant", content: "Noted." });
    }
    // Many chat templates take one system message, so later notices go as the user's.
    messages.push({ role: "user", content: encodeContent(content) });
  };
  for (const step of conversation.steps) {
    preceding.push(messages.at(-1));
    if (step.role !== "assistant") {
      addUser(step.content);
      continue;
    }
    const calls = callsOf(step);
    messages.push(encodeAssistant(step, profile));
    for (const call of calls) {
      const name = profile.message_form === "spec" ? call.name : undefined;
      messages.push({ role: "tool", tool_call_id: call.id, name, content: resultText(call) });
    }
    if (undeclared.size > 0) {
      const found = [...undeclared].filter(({ name }) => calls.some((call) => call.found.includes(name)));
      for (const tool of found) undeclared.delete(tool);
      if (found.length > 0) messages.push({ role: "system", tools: found.map(encodeTool) });
    }
    const images = movedImages(calls);
    if (images.length > 0) addUser(images);
  }
  if (sendsCacheMarks(profile)) {
    const earlier = cachedReplies(conversation.steps).map((reply) => preceding[reply]);
    markForCache([messages[0], ...earlier, messages.at(-1)], cacheMark(profile));
  }
  return messages;
}

/** Plain strings wherever possible: some models imitate a list of parts in their answers. */
function encodeContent(content: Content[]): string | JsonObject[] {
  if (imagesOf(content).length === 0) return textOf(content);
  return content.map((part) => (part.type === "text" ? part : { type: "image_url", image_url: { url: part.url } }));
}

/** One message for text, reasoning and calls. Split up, it teaches the model to stop after announcing its work. */
function encodeAssistant(step: AssistantStep, profile: Profile): JsonObject {
  const text = textOf(step.parts, "\n\n");
  const calls = callsOf(step).map((call) => ({
    id: call.id,
    type: "function",
    function: { name: call.name, arguments: call.arguments },
    extra_content: call.state,
  }));
  const message = {
    role: "assistant",
    content: text || EMPTY_CONTENT[profile.message_form],
    tool_calls: calls.length > 0 ? calls : undefined,
  };
  return profile.reasoning_replay === "none" ? message : { ...message, ...encodeReasoning(step, text, profile) };
}

function encodeReasoning(step: AssistantStep, text: string, profile: Profile): JsonObject {
  const parts = step.parts.filter((part) => part.type === "reasoning");
  if (parts.length === 0 && !profile.reasoning_required) return {};
  const reasoning = parts.map((part) => part.text).join("");
  const details = parts.flatMap((part) => asArray(part.state?.details));
  if (details.length > 0) return { reasoning_details: details };
  const blocks = parts.flatMap((part) => asArray(part.state?.thinking_blocks));
  if (blocks.length > 0) {
    return { thinking_blocks: blocks, reasoning_content: profile.reasoning_required ? reasoning : undefined };
  }
  const origin = parts.find((part) => part.state)?.state;
  const isAsReceived = profile.reasoning_replay === "as_received";
  if (isAsReceived && reasoning && !profile.reasoning_required) {
    const tag = asString(origin?.tag);
    if (tag) return { content: `<${tag}>${reasoning}</${tag}>\n\n${text}` };
    if (origin?.field === "content") {
      const thinking = { type: "thinking", thinking: [{ type: "text", text: reasoning }] };
      return { content: text ? [thinking, { type: "text", text }] : [thinking] };
    }
    if (origin?.field === "reasoning") return { reasoning };
  }
  if (!reasoning && !profile.reasoning_required) return {};
  return { [isAsReceived ? "reasoning_content" : profile.reasoning_replay]: reasoning };
}

/** Claude behind a Chat endpoint caches only up to a mark. */
function markForCache(messages: (JsonObject | undefined)[], cache_control: JsonObject): void {
  for (const message of new Set(messages)) {
    if (!message?.content) continue;
    const parts = typeof message.content === "string" ? [{ type: "text", text: message.content }] : message.content;
    message.content = asObjects(parts).map((part, at, all) =>
      at === all.length - 1 ? { ...part, cache_control } : part,
    );
  }
}
