import { adoptEntry, defaultEffort, own } from "@dragoman/core/internal";
import { catalogEntry, type JsonObject, type Listing, slugOf } from "@dragoman/core/model";
import { describerFor } from "./describer";
import type { Offer } from "./picker";
import { picturesFor } from "./pictures-for";
import { describePrice } from "./pricing";
import type { Resolver } from "./resolver";
import type { Target } from "./target";

export function buildCatalog(registry: Offer, named: readonly string[]): JsonObject[] {
  const { roles = {} } = registry.config;
  const defaults = registry.defaultModel === undefined ? [] : [registry.defaultModel];
  const shown = new Set([...defaults, ...named]);
  const hidden = new Map(registry.picks.map(({ slug, isHidden }) => [slug, isHidden]));
  // The other roles' models are asked by the proxy, and Codex never sees them.
  const askedByCodex = [roles.review, roles.subagent, roles.title, roles.memory];
  const slugs = new Set([...defaults, ...hidden.keys(), ...named, ...askedByCodex]);
  return [...slugs].flatMap((slug, priority) => {
    const [first, ...others] = slug ? registry.tryResolve(slug) : [];
    if (!slug || !first) return [];
    const isHidden = !shown.has(slug) && (hidden.get(slug) ?? true);
    const takesImages = hasUseForImages(registry, first, others);
    return [entryOf(first, others, { slug, priority, isHidden, takesImages, reviewModel: roles.review })];
  });
}

/** Codex sends images, and offers its image tool, only if the entry takes them. */
function hasUseForImages(registry: Resolver, first: Target, others: Target[]): boolean {
  if (first.profile.images) return false;
  return (describerFor(registry, first) ?? picturesFor(registry, [first, ...others])) !== undefined;
}

function entryOf(first: Target, others: Target[], listing: Listing): JsonObject {
  const { provider, profile, codexEntry } = first;
  const price = describePrice(first);
  const effort = defaultEffort(profile);
  if (codexEntry && others.length === 0) {
    const window = own(provider.models, profile.model)?.context_window ?? provider.settings.context_window;
    return {
      ...adoptEntry(codexEntry, listing),
      ...(price && { description: [price, codexEntry.description].filter(Boolean).join(" · ") }),
      ...(effort && { default_reasoning_level: effort }),
      ...(window && { context_window: window, max_context_window: window }),
    };
  }
  if (others.length === 0) return catalogEntry(profile, { ...listing, price });
  const targets = [first, ...others];
  return catalogEntry(
    { ...profile, context_window: smallestContext(targets) },
    { ...listing, description: targets.map((target) => slugOf(target.profile)).join(", then ") },
  );
}

/** Any of a route's models may get the thread, so it must fit the smallest. */
export function smallestContext(targets: readonly Target[]): number {
  return Math.min(...targets.map(({ profile }) => profile.context_window));
}
