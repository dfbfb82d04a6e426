import type { Preset, Profile, WireName } from "@dragoman/core";
import type { ModelFacts } from "@dragoman/core/internal";
import { readBaseUrl } from "./base-url";
import type { Provider } from "./provider";
import { fillIn, valuesIn } from "./url-template";

/** Where a provider at this URL serves its other wires. */
export function findWireUrls(preset: Preset | undefined, baseUrl: URL): Preset["wireUrls"] {
  const values = preset && valuesIn(preset.baseUrl, baseUrl);
  const ownUrls = Object.entries(preset?.wireUrls ?? {}).flatMap(([wire, template]) => {
    const url = values && fillIn(template, values);
    return url ? [[wire, url]] : [];
  });
  return { ...siblingUrls(preset, baseUrl), ...Object.fromEntries(ownUrls) };
}

function siblingUrls(preset: Preset | undefined, { origin, hostname, pathname, search }: URL): Preset["wireUrls"] {
  const paths = preset?.wirePaths ?? {};
  // A cloud's console shows its endpoint with no path.
  const isBare = pathname === "/" && preset?.cloud?.hosts.test(hostname);
  const endings = [...Object.values(paths), ...(isBare ? ["/"] : [])];
  const ending = preset?.cloud?.root?.test(pathname) ? "" : endings.find((path) => pathname.endsWith(path));
  if (ending === undefined) return {};
  const root = origin + pathname.slice(0, pathname.length - ending.length);
  return Object.fromEntries(Object.entries(paths).map(([wire, path]) => [wire, root + path + search]));
}

/** A model's own base URL, if it has one: the user's, the preset's, or else the one that its facts give. */
export function modelUrl(provider: Provider, profile: Profile, facts: readonly ModelFacts[]): string | undefined {
  return profile.base_url ?? presetUrl(provider, profile.model) ?? describedUrl(provider, profile.wire, facts);
}

function presetUrl({ preset, baseUrl }: Provider, model: string): string | undefined {
  const template = preset?.modelUrls?.find(({ match }) => match.test(model))?.url;
  const values = preset && template && valuesIn(preset.baseUrl, baseUrl);
  return template && values ? fillIn(template, values) : undefined;
}

/** Anyone can edit a public database, so it may choose a path, and never who gets the key. */
function describedUrl(provider: Provider, wire: WireName, facts: readonly ModelFacts[]): string | undefined {
  if (provider.wireUrls?.[wire]) return undefined;
  const described = facts.find((each) => each.baseUrl && (each.settings.wire ?? provider.wire) === wire);
  const url = readBaseUrl(described?.baseUrl ?? "");
  const named = [provider.baseUrl, ...Object.values(provider.wireUrls ?? {})].map((each) => new URL(each).origin);
  return url && named.includes(url.origin) ? url.origin + url.pathname + provider.baseUrl.search : undefined;
}
