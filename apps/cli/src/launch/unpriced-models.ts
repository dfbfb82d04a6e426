import { slugOf } from "@dragoman/core/model";
import { describePrice, type Registry, type Target, withFallbacks } from "@dragoman/proxy";
import { readLimits } from "@dragoman/proxy/usage";

export const PRICE_ADVICE = "Give it a price in the config, or a price of 0 if it is free.";

/** A sentence for each model behind these names, [roles] or their fallbacks that a limit of the user's own cannot bound. */
export function describeUnpriced(registry: Registry, names: readonly string[]): string[] {
  const { config, env } = registry;
  const { perDay, perLaunch } = readLimits(config, env);
  const targets = [...names, ...Object.values(config.roles ?? {})].flatMap((name) =>
    name ? registry.tryResolve(name) : [],
  );
  const lines = withFallbacks(registry, targets)
    .filter(isUnpriced)
    .flatMap(({ provider, profile }) => {
      const limits = {
        "limits.per_message": config.limits?.per_message,
        "limits.per_day": perDay,
        [`providers.${provider.id}.per_day`]: provider.perDay,
        DRAGOMAN_MAX_COST: perLaunch,
      };
      const set = Object.keys(limits).filter((setting) => limits[setting]);
      return set.length > 0 ? `${slugOf(profile)} has no known price, so ${set.join(" and ")} cannot bound it.` : [];
    });
  return [...new Set(lines)];
}

/** A local address is no proof that a model is free: it may be a gateway's. */
export function isUnpriced(target: Target): boolean {
  const { provider, profile, facts } = target;
  // A price that is listed and not used is a subscription's 0.
  const isFlatRate = provider.preset?.isLocal || facts.some(({ price }) => price);
  return describePrice(target) === undefined && !profile.cost_in_dollars && !isFlatRate;
}
