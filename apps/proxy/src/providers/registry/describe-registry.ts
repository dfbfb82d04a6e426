import { own } from "@dragoman/core/internal";
import { dragomanPaths } from "../../home/paths";
import { mayAskModelsDev, pendingIds, settlePins } from "../by-id/named-providers";
import { findProviders } from "../find-providers";
import { withFoundLogin } from "../found-login";
import {
  DATABASE_FRESH_MS,
  type DatabaseResult,
  loadDatabase,
  msSinceFutileWait,
  noteFutileWait,
} from "../models/database";
import { type ModelList, saveModelList } from "../models/model-cache";
import { describeModels } from "../models/models-dev";
import { refreshLists } from "../models/refresh-lists";
import type { Provider, Tell } from "../provider";
import { lacksContextWindow } from "./check-context";
import { Registry } from "./registry";
import { slugsIn, type Target } from "./target";

/** Without its `address` a model cannot answer, without its `wire` it may not, and without `facts` it works less well. */
type Need = "address" | "wire" | "facts";

/** Where a firewall swallows the request, each launch would pay a wait that is repeated. */
const WAITS: Record<Need, { longestMs: number; notAgainForMs: number }> = {
  address: { longestMs: 60_000, notAgainForMs: 0 },
  wire: { longestMs: 60_000, notAgainForMs: 3_600_000 },
  facts: { longestMs: 15_000, notAgainForMs: DATABASE_FRESH_MS },
};
/** A failure that comes sooner than this costs little to try again. */
const COSTLY_MS = 3000;
const UNNOTICED_MS = 300;
const FIRST_LIST_MS = 3000;

export interface DatabaseWait {
  tell: Tell;
  signal?: AbortSignal | undefined;
  /** After a wait that was in vain, do not wait again for this long. */
  notAgainForMs?: number;
}

/** The providers whose facts from models.dev are missing or old. */
export function undescribed({ sources, candidates, lists }: Registry): Provider[] {
  if (!mayAskModelsDev(sources)) return [];
  return candidates.filter((provider) => {
    const isOld = Date.now() - (lists.get(provider)?.describedAt ?? 0) >= DATABASE_FRESH_MS;
    return isOld && provider.isUsable && !provider.preset?.isLocal && !provider.usesLogin;
  });
}

export function wantsDatabase(registry: Registry): boolean {
  return pendingIds(registry.sources).length > 0 || undescribed(registry).length > 0;
}

/** The same registry with all that models.dev adds: the providers named by their ids, and each model's facts. */
export async function describeRegistry(given: Registry, database: DatabaseResult, tell: Tell): Promise<Registry> {
  const registry = await withSettledPins(given, database, tell);
  if ("error" in database) return registry;
  const { sources } = registry;
  const lists = new Map(registry.lists);
  for (const provider of undescribed(registry)) {
    const described = describeModels(database.records, provider, sources.presets);
    const list = { checkedAt: 0, ...lists.get(provider), described, describedAt: database.fetchedAt };
    lists.set(provider, list);
    await saveModelList(dragomanPaths(sources.env).cache, provider, list);
  }
  return registry.withLists(lists);
}

/** Waits for models.dev if one of these models needs it. With no names, the model has yet to be chosen. */
export async function waitForDatabase(
  registry: Registry,
  names: readonly string[],
  options: DatabaseWait,
): Promise<Registry> {
  const database = await fetchIfNeeded(registry, names, options);
  return database ? describeRegistry(registry, database, options.tell) : registry;
}

/** Nothing if these models can do without it. */
export async function fetchIfNeeded(
  registry: Registry,
  names: readonly string[],
  { tell, signal, notAgainForMs = 0 }: DatabaseWait,
): Promise<DatabaseResult | undefined> {
  const need = needOf(registry, names);
  if (!need) return undefined;
  const { sources } = registry;
  const wait = WAITS[need];
  const pause = Math.max(notAgainForMs, wait.notAgainForMs);
  const what = names.join(", ") || "your providers";
  const giveUp = (error: string): DatabaseResult => {
    if (need === "wire") tell(`models.dev did not load (${error}), so the wire of ${what} is a guess.`);
    return { error };
  };
  if (pause > 0 && (await msSinceFutileWait(sources)) < pause) return giveUp("no answer at the last try");
  const start = Date.now();
  const notice = setTimeout(() => tell(`waiting for models.dev to describe ${what}.`), UNNOTICED_MS);
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), wait.longestMs);
  const database = await loadDatabase(sources, signal ? AbortSignal.any([signal, limit.signal]) : limit.signal);
  clearTimeout(notice);
  clearTimeout(timer);
  if (!("error" in database) || signal?.aborted) return database;
  if (Date.now() - start > COSTLY_MS) await noteFutileWait(sources);
  return giveUp(database.error);
}

function needOf(registry: Registry, names: readonly string[]): Need | undefined {
  const pending = pendingIds(registry.sources);
  const due = undescribed(registry);
  if (pending.length === 0 && due.length === 0) return undefined;
  if (names.length === 0) {
    const hasNoModels = ({ id }: Provider): boolean => !registry.picks.some(({ slug }) => slug.startsWith(`${id}/`));
    return pending.length > 0 ? "address" : due.some(hasNoModels) ? "facts" : undefined;
  }
  const slugs = slugsIn(names, registry.config);
  if (slugs.some((slug) => pending.some((id) => slug.toLowerCase().startsWith(`${id}/`)))) return "address";
  const targets = slugs
    .flatMap((slug) => registry.tryResolve(slug))
    .filter(({ provider, facts }) => {
      const isDescribed = registry.lists.get(provider)?.described?.some((each) => facts.includes(each));
      return due.includes(provider) && !isDescribed;
    });
  if (targets.some(lacksWire)) return "wire";
  return targets.some(lacksContextWindow) ? "facts" : undefined;
}

function lacksWire({ provider, profile }: Target): boolean {
  return Boolean(provider.preset?.mixesWires) && !provider.settings.wire && !own(provider.models, profile.model)?.wire;
}

async function withSettledPins(registry: Registry, database: DatabaseResult, tell: Tell): Promise<Registry> {
  const sources = await settlePins(registry.sources, database, tell);
  if (sources === registry.sources) return registry;
  const candidates = withFoundLogin(findProviders(sources), sources);
  const lists = new Map<Provider, ModelList>();
  const added: Provider[] = [];
  for (const provider of candidates) {
    const old = registry.candidates.find(
      ({ id, baseUrl }) => id === provider.id && baseUrl.href === provider.baseUrl.href,
    );
    const list = old && registry.lists.get(old);
    if (list) lists.set(provider, list);
    if (!old && provider.isUsable) added.push(provider);
  }
  const listed = await refreshLists(added, lists, sources, AbortSignal.timeout(FIRST_LIST_MS));
  return new Registry(sources, candidates, listed, registry.codexModels);
}
