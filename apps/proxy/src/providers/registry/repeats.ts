import { type Provider, providerUrl } from "../provider";
import type { ModelPick } from "./picker";
import type { Registry, Target } from "./registry";

/** One variable may find two presets. These are the other providers with a discovered one's host and key. */
export function twinsOf({ providers }: Registry, provider: Provider): Provider[] {
  const { foundBy, key, baseUrl } = provider;
  if (foundBy !== "variable") return [];
  return [...providers.values()].filter(
    (other) => other !== provider && other.key === key && other.baseUrl.origin === baseUrl.origin,
  );
}

/** Whether one of these picks is the same model at the same URL. */
export function isRepeat({ targets: [target] }: ModelPick, earlier: readonly ModelPick[]): boolean {
  if (!target) return false;
  return earlier.some(
    ({ targets: [other] }) => other?.profile.model === target.profile.model && urlOf(other) === urlOf(target),
  );
}

/** Whether all of a provider's models are hidden, because a twin offers them. */
export function addsNothing(registry: Registry, provider: Provider): boolean {
  if (twinsOf(registry, provider).length === 0) return false;
  const picks = registry.picks.filter(({ slug }) => slug.startsWith(`${provider.id}/`));
  return picks.length > 0 && picks.every(({ isHidden }) => isHidden);
}

function urlOf({ provider, profile }: Target): string {
  return providerUrl(provider, profile, "").href;
}
