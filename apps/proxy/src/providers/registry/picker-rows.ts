import { slugOf } from "@dragoman/core/model";
import { asListed } from "../../home/nearest-name";
import type { Provider } from "../provider";
import type { Offer } from "./picker";

const MOST_RECENT = 5;
/** Codex's picker has no search, so the providers share this many rows. */
const SHARED_ROWS = 12;
const LEAST_FOR_EACH = 3;

/** The names in Codex's picker, in order: what the user has chosen or used, then a few of each provider's best. */
export function pickerRows(registry: Offer, recent: readonly string[], named: readonly string[]): string[] {
  const { routes = {}, favourites = [] } = registry.config;
  const isServed = (name: string): boolean => registry.tryResolve(name).length > 0;
  const listed = registry.picks.map(({ slug }) => slug);
  // A favourite may be written in any letter case, and may be a model that no list has.
  const asPicked = (name: string): string | string[] =>
    asListed(name, listed) ?? registry.tryResolve(name).map(({ profile }) => slugOf(profile));
  const defaults = registry.defaultModel === undefined ? [] : [registry.defaultModel];
  const chosen = [...defaults, ...Object.keys(routes), ...favourites.flatMap(asPicked)];
  // Codex names its first rows in a tool's description, so a new order costs a thread its prompt cache. Hence the
  // named models count as used already, and going back and forth between models changes nothing.
  const latest = [...new Set([...named, ...recent])].filter((name) => !chosen.includes(name) && isServed(name));
  const used = latest.slice(0, Math.max(MOST_RECENT, named.length)).sort();
  const best = registry.usableProviders.flatMap((provider) => bestOf(provider, registry));
  return [...new Set([...chosen, ...used, ...best])].filter(isServed);
}

function bestOf(provider: Provider, { picks, usableProviders }: Offer): string[] {
  const offered = picks.filter(({ slug, isHidden }) => !isHidden && slug.startsWith(`${provider.id}/`));
  const slugs = offered.map(({ slug }) => slug);
  // The user, or Codex for its own models, has made the choice already.
  if (provider.picker || provider.usesLogin) return slugs;
  // A local server's models are those that the user downloaded, and none is known to be the best.
  const isLocal = provider.preset?.isLocal;
  if (isLocal && usableProviders.every((other) => other === provider || other.usesLogin)) return slugs;
  const rivals = isLocal ? 1 : usableProviders.length;
  const share = Math.max(LEAST_FOR_EACH, Math.floor(SHARED_ROWS / rivals));
  return slugs.slice(0, Math.max(share, Object.keys(provider.models).length));
}
