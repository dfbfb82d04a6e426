import { TRIM_LEVELS } from "../history/trim-results";
import { type Middleware, type Prompt, revise } from "../model/ask";
import type { ErrorCode } from "../model/error-catalogue";
import { canAskAgain, type Preview, type Recovery } from "./recovery";

/**
 * Takes the tools out of a summary request that is refused, and then cuts tool output until it fits. Codex has no other
 * way out of a thread that has overflowed.
 */
export function shortenSummary(recovery: Recovery, preview: Preview): Middleware {
  return (next) => async (first, reply) => {
    let prompt = first;
    for (;;) {
      const outcome = await next(prompt, reply);
      if (!outcome.failure || !prompt.isSummary || !canAskAgain(outcome, recovery)) return outcome;
      const shorter = shorten(prompt, outcome.failure.code, preview);
      if (!shorter) return outcome;
      const change = shorter.revisions.trimLevel > 0 ? "Shortened tool output" : "Left out the tools";
      const message = `${change} so that the thread can be summarised.`;
      recovery.note({ kind: "downgrade", message, before: outcome.failure.message });
      prompt = shorter;
    }
  };
}

/** The first shorter prompt that changes anything. The tools go first, because the summary loses nothing by that. */
function shorten(prompt: Prompt, code: ErrorCode, preview: Preview): Prompt | undefined {
  if (code !== "context_overflow" && code !== "provider_refused_request") return undefined;
  const refused = preview(prompt);
  const lastLevel = code === "context_overflow" ? TRIM_LEVELS.length : 0;
  for (let trimLevel = prompt.revisions.trimLevel; trimLevel <= lastLevel; trimLevel++) {
    const shorter = revise(prompt, { dropsTools: true, trimLevel });
    if (preview(shorter) !== refused) return shorter;
  }
  return undefined;
}
