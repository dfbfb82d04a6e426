import { judgeContext } from "@dragoman/core/internal";
import type { ModelPick } from "./picker";
import type { Target } from "./target";

/** In US dollars for a million tokens of output. */
const DEAR_PRICE = 50;
/** The dearest tiers, for when no list gives a price. */
const DEAR_NAME = /claude-(?:fable|mythos)|gpt-[\d.]+-(?:astra|pro)|(?:^|\/)o\d-pro/i;
/** What is given away, or tested under a cover name, is often paid for with the prompts. */
const MAY_TRAIN = /contributor|[:/-]free$|^stealth\/|^big-pickle$/i;
/** The same model on faster hardware, which usually costs twice as much. */
const FAST_TIER = /[:-](?:fast|highspeed|ultraspeed|turbo)$/i;

/** The first model in the picker that nobody would regret being given unasked. */
export function automaticDefault(picks: readonly ModelPick[]): string | undefined {
  const harmless = picks.filter(({ isHidden, targets }) => !isHidden && targets.every(isHarmless));
  const fairlyPriced = harmless.filter((pick) => !isFastTier(pick, harmless));
  const roomy = [...fairlyPriced, ...harmless].find(hasRoom);
  // If none has room, the launch stops at the first and says how to give it more.
  return (roomy ?? harmless[0])?.slug;
}

function hasRoom({ targets }: ModelPick): boolean {
  return targets.every(({ profile }) => judgeContext(profile) !== "too small");
}

/** A name alone does not tell: some models exist only as `-fast`. */
function isFastTier({ slug, targets: [target] }: ModelPick, picks: readonly ModelPick[]): boolean {
  if (!target || !FAST_TIER.test(slug) || Object.hasOwn(target.provider.models, target.profile.model)) return false;
  return picks.some((other) => other.slug === slug.replace(FAST_TIER, ""));
}

function isHarmless({ provider, profile: { model }, price }: Target): boolean {
  const isUsersChoice = Object.hasOwn(provider.models, model);
  if (isUsersChoice || provider.usesLogin || provider.preset?.isLocal) return true;
  const isDear = price ? price.output >= DEAR_PRICE : DEAR_NAME.test(model);
  return !isDear && !MAY_TRAIN.test(model);
}
