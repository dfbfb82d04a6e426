import { adoptEntry, defaultEffort, own } from "@dragoman/core/internal";
import { catalogEntry, type JsonObject, type Listing, slugOf } from "@dragoman/core/model";
import { describerFor } from "./describer";
import { withFallbacks } from "./fallbacks";
import type { Offer } from "./picker";
import { picturesFor } from "./pictures-for";
import { describePrice } from "./pricing";
import type { Resolver } from "./resolver";
import type { Target } from "./target";

export function buildCatalog(registry: Offer, named: readonly string[], isForWindows: boolean): JsonObject[] {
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
    const window = smallestContext(withFallbacks(registry, [first, ...others]));
    const listing = { slug, priority, isHidden, takesImages, isForWindows, reviewModel: roles.review };
    return [entryOf(first, others, window, listing)];
  });
}

/** Codex sends images, and offers its image tool, only if the entry takes them. */
function hasUseForImages(registry: Resolver, first: Target, others: Target[]): boolean {
  if (first.profile.images) return false;
  return (describerFor(registry, first) ?? picturesFor(registry, [first, ...others])) !== undefined;
}

function entryOf(first: Target, others: Target[], smallest: number, listing: Listing): JsonObject {
  const { provider, codexEntry } = first;
  const profile = { ...first.profile, context_window: smallest };
  const price = describePrice(first);
  const effort = defaultEffort(profile);
  if (codexEntry && others.length === 0) {
    const configured = own(provider.models, profile.model)?.context_window ?? provider.settings.context_window;
    const window = (configured || smallest < first.profile.context_window) && smallest;
    return {
      ...adoptEntry(codexEntry, listing),
      ...(price && { description: [price, codexEntry.description].filter(Boolean).join(" · ") }),
      ...(effort && { default_reasoning_level: effort }),
      ...(window && { context_window: window, max_context_window: window }),
    };
  }
  if (others.length === 0) return catalogEntry(profile, { ...listing, price });
  const description = [first, ...others].map((target) => slugOf(target.profile)).join(", then ");
  return catalogEntry(profile, { ...listing, description });
}

/** Any of a route's models, or a fallback, may get the thread, so it must fit the smallest. */
export function smallestContext(targets: readonly Target[]): number {
  return Math.min(...targets.map(({ profile }) => profile.context_window));
}
