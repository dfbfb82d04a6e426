import { findWrittenCall } from "../guards/text/find-written-call";
import type { Middleware } from "../model/ask";
import { Blocks } from "../model/blocks";
import { CHARACTERS_PER_TOKEN, estimateTokens } from "../model/estimate-tokens";
import { IGNORE_NOTES } from "../model/notes";
import { NO_USAGE } from "../model/usage";
import type { ReadToolSigns } from "./follow-up";
import type { Recovery } from "./recovery";

/**
 * Some hosts file a model's whole reply under reasoning. When asking again has not helped and there is no other model,
 * that reasoning serves the user better than an error, unless it holds a call that never ran.
 */
export function answerFromReasoning(readSigns: ReadToolSigns, recovery: Recovery): Middleware {
  return (next) => async (prompt, reply) => {
    let reasoning = "";
    let isReasoning = false;
    const outcome = await next(prompt, {
      push(event) {
        if (event.type === "reply-start") reasoning = "";
        if (event.type === "block-start") isReasoning = event.kind === "reasoning";
        if (event.type === "block-delta" && isReasoning) reasoning += event.text;
        reply.push(event);
      },
      end: () => reply.end(),
    });
    if (outcome.failure?.code !== "empty_reply" || prompt.route?.hasFallback || recovery.isCancelled()) return outcome;
    const text = reasoning.trim();
    const tools = readSigns(prompt.profile, recovery.note);
    if (!text || !tools || findWrittenCall(text, tools) !== undefined) return outcome;
    recovery.note({ kind: "repair", message: "The model answered only in its reasoning, so that is the answer." });
    const blocks = new Blocks(reply);
    blocks.text(text);
    blocks.end();
    const inputTokens = estimateTokens(prompt.read(prompt, IGNORE_NOTES));
    const usage = { ...NO_USAGE, inputTokens, outputTokens: Math.ceil(text.length / CHARACTERS_PER_TOKEN) };
    reply.push({ type: "finish", reason: "stop", usage });
    reply.end();
    return { reason: "stop", usage };
  };
}
