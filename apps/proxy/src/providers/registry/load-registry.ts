import { setTimeout as sleep } from "node:timers/promises";
import { oneLine } from "@dragoman/core/internal";
import { PRESETS } from "@dragoman/core/model";
import { readConfig } from "../../home/config/read-config";
import { readKeys } from "../../home/keys";
import { dragomanPaths, type Environment } from "../../home/paths";
import { isLoopback } from "../base-url";
import { pendingIds, withPinnedPresets } from "../by-id/named-providers";
import { findProviders } from "../find-providers";
import { isFoundLogin, withFoundLogin } from "../found-login";
import { type DatabaseResult, loadDatabase } from "../models/database";
import { type ModelList, readModelList } from "../models/model-cache";
import { afterKeyCommands, isStale, type ModelLists, refreshLists } from "../models/refresh-lists";
import type { Provider, Sources, Tell } from "../provider";
import { describeRegistry, wantsDatabase } from "./describe-registry";
import { Registry } from "./registry";
import { waitForServers } from "./wait-for-servers";

const FIRST_FETCH_MS = 3000;
const LOCAL_FETCH_MS = 250;
const NAMED_FETCH_MS = 10_000;
const BACKGROUND_FETCH_MS = 30_000;
/** On a good link models.dev is there within this, and on a bad one it is not waited for. */
const DATABASE_GRACE_MS = 500;
/** A download that is late goes on this long, for a proxy or a launch to take it over. */
const HANDOVER_MS = 1500;

const tellOnStderr: Tell = (line) => console.error(`dragoman: ${oneLine(line, 2000)}`);

export interface LoadOptions {
  env: Environment;
  /** In place of the built-in presets. */
  presets?: Sources["presets"];
  storedKeysWin?: Sources["storedKeysWin"];
  /** Gets what the user must be told once, such as the host that a provider has been pinned to. */
  tell?: Tell;
  /** Requests would wait too, so a list whose key command is slow is left to the background. */
  isServing?: boolean;
}

export function readSources({ env, presets = PRESETS, storedKeysWin }: LoadOptions): Sources {
  return withPinnedPresets({
    config: readConfig(dragomanPaths(env).config),
    env,
    keys: readKeys(env),
    presets,
    storedKeysWin,
  });
}

/** What a proxy starts with when its config cannot be used: no provider, and none looked for. */
export function emptyRegistry({ env, presets = PRESETS, storedKeysWin }: LoadOptions): Registry {
  return new Registry({ config: { discover: false }, env, keys: new Map(), presets, storedKeysWin }, [], new Map());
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
  const download = startFirstDownload(new Registry(sources, candidates, cached), due.some(isNew));
  const tell = options.tell ?? tellOnStderr;
  const limitMs = due.some(isNew) ? FIRST_FETCH_MS : LOCAL_FETCH_MS;
  const signal = afterKeyCommands(options.isServing ? [] : due.filter(isNew), limitMs, tell);
  const lists: ModelLists = due.length > 0 ? await refreshLists(due, cached, sources, signal) : cached;
  const listed = new Registry(sources, candidates, lists);
  const database = await download?.();
  const registry = database ? await describeRegistry(listed, database, tell) : listed;
  return waitForServers(registry, namedButMissing(registry), { answerMs: NAMED_FETCH_MS, loadMs: 0 });
}

/** Loads models.dev beside a new provider's own list. The function that it returns waits a moment more for it. */
function startFirstDownload(
  registry: Registry,
  hasNewProvider: boolean,
): (() => Promise<DatabaseResult | undefined>) | undefined {
  const isFirst = hasNewProvider || pendingIds(registry.sources).length > 0;
  if (!isFirst || !wantsDatabase(registry)) return undefined;
  const stop = new AbortController();
  const download = loadDatabase(registry.sources, stop.signal);
  return async () => {
    const database = await Promise.race([download, sleep(DATABASE_GRACE_MS, undefined, { ref: false })]);
    setTimeout(() => stop.abort(), HANDOVER_MS).unref();
    return database;
  };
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

interface RefreshOptions {
  signal?: AbortSignal;
  /** A provider whose list is fetched even if it is fresh, and no other. */
  only?: string;
}

/** The same registry with all that is due fetched again: the providers' lists, and models.dev. */
export async function refreshRegistry(registry: Registry, options: RefreshOptions = {}): Promise<Registry> {
  const signal = options.signal ?? AbortSignal.timeout(BACKGROUND_FETCH_MS);
  const [listed, database] = await Promise.all([
    refreshOwnLists(registry, { ...options, signal }),
    wantsDatabase(registry) ? loadDatabase(registry.sources, signal) : undefined,
  ]);
  return database ? describeRegistry(listed, database, tellOnStderr) : listed;
}

export async function refreshOwnLists(registry: Registry, options: RefreshOptions): Promise<Registry> {
  const { sources, candidates, lists } = registry;
  const due = askable(candidates, sources).filter((provider) =>
    options.only ? provider.id === options.only : isStale(provider, lists.get(provider)),
  );
  if (due.length === 0) return registry;
  const signal = options.signal ?? AbortSignal.timeout(BACKGROUND_FETCH_MS);
  return registry.withLists(await refreshLists(due, lists, sources, signal));
}

function askable(providers: readonly Provider[], { config }: Sources): Provider[] {
  return config.discover === false ? [] : providers.filter((provider) => provider.isUsable && !isFoundLogin(provider));
}
