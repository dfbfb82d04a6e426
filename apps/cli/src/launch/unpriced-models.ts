import type { Notice } from "@dragoman/core";
import { type Registry, unpricedNotices, withFallbacks } from "@dragoman/proxy";

/** For the models behind these names, [roles] and their fallbacks. */
export function describeUnpriced(registry: Registry, names: readonly string[]): Notice[] {
  const targets = [...names, ...Object.values(registry.config.roles ?? {})].flatMap((name) =>
    name ? registry.tryResolve(name) : [],
  );
  const notices = unpricedNotices(registry, withFallbacks(registry, targets));
  return [...new Map(notices.map((notice) => [notice.headline, notice])).values()];
}
