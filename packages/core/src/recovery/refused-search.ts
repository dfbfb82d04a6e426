import { type Failure, isPassing } from "../model/failure";
import { WORDINGS } from "../providers/error-wordings";
import { describeCures, type Lesson } from "./form";
import { attemptsOn, type Remedy, type RequestView } from "./remedy";
import { wait } from "./wait";

const NO_SEARCH: Lesson = { settings: { web_search: "none" }, scope: "thread" };

/**
 * An account that may not use hosted search can be told so with a bare 429 or a 403, as if the whole model were out of
 * reach. So the request is tried once without the search. A 400 is left to `plainerForm`.
 */
export function withoutSearch(request: RequestView): Remedy {
  return (failure, situation) => {
    const { form } = situation.last;
    const own = attemptsOn(form.model, situation.attempts);
    const trial = own.findIndex((each) => each.form.kept.includes(NO_SEARCH));
    const refusal = own[trial - 1];
    if (refusal) {
      // The same failure as before shows that the search was not its cause.
      const wasInVain = trial === own.length - 1 && refusal.outcome.failure.code === failure.code;
      const again = wasInVain ? wait(failure, situation) : undefined;
      return again && { ...again, form: refusal.form };
    }
    if (!mayBeAboutSearch(failure) || !request.facts(form).hasSearch) return undefined;
    // A real rate limit often passes by the first retry, which must not cost the search.
    const refusals = own.filter(({ outcome }) => mayBeAboutSearch(outcome.failure));
    if (failure.code === "rate_limited" && refusals.length < 2) return undefined;
    const note = { ...describeCures([NO_SEARCH], " for this provider"), before: failure.message };
    return { kind: "plainer form", form: { ...form, kept: [...form.kept, NO_SEARCH] }, note };
  };
}

function mayBeAboutSearch(failure: Failure): boolean {
  const { code, detail, facts } = failure;
  if (code === "rate_limited") return facts.retryAfterMs === undefined;
  if (isPassing(failure)) return false;
  // Google words its quota of searches like any other.
  if (code === "out_of_quota") return /search|grounding|current quota|resource.{0,10}exhausted/i.test(detail);
  const isAccountBarred = detail.search(WORDINGS.accountBarred) >= 0 && detail.search(WORDINGS.partOrPassing) < 0;
  return code === "forbidden" && !isAccountBarred;
}
