import { asArray, type JsonObject } from "../../json/values";
import { type Conversation, callsOf } from "../../model/conversation";
import type { Profile } from "../../model/profile";
import { THINKING_BUDGETS } from "../thinking-budget";
import type { WireRequest } from "../wire";
import { encodeMessages, type Message, simplify } from "./encode-messages";

/** The field is required. A host with a lower limit names it in its refusal. */
export const USUAL_MAX_TOKENS = 32_000;
export const VERSION_HEADER = { "anthropic-version": "2023-06-01" };
const RAW_PREDICT_VERSION = "vertex-2023-10-16";
const SMALLEST_BUDGET = 1024;
const CACHE_MARK = { type: "ephemeral" };

export function encodeRequest(conversation: Conversation, profile: Profile): WireRequest {
  const deferred = deferredTools(conversation, profile);
  const messages = encodeMessages(conversation, deferred);
  const system: JsonObject[] = /\S/.test(conversation.system) ? [{ type: "text", text: conversation.system }] : [];
  const isSimple = profile.message_form === "simple";
  if (profile.cache_marks !== "never" && !isSimple) markForCache(system, messages);
  const maxTokens = conversation.maxOutputTokens ?? USUAL_MAX_TOKENS;
  const thinking = encodeThinking(conversation, profile, maxTokens, messages);
  const effort = thinking?.type === "adaptive" ? conversation.effort?.replace("minimal", "low") : undefined;
  const format =
    conversation.format?.type === "schema" ? { type: "json_schema", schema: conversation.format.schema } : undefined;
  const body = {
    ...(profile.raw_predict ? { anthropic_version: RAW_PREDICT_VERSION } : { model: profile.model }),
    max_tokens: maxTokens,
    stream: true,
    ...encodeTools(conversation, deferred),
    system: (isSimple ? system[0]?.text : system.length > 0 && system) || undefined,
    messages: isSimple ? messages.map(simplify) : messages,
    thinking,
    temperature: conversation.temperature,
    top_p: conversation.topP,
    output_config: effort || format ? { effort, format } : undefined,
  };
  const headers: Record<string, string> = profile.raw_predict ? {} : { ...VERSION_HEADER };
  if (thinking?.block_binding) headers["anthropic-beta"] = "thinking-binding-controls-2026-08-01";
  return { path: profile.raw_predict ? rawPredictPath(profile.model) : "/v1/messages", headers, body };
}

/** An `@` sets a model's version apart from its name. */
function rawPredictPath(model: string): string {
  return `/models/${encodeURIComponent(model).replaceAll("%40", "@")}:streamRawPredict`;
}

/** Tools that are loaded by a reference in a search result. That leaves the cached and signed prefix as it was. */
function deferredTools({ tools, steps }: Conversation, profile: Profile): ReadonlySet<string> {
  if (!profile.deferred_tools || tools.every((tool) => tool.isFound)) return new Set();
  const calls = steps.flatMap((step) => (step.role === "assistant" ? callsOf(step) : []));
  const referenced = new Set(calls.flatMap((call) => call.found));
  return new Set(tools.filter((tool) => tool.isFound && referenced.has(tool.name)).map((tool) => tool.name));
}

function encodeTools(conversation: Conversation, deferred: ReadonlySet<string>): JsonObject {
  const { toolChoice, parallelCalls } = conversation;
  const own = conversation.tools.map(({ name, description, schema }) => ({
    name,
    description,
    input_schema: schema,
    defer_loading: deferred.has(name) || undefined,
  }));
  const hasSearch = conversation.webSearch && !own.some((tool) => tool.name === "web_search");
  // The hosted tool goes first, so that found tools only ever add to the end of the list.
  const tools = hasSearch ? [{ type: "web_search_20250305", name: "web_search" }, ...own] : own;
  if (tools.length === 0) return {};
  if (toolChoice === "none") return { tools, tool_choice: { type: "none" } };
  if (toolChoice === undefined && parallelCalls !== false) return { tools };
  const choice =
    typeof toolChoice === "object"
      ? { type: "tool", ...toolChoice }
      : { type: toolChoice === "required" ? "any" : "auto" };
  return { tools, tool_choice: { ...choice, disable_parallel_tool_use: parallelCalls === false || undefined } };
}

function encodeThinking(
  conversation: Conversation,
  profile: Profile,
  cap: number,
  messages: Message[],
): JsonObject | undefined {
  const { effort } = conversation;
  if (profile.thinking === "none") return undefined;
  // Thinking rules out sampling settings, so it is not switched on unasked beside them.
  if (!effort && (conversation.temperature ?? conversation.topP) !== undefined) return undefined;
  if (effort === "none") return { type: "disabled" };
  if (profile.thinking === "adaptive") {
    const binding = profile.drop_stale_thinking ? { prefix_mismatch_behavior: "drop_block" } : undefined;
    return { type: "adaptive", display: "summarized", block_binding: binding };
  }
  const budget = Math.min(effort ? THINKING_BUDGETS[effort] : 0, cap - SMALLEST_BUDGET);
  return budget >= SMALLEST_BUDGET && canThink(messages) ? { type: "enabled", budget_tokens: budget } : undefined;
}

/** With a budget, thinking cannot start in the middle of a turn that another model began. */
function canThink(messages: Message[]): boolean {
  const start = messages.findLastIndex(({ role, content }) => role === "user" && content[0]?.type !== "tool_result");
  const opening = messages[start + 1]?.content[0];
  return !opening || opening.type === "thinking" || opening.type === "redacted_thinking";
}

/** A mark looks back only 20 blocks, so the end of the previous request gets one too. */
function markForCache(system: JsonObject[], messages: Message[]): void {
  const previous = messages[messages.findLastIndex((message) => message.role === "assistant") - 1];
  for (const blocks of [system, previous?.content, messages.at(-1)?.content]) {
    if (blocks?.length) blocks.push({ ...blocks.pop(), cache_control: CACHE_MARK });
  }
}

/** The request that lets the model go on after `pause_turn`. */
export function appendAssistant(body: JsonObject, content: JsonObject[]): JsonObject {
  return { ...body, messages: [...asArray(body.messages), { role: "assistant", content }] };
}
