import type { Middleware, Prompt } from "../model/ask";
import { ERRORS } from "../model/error-catalogue";
import type { Failure } from "../model/failure";
import { canAskAgain, type Recovery } from "./recovery";

const FIRST_WAIT_MS = 400;
const LONGEST_BACK_OFF_MS = 8000;
export const LONGEST_WAIT_MS = 60_000;
/** With another model at hand, an outage is not worth a long wait. A rate limit is, because the cache is warm here. */
const LONGEST_WAIT_BEFORE_FALLBACK_MS = 5000;
const ATTEMPTS_BEFORE_FALLBACK = 2;
const ATTEMPTS_IN_A_ROUTE = 4;

/** Sends the same request again, after a wait, while the provider's trouble may pass. */
export function retry(recovery: Recovery): Middleware {
  return (next) => async (prompt, reply) => {
    for (let attempts = 1; ; attempts++) {
      const outcome = await next(prompt, reply);
      if (!outcome.failure) return outcome;
      // Even if it is too late for this request, the next one must not get the refused key.
      const hasNewKey = recovery.renewKey?.(outcome.failure);
      if (!canAskAgain(outcome, recovery)) return outcome;
      if (hasNewKey) continue;
      const waitMs = waitBeforeRetry(outcome.failure, attempts, prompt.route);
      if (waitMs === undefined) return outcome;
      const message = `Set a wait of at least ${Math.round(waitMs)} ms before asking again.`;
      recovery.note({ kind: "retry", message, before: outcome.failure.message });
      if (waitMs > 0) await recovery.sleep(waitMs);
      if (recovery.isCancelled()) return outcome;
    }
  };
}

/** How long to wait before the next attempt, or nothing if there is to be none. */
function waitBeforeRetry({ code, facts }: Failure, attempts: number, route: Prompt["route"]): number | undefined {
  const { attempts: mostAttempts = 1, isPassing, longestBackOffMs = LONGEST_BACK_OFF_MS } = ERRORS[code];
  if (!isPassing || facts.isFinal || attempts >= mostAttempts) return undefined;
  const isHurried = route?.hasFallback === true && code !== "rate_limited";
  // After a 500 it is the third attempt that differs.
  const beforeFallback = ATTEMPTS_BEFORE_FALLBACK + (facts.status === 500 ? 1 : 0);
  if (route && attempts >= (isHurried ? beforeFallback : ATTEMPTS_IN_A_ROUTE)) return undefined;
  const wait = facts.retryAfterMs ?? Math.min(FIRST_WAIT_MS * 2 ** (attempts - 1), longestBackOffMs);
  return wait > (isHurried ? LONGEST_WAIT_BEFORE_FALLBACK_MS : LONGEST_WAIT_MS) ? undefined : wait;
}
