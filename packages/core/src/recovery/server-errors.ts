import { type Middleware, revise } from "../model/ask";
import type { Failure } from "../model/failure";
import { type Profile, slugOf } from "../model/profile";
import { applyCures, describeCures, remember } from "./cure";
import type { Lesson } from "./lesson";
import { losslessForm } from "./plain-forms";
import type { Recovery } from "./recovery";

/**
 * A chat template refuses a conversation with a 500, which looks like an outage. So the first retry is the same
 * request, and later ones are plainer. It may have been an outage all the same, so what works holds for one thread only.
 */
export function plainerAfterServerErrors(recovery: Recovery): Middleware {
  const errors = new Map<string, number>();
  return (next) => async (prompt, reply) => {
    const model = slugOf(prompt.profile);
    const errorsSoFar = errors.get(model) ?? 0;
    const lessons = lessonsAfter(errorsSoFar, prompt.profile);
    // A server also answers 500 when it cannot parse its model's call, and a summary has no use for one.
    const asked = prompt.isSummary && errorsSoFar > 0 ? revise(prompt, { dropsTools: true }) : prompt;
    const plain = applyCures(asked, lessons);
    if (lessons.length > 0) recovery.note(describeCures(lessons, plain));
    const outcome = await next(plain, reply);
    if (!outcome.failure || outcome.hasAnswered) remember(lessons, prompt, recovery);
    else if (mayBeRefusal(outcome.failure)) errors.set(model, errorsSoFar + 1);
    return outcome;
  };
}

/** A server that has sent its 200 before it renders the template can only put the error in the stream. */
function mayBeRefusal({ code, facts: { status = 200 } }: Failure): boolean {
  if (code === "context_busy") return false;
  return status === 500 || (code === "provider_error" && status === 200);
}

function lessonsAfter(errors: number, profile: Profile): Lesson[] {
  if (errors < 2) return [];
  // Some templates have no system role.
  const settings = { ...losslessForm(profile), ...(errors > 2 && { system_role: false }) };
  return [{ settings, scope: "this thread", isLossless: errors === 2 }];
}
