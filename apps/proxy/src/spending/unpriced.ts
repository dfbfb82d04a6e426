import type { Notice } from "@dragoman/core";
import { slugOf } from "@dragoman/core/model";
import { describePrice } from "../providers/registry/pricing";
import type { Registry, Target } from "../providers/registry/registry";
import { readLimits } from "./limits";

/** One for each of these models that a limit of the user's own cannot bound. */
export function unpricedNotices({ config, env }: Registry, targets: readonly Target[]): Notice[] {
  const { perDay, perLaunch } = readLimits(config, env);
  return targets.filter(isUnpriced).flatMap(({ provider, profile }) => {
    const limits = {
      "limits.per_message": config.limits?.per_message,
      "limits.per_day": perDay,
      [`providers.${provider.id}.per_day`]: provider.perDay,
      DRAGOMAN_MAX_COST: perLaunch,
    };
    const set = Object.keys(limits).filter((setting) => limits[setting]);
    if (set.length === 0) return [];
    const heading = `[providers.${provider.id}.models.${JSON.stringify(profile.model)}]`;
    return {
      headline: `${slugOf(profile)} has no known price, so ${set.join(" and ")} cannot bound it.`,
      detail: `Under ${heading} in Dragoman's config, add price = { input = 1, output = 4 } with its dollars for a million tokens, or with 0 if it is free.`,
    };
  });
}

/** A local address is no proof that a model is free: it may be a gateway's. */
export function isUnpriced(target: Target): boolean {
  const { provider, profile, facts } = target;
  // A price that is listed and not used is a subscription's 0.
  const isFlatRate = provider.preset?.isLocal || facts.some(({ price }) => price);
  return describePrice(target) === undefined && !profile.cost_in_dollars && !isFlatRate;
}
