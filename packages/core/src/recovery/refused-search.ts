import type { Middleware, Prompt } from "../model/ask";
import type { Failure } from "../model/failure";
import { IGNORE_NOTES } from "../model/notes";
import { slugOf } from "../model/profile";
import { applyCures, describeCures, remember } from "./cure";
import type { Lesson } from "./lesson";
import { canAskAgain, type Recovery } from "./recovery";

const NO_SEARCH: Lesson = { settings: { web_search: "none" }, scope: "thread" };

/**
 * An account that may not use hosted search can be told so with a bare 429 or a 403, as if the whole model were out of
 * reach. So the request is tried once without the search. A 400 is left to `plainer`.
 */
export function dropRefusedSearch(recovery: Recovery): Middleware {
  const refusals = new Map<string, number>();
  const withoutSearch = new Set<string>();
  return (next) => async (prompt, reply) => {
    const model = slugOf(prompt.profile);
    let refusal: Failure | undefined;
    if (!withoutSearch.has(model)) {
      const first = await next(prompt, reply);
      if (!first.failure || !canAskAgain(first, recovery) || !mayBeAboutSearch(first.failure, prompt)) return first;
      refusal = first.failure;
      const count = (refusals.get(model) ?? 0) + 1;
      refusals.set(model, count);
      // A real rate limit often passes by the first retry, which must not cost the search.
      if (refusal.code === "rate_limited" && count !== 2) return first;
    }
    const plain = applyCures(prompt, [NO_SEARCH]);
    if (refusal) recovery.note({ ...describeCures([NO_SEARCH], plain), before: refusal.message });
    const outcome = await next(plain, reply);
    if (!outcome.failure || outcome.hasAnswered) remember([NO_SEARCH], prompt, recovery);
    // Another failure than before means that the request got further.
    if (outcome.failure?.code !== refusal?.code) withoutSearch.add(model);
    return outcome;
  };
}

function mayBeAboutSearch({ code, facts }: Failure, prompt: Prompt): boolean {
  const isBareLimit = code === "rate_limited" && facts.retryAfterMs === undefined;
  if (!isBareLimit && code !== "out_of_quota" && code !== "forbidden") return false;
  return prompt.profile.web_search !== "none" && prompt.read(prompt, IGNORE_NOTES).webSearch === true;
}
