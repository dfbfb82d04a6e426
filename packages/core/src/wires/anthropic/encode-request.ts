import { asArray, type JsonObject } from "../../json/values";
import type { Conversation } from "../../model/conversation";
import type { Effort, Profile } from "../../model/profile";
import { cachedReplies, cacheMark, sendsCacheMarks } from "../cache-marks";
import { toolsLoadedBySearch } from "../found-tools";
import { THINKING_BUDGETS } from "../thinking-budget";
import type { WireRequest } from "../wire";
import { EFFORT_BETA, encodeEffort, findEffortChanges, withEffortMessages } from "./effort-messages";
import { type EncodedHistory, encodeMessages, type Message, simplify } from "./encode-messages";

/** The field is required. A host with a lower limit names it in its refusal. */
export const USUAL_MAX_TOKENS = 32_000;
export const VERSION_HEADER = { "anthropic-version": "2023-06-01" };
const RAW_PREDICT_VERSION = "vertex-2023-10-16";
const SMALLEST_BUDGET = 1024;
/** Each new budget voids the cache, so one that no longer fits a filling window steps down, and does not slide. */
const REDUCED_BUDGETS = [8192, 3072];
const BINDING_BETA = "thinking-binding-controls-2026-08-01";

export function encodeRequest(conversation: Conversation, profile: Profile): WireRequest {
  const deferred = profile.deferred_tools ? toolsLoadedBySearch(conversation) : new Set<string>();
  const history = encodeMessages(conversation, deferred);
  const { messages } = history;
  const system: JsonObject[] = /\S/.test(conversation.system) ? [{ type: "text", text: conversation.system }] : [];
  const isSimple = profile.message_form === "simple";
  if (sendsCacheMarks(profile)) markForCache(system, history, conversation, profile);
  const maxTokens = conversation.maxOutputTokens ?? USUAL_MAX_TOKENS;
  const thinking = encodeThinking(conversation, profile, maxTokens, messages);
  const effort = thinking?.type === "adaptive" ? conversation.effort : undefined;
  const { opening = effort, changes } =
    (effort && profile.effort_messages && findEffortChanges(conversation.steps, history, effort, profile.efforts)) ||
    {};
  const spelt = isSimple ? messages.map(simplify) : messages;
  const format =
    conversation.format?.type === "schema" ? { type: "json_schema", schema: conversation.format.schema } : undefined;
  const body = {
    ...(profile.raw_predict ? { anthropic_version: RAW_PREDICT_VERSION } : { model: profile.model }),
    max_tokens: maxTokens,
    stream: true,
    ...encodeTools(conversation, deferred, profile.eager_tool_input && !isSimple),
    system: (isSimple ? system[0]?.text : system.length > 0 && system) || undefined,
    messages: changes?.size ? withEffortMessages(spelt, changes) : spelt,
    thinking,
    temperature: conversation.temperature,
    top_p: conversation.topP,
    output_config: opening || format ? { ...(opening && encodeEffort(opening)), format } : undefined,
  };
  const headers: Record<string, string> = profile.raw_predict ? {} : { ...VERSION_HEADER };
  const betas = [thinking?.block_binding && BINDING_BETA, changes?.size && EFFORT_BETA].filter(Boolean);
  if (betas.length > 0) headers["anthropic-beta"] = betas.join(",");
  return { path: profile.raw_predict ? rawPredictPath(profile.model) : "/v1/messages", headers, body };
}

/** An `@` sets a model's version apart from its name. */
function rawPredictPath(model: string): string {
  return `/models/${encodeURIComponent(model).replaceAll("%40", "@")}:streamRawPredict`;
}

function encodeTools(conversation: Conversation, deferred: ReadonlySet<string>, isEager: boolean): JsonObject {
  const { toolChoice, parallelCalls } = conversation;
  const own = conversation.tools.map(({ name, description, schema }) => ({
    name,
    description,
    input_schema: schema,
    eager_input_streaming: isEager || undefined,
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
  const budget = effort ? fitBudget(effort, cap, profile) : 0;
  return budget >= SMALLEST_BUDGET && canThink(messages) ? { type: "enabled", budget_tokens: budget } : undefined;
}

function fitBudget(effort: Effort, cap: number, { max_output_tokens }: Profile): number {
  const full = Math.min(THINKING_BUDGETS[effort], (max_output_tokens || USUAL_MAX_TOKENS) - SMALLEST_BUDGET);
  const room = cap - SMALLEST_BUDGET;
  return [full, ...REDUCED_BUDGETS].find((budget) => budget <= room) ?? room;
}

/** With a budget, thinking cannot start in the middle of a turn that another model began. */
function canThink(messages: Message[]): boolean {
  const start = messages.findLastIndex(({ role, content }) => role === "user" && content[0]?.type !== "tool_result");
  const opening = messages[start + 1]?.content[0];
  return !opening || opening.type === "thinking" || opening.type === "redacted_thinking";
}

function markForCache(system: JsonObject[], history: EncodedHistory, { steps }: Conversation, profile: Profile): void {
  const { messages, places } = history;
  const earlier = cachedReplies(steps).map((reply) =>
    messages.findLast(({ role }, at) => role === "user" && at < (places[reply] ?? 0)),
  );
  for (const blocks of [system, ...earlier.map((message) => message?.content), messages.at(-1)?.content]) {
    if (blocks?.length) blocks.push({ ...blocks.pop(), cache_control: cacheMark(profile) });
  }
}

/** The request that lets the model go on after `pause_turn`. */
export function appendAssistant(body: JsonObject, content: JsonObject[]): JsonObject {
  return { ...body, messages: [...asArray(body.messages), { role: "assistant", content }] };
}
