import { judgeContext } from "@dragoman/core/internal";
import type { ModelPick } from "./picker";
import type { Target } from "./registry";

/** In US dollars for a million tokens of output. */
const DEAR_PRICE = 50;
/** The dearest tiers, for when no list gives a price. */
const DEAR_NAME = /claude-(?:fable|mythos)|gpt-[\d.]+-(?:astra|pro)|(?:^|\/)o\d-pro/i;
/** What is given away, or tested under a cover name, is often paid for with the prompts. */
const MAY_TRAIN = /contributor|[:/-]free$|^stealth\/|^big-pickle$/i;

/** The first model in the picker that nobody would regret being given unasked. */
export function automaticDefault(picks: readonly ModelPick[]): string | undefined {
  const harmless = picks.filter(({ isHidden, targets }) => !isHidden && targets.every(isHarmless));
  const roomy = harmless.find(({ targets }) => targets.every(({ profile }) => judgeContext(profile) !== "too small"));
  // If none has room, the launch stops at the first and says how to give it more.
  return (roomy ?? harmless[0])?.slug;
}

function isHarmless({ provider, profile: { model }, price }: Target): boolean {
  const isUsersChoice = Object.hasOwn(provider.models, model);
  if (isUsersChoice || provider.usesLogin || provider.preset?.isLocal) return true;
  const isDear = price ? price.output >= DEAR_PRICE : DEAR_NAME.test(model);
  return !isDear && !MAY_TRAIN.test(model);
}
