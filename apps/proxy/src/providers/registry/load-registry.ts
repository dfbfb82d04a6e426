import { PRESETS } from "@dragoman/core/model";
import { readConfig } from "../../home/config/read-config";
import { readKeys } from "../../home/keys";
import { dragomanPaths, type Environment } from "../../home/paths";
import { isLoopback } from "../base-url";
import { isFoundLogin, withFoundLogin } from "../found-login";
import { type ModelList, readModelList } from "../models/model-cache";
import { isStale, type ModelLists, refreshLists } from "../models/refresh-lists";
import { findProviders, type Provider, type Sources } from "../provider";
import { Registry } from "./registry";
import { waitForServers } from "./wait-for-servers";

const FIRST_FETCH_MS = 3000;
const LOCAL_FETCH_MS = 250;
const NAMED_FETCH_MS = 10_000;
const BACKGROUND_FETCH_MS = 30_000;

export interface LoadOptions {
  env: Environment;
  /** In place of the built-in presets. */
  presets?: Sources["presets"];
  storedKeysWin?: Sources["storedKeysWin"];
}

export function readSources({ env, presets = PRESETS, storedKeysWin }: LoadOptions): Sources {
  return { config: readConfig(dragomanPaths(env).config), env, keys: readKeys(env), presets, storedKeysWin };
}

/** Reads the config and the cached model lists. It waits long only for a provider that has no cache. */
export async function loadRegistry(options: LoadOptions): Promise<Registry> {
  const paths = dragomanPaths(options.env);
  const sources = readSources(options);
  const candidates = withFoundLogin(findProviders(sources), sources);
  const cached = new Map<Provider, ModelList>();
  const asked = askable(candidates, sources);
  for (const provider of asked) {
    const list = await readModelList(paths.cache, provider);
    if (list) cached.set(provider, list);
  }
  for (const provider of sources.config.discover === false ? candidates : []) {
    const list = cached.has(provider) ? undefined : await readModelList(paths.cache, provider);
    if (list) cached.set(provider, { checkedAt: list.checkedAt, pricesOnly: [list.listed, list.described] });
  }
  const isNew = (provider: Provider): boolean => !cached.has(provider) && provider.foundBy !== "port";
  const due = asked.filter((provider) => isNew(provider) || provider.preset?.isLocal);
  const signal = AbortSignal.timeout(due.some(isNew) ? FIRST_FETCH_MS : LOCAL_FETCH_MS);
  const lists: ModelLists = due.length > 0 ? await refreshLists(due, cached, sources, signal) : cached;
  const registry = new Registry(sources, candidates, lists);
  return waitForServers(registry, namedButMissing(registry), { answerMs: NAMED_FETCH_MS, loadMs: 0 });
}

/** The slow servers on this machine that the config counts on, and of whose models nothing is known. */
function namedButMissing(registry: Registry): Provider[] {
  const { default_model, roles = {}, routes = {} } = registry.config;
  const names = [default_model, ...Object.values(roles), ...Object.keys(routes)];
  const named = registry.serversFor(names.filter((name) => name !== undefined));
  return registry.unready.filter((server) => {
    const isNamed = server.foundBy === "config" || named.includes(server);
    return isNamed && isLoopback(server.baseUrl.hostname) && !registry.lists.get(server)?.listed;
  });
}

/** The same registry with the lists that are due fetched again, or with only this provider's. */
export async function refreshRegistry(
  registry: Registry,
  options: { signal?: AbortSignal; only?: string } = {},
): Promise<Registry> {
  const { sources, candidates, lists } = registry;
  const due = askable(candidates, sources).filter((provider) =>
    options.only ? provider.id === options.only : isStale(provider, lists.get(provider)),
  );
  if (due.length === 0) return registry;
  const signal = options.signal ?? AbortSignal.timeout(BACKGROUND_FETCH_MS);
  return new Registry(sources, candidates, await refreshLists(due, lists, sources, signal), registry.codexModels);
}

function askable(providers: readonly Provider[], { config }: Sources): Provider[] {
  return config.discover === false ? [] : providers.filter((provider) => provider.isUsable && !isFoundLogin(provider));
}
