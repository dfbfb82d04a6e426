import type { Failed } from "../model/ask";
import { ERRORS } from "../model/error-catalogue";
import { LONGEST_WAIT_MS } from "./budget";

/** Codex shows this one and stops. It retries any code that it does not know. */
export const SHOW_AND_STOP = "invalid_prompt";

/**
 * The code under which Codex gets a failure. What was retried here is final, or the two layers of retries would
 * multiply. What came after output could not be retried here, so Codex asks again and continues from what it kept.
 */
export function codexErrorCode({ failure, hasAnswered }: Failed, isRoute: boolean, hasRoomLeft: boolean): string {
  const { attempts = 1, fallsBack, isAboutThread, codexCode = "server_error" } = ERRORS[failure.code];
  const { isFinal, retryAfterMs = 0 } = failure.facts;
  if (failure.code === "context_overflow") return codexCode;
  if (!hasAnswered || !hasRoomLeft || isFinal || retryAfterMs > LONGEST_WAIT_MS) return SHOW_AND_STOP;
  const nextModelMayAnswer = isRoute && fallsBack && !isAboutThread;
  return attempts > 1 || nextModelMayAnswer ? codexCode : SHOW_AND_STOP;
}
