import { findWrittenCall } from "../guards/text/find-written-call";
import type { Middleware } from "../model/ask";
import { CHARACTERS_PER_TOKEN, estimateTokens } from "../model/estimate-tokens";
import { IGNORE_NOTES } from "../model/notes";
import { NO_USAGE } from "../model/usage";
import { answerWith } from "./answer-with";
import type { ReadCallSigns } from "./follow-up";
import type { Recovery } from "./recovery";

/**
 * Some hosts file a model's whole reply under reasoning. When asking again has not helped and there is no other model,
 * that reasoning serves the user better than an error, unless it holds a call that never ran.
 */
export function answerFromReasoning(readSigns: ReadCallSigns, recovery: Recovery): Middleware {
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
    const signs = readSigns(prompt.profile, recovery.note);
    if (!text || !signs || findWrittenCall(text, signs.tools, signs.countQuoted) !== undefined) return outcome;
    recovery.note({ kind: "repair", message: "The model answered only in its reasoning, so that is the answer." });
    const inputTokens = estimateTokens(prompt.read(prompt, IGNORE_NOTES));
    const usage = { ...NO_USAGE, inputTokens, outputTokens: Math.ceil(text.length / CHARACTERS_PER_TOKEN) };
    return answerWith(text, usage, reply);
  };
}
