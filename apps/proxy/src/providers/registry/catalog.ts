import { adoptEntry, defaultEffort, own } from "@dragoman/core/internal";
import { catalogEntry, type JsonObject, type Listing, slugOf } from "@dragoman/core/model";
import { isContextGuessed } from "./check-context";
import { describerFor } from "./describer";
import { withFallbacks } from "./fallbacks";
import type { Offer } from "./picker";
import { picturesFor } from "./pictures-for";
import { describePrice } from "./pricing";
import type { Resolver } from "./resolver";
import type { Target } from "./target";

/** The picker's rows, then every other model as a hidden entry, so that Codex knows it when it is named. */
export function buildCatalog(registry: Offer, rows: readonly string[], isForWindows: boolean): JsonObject[] {
  const { roles = {} } = registry.config;
  // The other roles' models are asked by the proxy, and Codex never sees them.
  const askedByCodex = [roles.review, roles.subagent, roles.title, roles.memory];
  const slugs = new Set([...rows, ...registry.picks.map(({ slug }) => slug), ...askedByCodex]);
  return [...slugs].flatMap((slug, priority) => {
    const [first, ...others] = slug ? registry.tryResolve(slug) : [];
    if (!slug || !first) return [];
    const reached = withFallbacks(registry, [first, ...others]);
    const window = smallestContext(reached);
    const listing = {
      slug,
      priority,
      isHidden: !rows.includes(slug),
      takesImages: hasUseForImages(registry, first, others),
      isContextGuessed: isSmallestGuessed(reached),
      isForWindows,
      reviewModel: roles.review,
    };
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

/** Whether that number is a guess. */
export function isSmallestGuessed(targets: readonly Target[]): boolean {
  const smallest = smallestContext(targets);
  return targets.some((target) => target.profile.context_window === smallest && isContextGuessed(target));
}
