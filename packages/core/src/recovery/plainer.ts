import type { Failed, Middleware, Outcome } from "../model/ask";
import type { Failure } from "../model/failure";
import { describeCures, recall, remember } from "./cure";
import { CureSearch } from "./cure-search";
import { affordableCap, leavesNoRoom } from "./known-refusals";
import { canAskAgain, type Preview, type Recovery } from "./recovery";

/** For one request at one model, the first included. */
const MOST_FORMS = 8;

/** Asks in plainer forms when a host refuses a request, whether or not it says why, and remembers what worked. */
export function plainer(recovery: Recovery, preview: Preview): Middleware {
  return (next) => async (given, reply) => {
    const due = given.isErrand ? [] : recovery.memory.takeDue(given.profile, given.thread, recovery.now());
    if (due.length > 0) {
      const test = await next(recall(given, recovery, due), reply);
      if (!test.failure) recovery.memory.forget(given.profile, given.thread, due);
      if (!test.failure || !canAskAgain(test, recovery)) return test;
    }
    const search = new CureSearch(recall(given, recovery), preview, recovery.shrinkImage !== undefined);
    let firstRefusal: Failure | undefined;
    for (let forms = 1; ; forms++) {
      const outcome: Outcome = await next(search.prompt, reply);
      if (!outcome.failure || outcome.hasAnswered) remember(search.cures, given, recovery);
      if (!outcome.failure || outcome.hasAnswered || recovery.isCancelled()) return outcome;
      const { failure } = outcome;
      const attemptsLeft = Math.min(MOST_FORMS - forms, recovery.attemptsLeft());
      const step = advance(search, failure, attemptsLeft);
      if (step === "not a refusal") return outcome;
      firstRefusal ??= failure;
      if (step !== "changed") return giveUp(step, firstRefusal);
      recovery.note({ ...describeCures(search.trial, search.prompt), before: failure.message });
    }
  };
}

function advance(
  search: CureSearch,
  failure: Failure,
  attemptsLeft: number,
): "changed" | "overflow" | "hopeless" | "not a refusal" {
  const { code, detail, facts } = failure;
  if (code === "provider_refused_request")
    return leavesNoRoom(detail) ? "overflow" : search.advance(failure, attemptsLeft);
  if (code === "context_overflow" && facts.status === 413) return search.advanceByImages(attemptsLeft);
  const lesson = code === "out_of_quota" && attemptsLeft > 0 && affordableCap(detail, search.prompt.profile);
  return lesson ? search.addToKept(lesson) : "not a refusal";
}

/** The provider's first words are about the user's request. Later ones are about what we made of it. */
function giveUp(why: "overflow" | "hopeless", firstRefusal: Failure): Failed {
  return { failure: why === "overflow" ? firstRefusal.with({ code: "context_overflow" }) : firstRefusal };
}
