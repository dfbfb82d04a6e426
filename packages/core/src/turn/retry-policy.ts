import { ERRORS } from "./error-catalogue";
import type { Fault } from "./failure";

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 60_000;
/** With another model at hand, an outage is not worth a long wait. A rate limit is, because the cache is warm here. */
const LONGEST_WAIT_BEFORE_FALLBACK_MS = 5000;

/** How long to wait before asking the same model again, or nothing to stop asking it. */
export function waitBeforeRetry(fault: Fault, failures: number, hasFallback: boolean): number | undefined {
  const { attempts = 1, fallsBack } = ERRORS[fault.code];
  const isHurried = hasFallback && fallsBack && fault.code !== "rate_limited";
  if (fault.isFinal || failures >= (isHurried ? Math.min(attempts, 2) : attempts)) return undefined;
  // Only the provider's own troubles get better with time.
  const wait = fallsBack ? (fault.retryAfterMs ?? FIRST_WAIT_MS * 2 ** (failures - 1)) : 0;
  return wait > (isHurried ? LONGEST_WAIT_BEFORE_FALLBACK_MS : LONGEST_WAIT_MS) ? undefined : wait;
}

/**
 * Whether Codex should act on a failure, and not just show it. What was retried here is final, or the two layers of
 * retries would multiply. What came after output could not be retried here, and Codex continues from what it kept.
 */
export function leavesToCodex(fault: Fault, hasAnswered: boolean, hasFallback: boolean): boolean {
  const { attempts = 1, fallsBack = false, codexCode } = ERRORS[fault.code];
  if (codexCode) return (fault.retryAfterMs ?? 0) <= LONGEST_WAIT_MS;
  return hasAnswered && !fault.isFinal && (attempts > 1 || (fallsBack && hasFallback));
}
