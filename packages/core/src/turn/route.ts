import type { Middleware } from "../model/ask";
import { ERRORS } from "../model/error-catalogue";
import { Failure } from "../model/failure";
import { type Profile, slugOf } from "../model/profile";
import { canAskAgain, type Recovery } from "../recovery/recovery";

/** Asks each of a route's models in turn, until one answers. Those that failed lately go last. */
export function route(profiles: readonly Profile[], recovery: Recovery): Middleware {
  const { memory, now, note } = recovery;
  if (profiles.length === 1) return (next) => next;
  return (next) => async (prompt, reply) => {
    const ordered = memory.order(profiles, prompt.thread, now());
    for (const [at, profile] of ordered.entries()) {
      const fallback = ordered[at + 1];
      const outcome = await next({ ...prompt, profile, route: { hasFallback: fallback !== undefined } }, reply);
      if (!outcome.failure || !ERRORS[outcome.failure.code].fallsBack || recovery.isCancelled()) return outcome;
      memory.coolDown(profile, prompt.thread, outcome.failure, now());
      if (!fallback || !canAskAgain(outcome, recovery)) return outcome;
      note({ kind: "retry", message: `Fell back to ${slugOf(fallback)}.`, before: outcome.failure.message });
    }
    return { failure: new Failure("unknown_model", "the route has no models") };
  };
}
