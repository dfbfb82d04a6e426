import { ERRORS } from "../model/error-catalogue";
import { slugOf } from "../model/profile";
import { plainForm } from "./form";
import { attemptsOn, type Remedy } from "./remedy";

export const nextModel: Remedy = ({ code, message: before }, { nextModel: model }) => {
  if (!model || !ERRORS[code].fallsBack) return undefined;
  const message = `Fell back to ${slugOf(model)}.`;
  return { kind: "next model", form: plainForm(model), note: { kind: "retry", topic: "model", message, before } };
};

/** A model's wait was not sat out because another model was left. With none left, it is. */
export const backToLimitedModel: Remedy = ({ code, message: before }, { attempts, last }) => {
  if (!ERRORS[code].fallsBack) return undefined;
  const limited = attempts.find((attempt) => {
    const { model } = attempt.form;
    const { code, facts } = attempt.outcome.failure;
    const own = attemptsOn(model, attempts);
    const hasComeBack = own.slice(1).some(({ remedy }) => remedy === "next model");
    const namedWait = ERRORS[code].isPassing && !facts.isFinal && facts.retryAfterMs;
    return namedWait && model !== last.form.model && attempt === own.at(-1) && !hasComeBack;
  });
  if (!limited) return undefined;
  const { form, endedAt, outcome } = limited;
  const waitMs = Math.max(0, endedAt + (outcome.failure.facts.retryAfterMs ?? 0) - last.endedAt);
  const message = `Went back to ${slugOf(form.model)}, after the wait that it asked for.`;
  return { kind: "next model", form, waitMs, note: { kind: "retry", topic: "model", message, before } };
};
