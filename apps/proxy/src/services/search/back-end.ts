import { isPassthrough, own, WIRES } from "@dragoman/core/internal";
import { resolveProfile, slugOf, type WireName } from "@dragoman/core/model";
import type { Provider } from "../../providers/provider";
import type { Registry, Target } from "../../providers/registry/registry";
import type { SearchEngine } from "../../providers/search-engine";
import { type ApiName, SEARCH_APIS } from "./apis";

type Way =
  /** OpenAI serves its own models' tool, and the request is passed on. */
  | { kind: "relay"; target: Target }
  /** A model is asked, with hosted search. */
  | { kind: "model"; target: Target }
  | { kind: "provider-api"; api: ApiName; target: Target }
  | { kind: "engine"; api: ApiName; engine: SearchEngine };

export type SearchBackEnd = Way & {
  /** For people and models to read. */
  name: string;
  /** Whether the vendor reads pages. */
  hasReader: boolean;
  /** Whether pages can be read at all, by the vendor or by this machine, once Codex allows live access. */
  readsPages: boolean;
  /** Its search is a model that can open pages. That could put an address together from any words, so no filter is sure. */
  needsLiveAccess: boolean;
};

/**
 * The back end that serves the searches of a thread on these targets, if any. OpenAI's models keep their own. For the
 * rest, what the config names comes before the thread's provider. Of a route, only the first model's provider counts.
 */
export function searchFor(registry: Registry, targets: readonly Target[]): SearchBackEnd | undefined {
  const [target] = targets;
  if (target && isPassthrough(target.profile))
    return { kind: "relay", target, name: nameOf(target), hasReader: true, readsPages: true, needsLiveAccess: false };
  return backEndOf(configuredWay(registry) ?? (target && providersWay(target)), registry);
}

/** For a host of OpenAI's models that turns out to have no search endpoint. */
export function searchWithoutRelay(registry: Registry, target: Target): SearchBackEnd | undefined {
  return backEndOf(configuredWay(registry) ?? namedModelsWay(target), registry);
}

function backEndOf(way: Way | undefined, registry: Registry): SearchBackEnd | undefined {
  if (!way) return undefined;
  const { search, tokens = {}, allowed_hosts = [] } = registry.config;
  const hasReader = "api" in way && SEARCH_APIS[way.api].read !== undefined;
  // A team's proxy stands in a network that its members may not be meant to reach.
  const isTeam = Object.keys(tokens).length > 0 || allowed_hosts.length > 0;
  const readsPages = search?.read_pages ?? (hasReader || !isTeam);
  const needsLiveAccess = way.kind === "model" && way.target.profile.web_search === "live";
  const abilities = { hasReader, readsPages, needsLiveAccess };
  if (way.kind === "engine") return { ...way, name: way.engine.name, ...abilities };
  const name = way.kind === "model" ? slugOf(way.target.profile) : nameOf(way.target);
  return { ...way, name, ...abilities };
}

function configuredWay(registry: Registry): Way | undefined {
  const { engine } = registry;
  if (engine?.isUsable) return { kind: "engine", api: engine.id, engine };
  const role = registry.config.roles?.search;
  return role ? registry.tryResolve(role).map(namedModelsWay).find(Boolean) : undefined;
}

/** The user says that this model can search, so its wire's hosted search is tried even if no preset knows of it. */
function namedModelsWay(target: Target): Way | undefined {
  const known = isPassthrough(target.profile) ? undefined : providersWay(target);
  if (known || isTurnedOff(target)) return known;
  const wire = isPassthrough(target.profile) ? "responses" : target.profile.wire;
  if (!WIRES[wire].hasHostedSearch) return undefined;
  // The one search tool of Responses also opens pages. The other wires have a tool apart for that, which is never sent.
  const web_search = wire === "responses" ? "live" : "indexed";
  return { kind: "model", target: { ...target, profile: { ...target.profile, wire, web_search } } };
}

function providersWay(target: Target): Way | undefined {
  const { provider, profile, facts } = target;
  const search = provider.preset?.search;
  if (isTurnedOff(target)) return undefined;
  if (search && "api" in search) return { kind: "provider-api", api: search.api, target };
  if (profile.web_search !== "none" && WIRES[profile.wire].hasHostedSearch) return { kind: "model", target };
  if (!search || search.match?.test(profile.model.toLowerCase()) === false) return undefined;
  const searching = resolveProfile(provider.id, profile.model, {
    preset: provider.preset,
    facts: facts.map(({ settings }) => settings).reverse(),
    settings: [provider.settings, own(provider.models, profile.model), { web_search: "indexed" }, search.settings],
  });
  const host = searching.wire === profile.wire ? provider : withWireUrl(provider, searching.wire);
  return { kind: "model", target: { ...target, provider: host, profile: searching } };
}

/** With a `base_url` of the user's, another wire is looked for under that address, and never at the vendor's. */
function withWireUrl(provider: Provider, wire: WireName): Provider {
  const vendorsUrl = provider.preset?.wireUrls?.[wire];
  if (provider.wireUrls?.[wire] || !vendorsUrl) return provider;
  const baseUrl = new URL(provider.baseUrl);
  baseUrl.pathname = baseUrl.pathname.replace(/\/(?:v1)?$/, "") + new URL(vendorsUrl).pathname;
  return { ...provider, baseUrl };
}

function isTurnedOff({ provider, profile }: Target): boolean {
  return (own(provider.models, profile.model)?.web_search ?? provider.settings.web_search) === "none";
}

function nameOf({ provider }: Target): string {
  return provider.preset?.name ?? provider.id;
}
