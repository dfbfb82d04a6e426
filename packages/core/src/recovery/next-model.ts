import { ERRORS } from "../model/error-catalogue";
import { type Failure, isPassing } from "../model/failure";
import { slugOf } from "../model/profile";
import { plainForm } from "./form";
import { type Attempt, attemptsOn, type Remedy, type Revision, type Situation } from "./remedy";

export const nextModel: Remedy = ({ code, message: before }, { nextModel: model }) => {
  if (!model || !ERRORS[code].fallsBack) return undefined;
  const message = `Fell back to ${slugOf(model)}.`;
  return { kind: "next model", form: plainForm(model), note: { kind: "retry", topic: "model", message, before } };
};

/** A model's wait was not sat out because another model was left. With none left, the one that ends first is. */
export function backToLimitedModel({ code, message: before }: Failure, situation: Situation): Revision | undefined {
  const { attempts, last } = situation;
  if (situation.nextModel || !ERRORS[code].fallsBack) return undefined;
  const dueAt = ({ endedAt, outcome }: Attempt): number => endedAt + (outcome.failure.facts.retryAfterMs ?? 0);
  const [limited] = attempts
    .filter((attempt) => attempt.form.model !== last.form.model && wasLeftWaiting(attempt, attempts))
    .sort((one, other) => dueAt(one) - dueAt(other));
  if (!limited) return undefined;
  const { form } = limited;
  const message = `Went back to ${slugOf(form.model)}, which had asked for a wait.`;
  const waitMs = Math.max(0, dueAt(limited) - last.endedAt);
  return { kind: "next model", form, waitMs, note: { kind: "retry", topic: "model", message, before } };
}

/** The last model names a wait, and an earlier model's ends before it. */
export const soonerModel: Remedy = (failure, situation) => {
  const back = backToLimitedModel(failure, situation);
  return back && (back.waitMs ?? 0) < (failure.facts.retryAfterMs ?? 0) ? back : undefined;
};

/** Whether this was the model's last attempt, and only said "not yet". Each model is gone back to once. */
function wasLeftWaiting(attempt: Attempt, attempts: readonly Attempt[]): boolean {
  const { code, facts } = attempt.outcome.failure;
  const own = attemptsOn(attempt.form.model, attempts);
  if (attempt !== own.at(-1) || own.slice(1).some(({ remedy }) => remedy === "next model")) return false;
  const askedToWait = Boolean(facts.retryAfterMs) || code === "rate_limited" || code === "model_loading";
  return isPassing(attempt.outcome.failure) && !facts.isFinal && askedToWait;
}
