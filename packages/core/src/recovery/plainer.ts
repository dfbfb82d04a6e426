import type { ErrorCode } from "../model/error-catalogue";
import type { Failure } from "../model/failure";
import { CureSearch } from "./cure-search";
import { describeCures } from "./form";
import { leavesNoRoom } from "./known-refusals";
import type { Attempt, Remedy, RequestView } from "./remedy";

/** The failures that a cure may have been for. */
const CURABLE: readonly ErrorCode[] = [
  "provider_refused_request",
  "context_overflow",
  "forbidden",
  "out_of_quota",
  "rate_limited",
  "provider_error",
];

/** An attempt that did without what this host has needed before has failed, so the host may need it still. */
export const restoreLessons: Remedy = ({ code, facts, message: before }, { last: { form } }) => {
  if (form.tested.length === 0 || !CURABLE.includes(code) || facts.retryAfterMs !== undefined) return undefined;
  return {
    kind: "plainer form",
    form: { ...form, recalled: [...form.recalled, ...form.tested], tested: [] },
    note: { ...describeCures(form.tested, ", which this provider still needs"), before },
  };
};

/** Asks in plainer forms when a host refuses a request, whether or not it says why. */
export function plainerForm(request: RequestView): Remedy {
  return (failure, { attempts, last, formsLeft }) => {
    if (!isRefusal(failure)) return undefined;
    const refusals = refusalsOfRequest(attempts);
    const search = new CureSearch(request, last.form, refusals, formsLeft);
    const isTooHeavy = failure.code === "context_overflow";
    const form = isTooHeavy ? search.withFewerImages() : leavesNoRoom(failure.detail) ? "overflow" : search.next();
    if (typeof form === "object") {
      const note = { ...describeCures(form.trial?.cures ?? [], " for this provider"), before: failure.message };
      return { kind: "plainer form", form, note };
    }
    // The provider's first words are about the user's request. Later ones are about what we made of it.
    const first = refusals[0]?.outcome.failure ?? failure;
    return form === "overflow" ? first.with({ code: "context_overflow" }) : first;
  };
}

/** The refusals of what the last attempt asked for. Another model, or a shorter summary request, starts afresh. */
export function refusalsOfRequest(attempts: readonly Attempt[]): Attempt[] {
  const last = attempts.at(-1)?.form;
  return attempts.filter(
    ({ form, outcome }) =>
      form.model === last?.model &&
      form.trimLevel === last.trimLevel &&
      form.dropsTools === last.dropsTools &&
      form.tested.length === 0 &&
      isRefusal(outcome.failure),
  );
}

function isRefusal({ code, facts }: Failure): boolean {
  return code === "provider_refused_request" || (code === "context_overflow" && facts.status === 413);
}
