import { asString, type JsonObject } from "../../json/values";
import {
  type AssistantPart,
  type AssistantStep,
  type CallPart,
  type Content,
  type Conversation,
  callsOf,
  imagesOf,
  type OutputFormat,
  type ReasoningPart,
} from "../../model/conversation";
import type { Profile } from "../../model/profile";
import { cacheMark, sendsCacheMarks } from "../cache-marks";
import { movedImages, resultText } from "../result-images";
import type { WireRequest } from "../wire";
import { respell } from "./respell";

/** Only what every gateway knows: functions, messages, calls, outputs and reasoning. */
export function encodeRequest(conversation: Conversation, profile: Profile): WireRequest {
  const input = conversation.steps.flatMap((step) => {
    if (step.role === "assistant") return encodeAssistant(step, profile);
    return [encodeMessage(profile.developer_role ? step.role : "user", step.content)];
  });
  const effort = profile.reasoning_control === "none" ? undefined : conversation.effort;
  const isMarked = sendsCacheMarks(profile);
  const body = {
    model: profile.model,
    instructions: conversation.system || undefined,
    input: input.map((item, at) => respell(item, at, profile.message_form)),
    stream: true,
    store: false,
    include: ["reasoning.encrypted_content"],
    ...encodeTools(conversation, profile),
    reasoning: effort && { effort, summary: effort !== "none" && profile.reasoning_summary ? "auto" : undefined },
    text: conversation.format && { format: encodeFormat(conversation.format) },
    max_output_tokens: conversation.maxOutputTokens,
    temperature: conversation.temperature,
    top_p: conversation.topP,
    prompt_cache_key: conversation.cacheKey,
    // Items take no marks on this wire. A gateway passes this one on, and Claude then caches the whole prompt.
    cache_control: isMarked ? cacheMark(profile) : undefined,
    cache_ttl: isMarked && profile.cache_ttl_field && profile.cache_ttl === "1h" ? "1h" : undefined,
  };
  return { path: "/responses", headers: {}, body };
}

function encodeTools(conversation: Conversation, profile: Profile): JsonObject {
  const { tools, webSearch, toolChoice, parallelCalls } = conversation;
  if (tools.length === 0 && !webSearch) return {};
  const functions = tools.map(({ name, description, schema }) => ({
    type: "function",
    name,
    description,
    parameters: schema,
    strict: profile.strict_field ? false : undefined,
  }));
  return {
    tools: webSearch ? [...functions, { type: "web_search" }] : functions,
    tool_choice: typeof toolChoice === "object" ? { type: "function", ...toolChoice } : toolChoice,
    parallel_tool_calls: parallelCalls,
  };
}

function encodeFormat(format: OutputFormat): JsonObject {
  return format.type === "object" ? { type: "json_object" } : { ...format, type: "json_schema" };
}

function encodeMessage(role: string, content: Content[]): JsonObject {
  return { type: "message", role, content: content.map(encodeContent) };
}

function encodeContent(part: Content): JsonObject {
  if (part.type === "text") return { type: "input_text", text: part.text };
  const detail = part.detail === "low" || part.detail === "high" ? part.detail : "auto";
  return { type: "input_image", image_url: part.url, detail };
}

function encodeAssistant(step: AssistantStep, profile: Profile): JsonObject[] {
  const whole = placeLateBlobs(step.parts);
  // Reasoning must lead to something, and calls must be next to their outputs.
  const said = whole.slice(0, whole.findLastIndex((part) => part.type !== "reasoning") + 1);
  const calls = callsOf(step);
  const parts: AssistantPart[] = [...said.filter((part) => part.type !== "call"), ...calls];
  const items = parts.flatMap((part) => encodePart(part, profile));
  if (profile.reasoning_required && !(items[0]?.type === "reasoning" && items[0].content)) {
    items.unshift({ type: "reasoning", summary: [], content: [{ type: "reasoning_text", text: "." }] });
  }
  const images = profile.images_in_results ? [] : movedImages(calls);
  const outputs = calls.map((call) => encodeOutput(call, profile));
  return [...items, ...outputs, ...(images.length > 0 ? [encodeMessage("user", images)] : [])];
}

/** Puts each blob that came after its item back with that item's text, or before what it led to if it had none. */
function placeLateBlobs(given: readonly AssistantPart[]): AssistantPart[] {
  const parts: AssistantPart[] = [];
  for (const part of given) {
    if (part.type !== "reasoning" || !part.state?.lateFor) {
      parts.push(part);
      continue;
    }
    const at = parts.findIndex((each) => each.type === "reasoning" && each.text && !each.state?.encrypted);
    const owner = part.state.lateFor === "text" ? parts[at] : undefined;
    if (owner?.type === "reasoning") {
      parts[at] = { ...owner, state: { ...owner.state, encrypted: part.state.encrypted } };
    } else {
      parts.splice(parts.findLastIndex((each) => each.type === "reasoning") + 1, 0, part);
    }
  }
  return parts;
}

function encodePart(part: AssistantPart, profile: Profile): JsonObject[] {
  switch (part.type) {
    case "reasoning":
      return profile.reasoning_replay === "none" ? [] : encodeReasoning(part);
    case "text": {
      const content = [{ type: "output_text", text: part.text }];
      return [{ type: "message", role: "assistant", content, phase: profile.developer_role ? part.phase : undefined }];
    }
    case "call":
      return [{ type: "function_call", call_id: part.id, name: part.name, arguments: part.arguments }];
  }
}

/** As it came, less its id, which a stateless host cannot look up. */
function encodeReasoning({ text, state }: ReasoningPart): JsonObject[] {
  const isSummary = state?.form === "summary";
  const raw = isSummary ? asString(state.content) : text;
  const blob = asString(state?.encrypted) || undefined;
  if (!text && !blob) return [];
  const summary = isSummary && text ? [{ type: "summary_text", text }] : [];
  const content = raw ? [{ type: "reasoning_text", text: raw }] : undefined;
  return [{ type: "reasoning", summary, content, encrypted_content: blob }];
}

function encodeOutput(call: CallPart, profile: Profile): JsonObject {
  const hasImages = profile.images_in_results && imagesOf(call.result).length > 0;
  const output = hasImages ? call.result.map(encodeContent) : resultText(call);
  return { type: "function_call_output", call_id: call.id, output };
}
