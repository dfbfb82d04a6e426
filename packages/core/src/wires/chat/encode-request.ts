import type { JsonObject } from "../../json/values";
import type { Conversation, FunctionTool, OutputFormat } from "../../model/conversation";
import type { Effort, Profile } from "../../model/profile";
import { toolsLoadedBySearch } from "../found-tools";
import { THINKING_BUDGETS } from "../thinking-budget";
import type { WireRequest } from "../wire";
import { encodeMessages, encodeTool } from "./encode-messages";

export function encodeRequest(conversation: Conversation, profile: Profile): WireRequest {
  const loaded = profile.tool_messages ? toolsLoadedBySearch(conversation) : undefined;
  const deferred = conversation.tools.filter(({ name }) => loaded?.has(name));
  const listed = conversation.tools.filter(({ name }) => !loaded?.has(name));
  const body: JsonObject = {
    model: profile.model,
    messages: encodeMessages(conversation, profile, deferred),
    stream: true,
    stream_options: { include_usage: true },
    ...encodeTools(listed, conversation),
    ...(conversation.effort && encodeEffort(conversation.effort, profile)),
    response_format: conversation.format && encodeFormat(conversation.format),
    temperature: conversation.temperature,
    top_p: conversation.topP,
    prompt_cache_key: conversation.cacheKey,
    prompt_cache_options:
      profile.cache_options && profile.cache_ttl === "1h" ? { mode: "implicit", ttl: "1h" } : undefined,
    tool_stream: profile.tool_stream || undefined,
  };
  const capField = profile.max_tokens_field === "none" ? "max_tokens" : profile.max_tokens_field;
  body[capField] = conversation.maxOutputTokens;
  return { path: "/chat/completions", headers: {}, body };
}

function encodeTools(tools: FunctionTool[], { toolChoice, parallelCalls }: Conversation): JsonObject {
  if (tools.length === 0) return {};
  return {
    tools: tools.map(encodeTool),
    tool_choice: typeof toolChoice === "object" ? { type: "function", function: toolChoice } : toolChoice,
    parallel_tool_calls: parallelCalls,
  };
}

function encodeEffort(effort: Effort, profile: Profile): JsonObject {
  const isOn = effort !== "none";
  const type = isOn ? "enabled" : "disabled";
  // A model that offers only on and off has no level to send.
  const hasLevels = profile.efforts.filter((each) => each !== "none").length > 1;
  const level = isOn && hasLevels ? effort : undefined;
  switch (profile.reasoning_control) {
    case "effort":
      return { reasoning_effort: effort };
    case "thinking":
      return { thinking: { type }, reasoning_effort: level };
    case "thinking_preserved":
      return { thinking: { type, clear_thinking: false }, reasoning_effort: level };
    case "thinking_kept":
      return { thinking: { type, keep: isOn ? "all" : undefined }, reasoning_effort: level };
    case "enable_thinking":
      return { enable_thinking: isOn, ...(level && encodeDepth(level, profile)) };
    case "object":
      return { reasoning: { effort } };
    case "enabled":
      return { reasoning: { enabled: isOn }, reasoning_effort: profile.areEffortsGuessed ? undefined : level };
    case "template":
      return { chat_template_kwargs: { enable_thinking: isOn, thinking: isOn, reasoning_effort: level } };
    case "none":
      return {};
  }
}

/** A host with a switch may know no levels, so guessed ones are not sent. */
function encodeDepth(level: Effort, { thinking, areEffortsGuessed }: Profile): JsonObject {
  if (areEffortsGuessed || thinking === "none") return {};
  return thinking === "budget" ? { thinking_budget: THINKING_BUDGETS[level] } : { reasoning_effort: level };
}

function encodeFormat(format: OutputFormat): JsonObject {
  if (format.type === "object") return { type: "json_object" };
  return { type: "json_schema", json_schema: { name: format.name, schema: format.schema, strict: format.strict } };
}
