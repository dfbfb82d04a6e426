import type { JsonObject } from "../../json/values";
import type { Conversation, FunctionTool, OutputFormat } from "../../model/conversation";
import type { Effort, Profile } from "../../model/profile";
import type { WireRequest } from "../wire";
import { encodeMessages } from "./encode-messages";
import { encodeTool } from "./encode-tool";

export function encodeRequest(conversation: Conversation, profile: Profile): WireRequest {
  const tools = offeredTools(conversation);
  const body: JsonObject = {
    model: profile.model,
    messages: encodeMessages(conversation, profile),
    stream: true,
    tools: tools.length > 0 ? tools.map(encodeTool) : undefined,
    think: conversation.effort && encodeEffort(conversation.effort, profile),
    format: conversation.format && encodeFormat(conversation.format, tools),
    // A prompt is read whole or refused, and a long reply does not push its start out.
    truncate: false,
    shift: false,
    // The cache goes when the model is unloaded. Unasked, that is left to the server's own setting.
    keep_alive: profile.cache_ttl === "1h" ? "1h" : undefined,
    options: {
      // Any other number would make the server load the model again.
      num_ctx: profile.context_window,
      num_predict: conversation.maxOutputTokens,
      temperature: conversation.temperature,
      top_p: conversation.topP,
    },
  };
  return { path: "/api/chat", headers: {}, body };
}

/** The protocol has no tool choice, so the model is shown only what it may call. */
function offeredTools({ tools, toolChoice }: Conversation): FunctionTool[] {
  if (toolChoice === "none") return [];
  return typeof toolChoice === "object" ? tools.filter(({ name }) => name === toolChoice.name) : tools;
}

/** Most models take only on and off, and a few take only a level. */
function encodeEffort(effort: Effort, { efforts, reasoning_control }: Profile): boolean | Effort | undefined {
  if (reasoning_control === "none") return undefined;
  if (effort === "none") return false;
  const hasLevels = efforts.filter((each) => each !== "none").length > 1;
  return hasLevels ? effort : true;
}

/** A format binds the whole reply, and leaves no way to write a call. Bare JSON is checked here, so it can go unsaid. */
function encodeFormat(format: OutputFormat, tools: readonly FunctionTool[]): JsonObject | "json" | undefined {
  if (format.type === "schema") return format.schema;
  return tools.length > 0 ? undefined : "json";
}
