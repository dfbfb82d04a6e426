import { type Middleware, revise } from "../model/ask";
import { ERRORS, type ErrorCode } from "../model/error-catalogue";
import { canAskAgain, type Recovery } from "./recovery";

/** What the model is told about its last reply. */
const NUDGES: Partial<Record<ErrorCode, string>> = {
  no_summary:
    "Your last reply was not a whole summary, and no tool can be called now. Write the summary in plain text: the goal, what was done and found, and what is left. All that it leaves out is lost, but keep it short enough to finish.",
  out_of_output:
    "Your last reply hit the output limit and was lost. Think less, and split large content over several calls.",
  off_schema: "Answer with JSON that matches the schema, and nothing else.",
  empty_reply:
    "Your last reply had no answer and no tool call. Reasoning is not shown, and a call inside it does not run. Give your answer now, or make the call, outside your reasoning.",
  malformed_call:
    "The tool call in your last reply could not be read, so nothing ran. Call a declared tool, with valid JSON as its arguments. If you have no tools, answer in plain text.",
  endless_reply: "Your last reply kept repeating itself and was lost. Think less, and take the next step now.",
};

/** A model that is sent the same bytes tends to make the same mistake, so no two nudges are alike. */
function nudgeFor(code: ErrorCode, failures: number): string | undefined {
  const nudge = NUDGES[code];
  return nudge && failures > 1 ? `That has now failed ${failures} times, so keep it simple. ${nudge}` : nudge;
}

/** Asks a model again, at once, when its reply could not be used. */
export function askAgain(recovery: Recovery): Middleware {
  return (next) => async (first, reply) => {
    let prompt = first;
    for (let attempts = 1; ; attempts++) {
      const outcome = await next(prompt, reply);
      if (!outcome.failure || !canAskAgain(outcome, recovery)) return outcome;
      const { code, facts, message } = outcome.failure;
      const { attempts: mostAttempts = 1, isPassing } = ERRORS[code];
      if (isPassing || facts.isFinal || attempts >= mostAttempts) return outcome;
      const nudge = nudgeFor(code, attempts) ?? prompt.revisions.nudge;
      prompt = revise(prompt, { nudge, dropsTools: prompt.isSummary });
      recovery.note({ kind: "retry", message: "Asked the model again.", before: message });
    }
  };
}
