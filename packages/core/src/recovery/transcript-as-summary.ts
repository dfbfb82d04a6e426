import type { Middleware } from "../model/ask";
import type { ErrorCode } from "../model/error-catalogue";
import type { Profile } from "../model/profile";
import { NO_USAGE } from "../model/usage";
import { answerWith } from "./answer-with";
import type { Recovery } from "./recovery";

/** The model was reached and gave no summary. After any other failure, a later try may still get one. */
const GAVE_NO_SUMMARY: readonly ErrorCode[] = [
  "no_summary",
  "empty_reply",
  "endless_reply",
  "out_of_output",
  "malformed_call",
  "model_refused",
];

/** A full thread cannot go on without a summary, so when no model gives one, a shortened transcript takes its place. */
export function transcriptAsSummary(readTranscript: (profile: Profile) => string, recovery: Recovery): Middleware {
  return (next) => async (prompt, reply) => {
    const outcome = await next(prompt, reply);
    if (!outcome.failure || !prompt.isSummary || outcome.hasAnswered || recovery.isCancelled()) return outcome;
    if (!GAVE_NO_SUMMARY.includes(outcome.failure.code)) return outcome;
    const message = "The model gave no summary, so a shortened transcript takes its place.";
    recovery.note({ kind: "downgrade", message, before: outcome.failure.message });
    reply.push({ type: "reply-start", profile: prompt.profile, followsContinue: false });
    return answerWith(readTranscript(prompt.profile), NO_USAGE, reply);
  };
}
