import { own } from "@dragoman/core/internal";
import { slugOf } from "@dragoman/core/model";
import type { Provider } from "../provider";
import { withFallbacks } from "./fallbacks";
import type { Resolver } from "./resolver";
import type { Target } from "./target";

export const DESCRIBER_ADVICE =
  "To have them described for it, set roles.vision in Dragoman's config.toml to a provider/model that sees. If it does see, set images = true for it there. Then restart Codex.";

/** The model that describes images for `target` when it cannot see them, if there is one. */
export function describerFor(registry: Resolver, target: Target): Target | undefined {
  return describersFor(registry, target)[0];
}

/**
 * The same, with the models to try next if `roles.vision` names a route, and the fallbacks that see. A role that cannot serve gives nothing, because
 * the user may have set it to keep images from the thread's provider.
 */
export function describersFor(registry: Resolver, target: Target): Target[] {
  const name = registry.config.roles?.vision ?? presetDescriber(registry, target.provider);
  if (name === undefined) return [];
  return withFallbacks(registry, registry.tryResolve(name))
    .filter(({ standsInAs, profile }) => !standsInAs || profile.images)
    .filter((describer) => slugOf(describer.profile) !== slugOf(target.profile) && !isKnownNotToSee(describer))
    .map((describer) => ({ ...describer, profile: { ...describer.profile, images: true } }));
}

function presetDescriber(registry: Resolver, provider: Provider): string | undefined {
  const model = provider.preset?.describer;
  if (!provider.preset || !model) return undefined;
  const isAtVendor = new URL(provider.preset.baseUrl).origin === provider.baseUrl.origin;
  const isListed = registry.lists.get(provider)?.listed?.some(({ id }) => id === model);
  return isAtVendor || isListed || own(provider.models, model) ? `${provider.id}/${model}` : undefined;
}

/** Naming a model as the describer says that it sees, unless its own settings or a list say otherwise. */
function isKnownNotToSee({ provider, profile, facts }: Target): boolean {
  if (profile.images) return false;
  return [own(provider.models, profile.model), ...facts.map(({ settings }) => settings)].some(
    (settings) => settings?.images === false,
  );
}
