import { backToLimitedModel, nextModel, soonerModel } from "./next-model";
import { plainerForm, restoreLessons } from "./plainer";
import { withoutSearch } from "./refused-search";
import type { Attempt, Remedy, RequestView } from "./remedy";
import { capForQuota, capForRate, capForWindow } from "./smaller-cap";
import { shortenSummary, summariseInParts, transcriptAsSummary } from "./summary";
import { answerFromReasoning, followUp, nudge } from "./tell-model";
import { newKey, plainerAfterServerErrors, wait } from "./wait";

/** The remedies for a failed attempt at one of Codex's requests. The first that applies is taken. */
export function remediesFor({ form, outcome }: Attempt, request: RequestView): Remedy[] {
  // What Codex has got cannot be taken back, only continued.
  if (outcome.hasAnswered) return [followUp];
  if (form.followUps.length > 0) return [newKey, wait];
  return [
    newKey,
    restoreLessons,
    capForQuota(request),
    withoutSearch(request),
    plainerAfterServerErrors(request),
    soonerModel,
    capForRate(request),
    wait,
    nudge(request),
    capForWindow(request),
    plainerForm(request),
    summariseInParts(request),
    shortenSummary(request),
    nextModel,
    backToLimitedModel,
    answerFromReasoning(request),
    transcriptAsSummary(request),
  ];
}
