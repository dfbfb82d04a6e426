import { asObject, asObjects, asString, type JsonObject } from "../../json/values";
import type { TakeNote } from "../../model/notes";
import { defaultEffort, type Profile } from "../../model/profile";
import type { WireRequest } from "../../wires/wire";
import type { RequestSource } from "../read-conversation";
import { withPlainAgentMessages } from "./agent-messages";
import { cleanHistory } from "./clean-history";
import { withoutImageTool } from "./without-image-tool";

// `client_metadata` and `x-codex-turn-metadata` are left out: they hold paths, git remotes and the installation's id.
const FIELDS = `instructions tools tool_choice parallel_tool_calls reasoning include text service_tier prompt_cache_key
  prompt_cache_options max_output_tokens temperature top_p stream_options access_programs`.split(/\s+/);
const HEADERS = `x-openai-internal-codex-responses-lite x-codex-beta-features x-codex-turn-state x-openai-subagent
  x-openai-internal-codex-residency x-codex-guardian x-openai-memgen-request originator version session-id thread-id`.split(
  /\s+/,
);

/** Codex's request for OpenAI itself, which knows the dialect. Only what OpenAI would refuse or miss is changed. */
export function encodePassthrough(source: RequestSource): WireRequest {
  const { request, profile, note } = source;
  const given = FIELDS.filter((field) => field in request.body).map((field) => [field, request.body[field]]);
  const input = cleanHistory(source);
  let body: JsonObject = { model: profile.model, ...Object.fromEntries(given), input, stream: true, store: false };
  const reasoning = asObject(body.reasoning);
  const effort = defaultEffort(profile);
  if (effort && !reasoning.effort) body.reasoning = { ...reasoning, effort };
  if (!Array.isArray(body.tools)) body = liftSearch(body, input, note);
  if (source.services?.pictures === false) body = withoutImageTool(body);
  if (profile.plain_agent_messages) body = withPlainAgentMessages(body);
  const headers = HEADERS.map((name) => [name, asString(request.headers[name])]).filter(([, value]) => value);
  return { path: "/responses", headers: { ...Object.fromEntries(headers), ...routingHint(body, profile) }, body };
}

/** Codex tells ChatGPT's back end the model and tier in a header. Its own names the model as Codex knows it, or a route. */
function routingHint(body: JsonObject, { auth, model, omit_fields }: Profile): Record<string, string> {
  const tier = omit_fields.includes("service_tier") ? "" : asString(body.service_tier);
  const hint = tier ? `model=${model};tier=${tier}` : `model=${model}`;
  return auth === "codex-login" && /^[!-~]+$/.test(hint) ? { "x-codex-routing-hint": hint } : {};
}

/** Inside `additional_tools`, the search tool is not offered to the model, and deferred tools cannot be reached. */
function liftSearch(body: JsonObject, input: JsonObject[], note: TakeNote): JsonObject {
  let search: JsonObject | undefined;
  const rest = input.flatMap((item) => {
    const tools = item.type === "additional_tools" ? asObjects(item.tools) : [];
    const others = tools.filter((tool) => tool.type !== "tool_search");
    if (others.length === tools.length) return [item];
    search = tools.findLast((tool) => tool.type === "tool_search");
    return others.length > 0 ? [{ ...item, tools: others }] : [];
  });
  if (!search) return body;
  note({ kind: "history", topic: "tools", message: "Moved tool_search from additional_tools to tools." });
  return { ...body, input: rest, tools: [search] };
}
