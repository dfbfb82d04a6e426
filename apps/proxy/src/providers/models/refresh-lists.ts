import { setMaxListeners } from "node:events";
import { oneLine } from "@dragoman/core/internal";
import { Failure } from "@dragoman/core/model";
import { dragomanPaths } from "../../home/paths";
import { type FetchJson, HttpError, withFetchJson } from "../../upstream/fetch-json";
import { maskSecrets } from "../../upstream/mask-secrets";
import { providerFetch, secretsOf } from "../credentials";
import { saysLoading, wantsWithheldKey } from "../local-server";
import type { Provider, Sources, Tell } from "../provider";
import { listModels } from "./list-models";
import { type ModelList, saveModelList } from "./model-cache";

export type ModelLists = ReadonlyMap<Provider, ModelList>;

const UNNOTICED_MS = 2000;
const HOUR_MS = 3_600_000;
const FRESH_MS = 6 * HOUR_MS;
const FRESH_IF_INCOMPLETE_MS = 5 * 60_000;

/** Whether to ask this provider again. What a local server has loaded can change at any time. */
export function isStale(provider: Provider, list: ModelList | undefined): boolean {
  if (!list || provider.preset?.isLocal) return true;
  const isIncomplete = list.error !== undefined;
  return Date.now() - list.checkedAt > (isIncomplete ? FRESH_IF_INCOMPLETE_MS : FRESH_MS);
}

/** Asks these providers side by side, so that one that is down hides no other. It ends when `signal` aborts. */
export function refreshLists(
  providers: readonly Provider[],
  known: ModelLists,
  sources: Sources,
  signal: AbortSignal,
): Promise<ModelLists> {
  const { env } = sources;
  return withFetchJson(env, signal, async (fetchJson) => {
    const lists = new Map(known);
    const refresh = async (provider: Provider): Promise<void> => {
      const old = known.get(provider);
      const listed = await tryListing(provider, fetchJson, signal);
      // A provider whose key has yet to come was not asked, so it stays due.
      const lacksKey = listed.error !== undefined && provider.keyCommand?.isRunning;
      const list = { ...old, ...listed, checkedAt: lacksKey ? 0 : Date.now() };
      if (list.obstacle) {
        lists.set(provider, list);
        // Without a file, every start would give a configured server the long wait of a first one.
        if (!old && provider.foundBy !== "port") await saveModelList(dragomanPaths(env).cache, provider, list);
        return;
      }
      // A refresh that was cut short says nothing new, and a port where nothing answers is not worth a file.
      if (old && signal.aborted && list.error) return;
      if (provider.foundBy === "port" && list.error) lists.delete(provider);
      else {
        lists.set(provider, list);
        await saveModelList(dragomanPaths(env).cache, provider, list);
      }
    };
    await Promise.all(providers.map(refresh));
    return lists;
  });
}

/** For the first lists of these providers. `limitMs` counts from when their key commands have ended. */
export function afterKeyCommands(providers: readonly Provider[], limitMs: number, tell: Tell): AbortSignal {
  const waiting = providers.filter(({ key, keyCommand, preset }) => !key && keyCommand && preset?.listing !== "none");
  if (waiting.length === 0) return AbortSignal.timeout(limitMs);
  const limit = new AbortController();
  setMaxListeners(0, limit.signal);
  const ids = waiting.map(({ id }) => id).join(", ");
  const notice = setTimeout(tell, UNNOTICED_MS, `waiting for the key command of ${ids}.`);
  // The lists share these runs, and report their failures.
  void Promise.allSettled(waiting.map(({ keyCommand }) => keyCommand?.read(limit.signal))).then(() => {
    clearTimeout(notice);
    setTimeout(() => limit.abort(), limitMs).unref();
  });
  return limit.signal;
}

async function tryListing(provider: Provider, fetchJson: FetchJson, signal: AbortSignal): Promise<Partial<ModelList>> {
  if (provider.preset?.listing === "none") return {};
  try {
    const listed = await listModels(provider, providerFetch(provider, fetchJson, signal));
    // A local list takes several calls, and one that was cut off leaves it with guesses.
    if (provider.preset?.isLocal && signal.aborted) throw new Error("no answer in time");
    return { listed, error: undefined, obstacle: undefined };
  } catch (error) {
    const said = oneLine(maskSecrets(error instanceof Error ? error.message : "", secretsOf(provider)), 200);
    return { error: said, obstacle: obstacleOf(provider, error, signal) };
  }
}

function obstacleOf(provider: Provider, error: unknown, signal: AbortSignal): ModelList["obstacle"] {
  if (!provider.preset?.isLocal) return undefined;
  if (!(error instanceof HttpError)) return signal.aborted || isStall(error) ? "slow" : undefined;
  if (saysLoading(error.status, error.body)) return "loading";
  return wantsWithheldKey(provider, error.status) ? "key" : undefined;
}

function isStall(error: unknown): boolean {
  return error instanceof Failure && error.code === "stalled";
}
