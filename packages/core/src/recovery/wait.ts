import { ERRORS } from "../model/error-catalogue";
import { type Failure, isPassing } from "../model/failure";
import { describeCures, type Lesson, profileOf } from "./form";
import { losslessForm } from "./plain-forms";
import { type Attempt, attemptsOn, type Remedy, type RequestView, type Revision, type Situation } from "./remedy";

const FIRST_WAIT_MS = 400;
const LONGEST_BACK_OFF_MS = 8000;

export const newKey: Remedy = (_failure, { last }) => {
  if (!last.outcome.hasNewKey) return undefined;
  const message = "The key or login was refused, so it was renewed.";
  return { kind: "new key", form: last.form, note: { kind: "retry", topic: "key", message } };
};

/** Sends the same request again, after a wait, while the provider's trouble may pass. */
export function wait(failure: Failure, { attempts, last }: Situation): Revision | undefined {
  const { code, facts, message: before } = failure;
  const { longestBackOffMs = LONGEST_BACK_OFF_MS } = ERRORS[code];
  if (!isPassing(failure) || facts.isFinal) return undefined;
  const backOffMs = FIRST_WAIT_MS * 2 ** (passingInARow(attempts) - 1);
  const waitMs = facts.retryAfterMs ?? Math.min(backOffMs, longestBackOffMs);
  const message = `Set a wait of at least ${Math.round(waitMs)} ms before asking again.`;
  return { kind: "wait", form: last.form, waitMs, note: { kind: "retry", topic: "request", message, before } };
}

export function isLoading({ outcome }: Attempt): boolean {
  return outcome.failure.code === "model_loading";
}

/** For how many attempts the last model has had trouble that may pass. The time that it took to load does not count. */
export function passingInARow(attempts: readonly Attempt[]): number {
  const last = attempts.at(-1);
  const isAlike = (each: Attempt): boolean =>
    each.form.model === last?.form.model && isPassing(each.outcome.failure) && isLoading(each) === isLoading(last);
  return attempts.length - 1 - attempts.findLastIndex((each) => !isAlike(each));
}

/**
 * A chat template refuses a conversation with a 500, which looks like an outage. So the first retry is the same
 * request, and later ones are plainer. It may have been an outage all the same, so what works holds for one thread only.
 */
export function plainerAfterServerErrors({ isSummary }: RequestView): Remedy {
  return (failure, situation) => {
    const again = mayBeRefusal(failure) ? wait(failure, situation) : undefined;
    if (!again) return undefined;
    // A server also answers 500 when it cannot parse its model's call, and a summary has no use for one.
    const form = { ...again.form, dropsTools: isSummary };
    const errors = attemptsOn(form.model, situation.attempts).filter(
      (each) => each.form.tested.length === 0 && mayBeRefusal(each.outcome.failure),
    ).length;
    if (errors < 2 || errors > 3) return { ...again, form };
    // Some templates have no system role.
    const settings = errors === 2 ? losslessForm(profileOf(form)) : { system_role: false };
    const lesson: Lesson = { settings, scope: "this thread", isLossless: errors === 2 };
    const note = { ...describeCures([lesson], " for this provider"), before: failure.message };
    return { ...again, form: { ...form, kept: [...form.kept, lesson] }, note };
  };
}

/** A server that has sent its 200 before it renders the template can only put the error in the stream. */
function mayBeRefusal({ code, facts: { status = 200 } }: Failure): boolean {
  if (code === "context_busy") return false;
  return status === 500 || (code === "provider_error" && status === 200);
}
