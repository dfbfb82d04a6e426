import { setTimeout as sleep } from "node:timers/promises";
import { LOAD_POLL_MS, LONGEST_LOAD_MS } from "../local-server";
import { refreshLists } from "../models/refresh-lists";
import type { Provider } from "../provider";
import type { Registry } from "./registry";

const SLOW_ANSWER_MS = 60_000;

export interface WaitOptions {
  /** How long a server may take to answer at all. */
  answerMs?: number;
  /** How long it may go on answering that it is loading. */
  loadMs?: number;
  /** Called once, if one of the servers turns out to be loading. */
  onLoading?: ((provider: Provider) => void) | undefined;
  signal?: AbortSignal;
}

/** The same registry, once these local servers have listed their models, have turned out to be gone, or are too late. */
export async function waitForServers(
  given: Registry,
  servers: readonly Provider[],
  { answerMs = SLOW_ANSWER_MS, loadMs = LONGEST_LOAD_MS, onLoading, signal }: WaitOptions = {},
): Promise<Registry> {
  const deadline = Date.now() + loadMs;
  let registry = given;
  let due = servers;
  while (due.length > 0 && !signal?.aborted) {
    const isFirst = registry === given;
    const round = new AbortController();
    const timer = setTimeout(() => round.abort(), answerMs);
    const lists = await refreshLists(due, registry.lists, given.sources, round.signal).finally(() =>
      clearTimeout(timer),
    );
    registry = given.withLists(lists);
    due = due.filter((server) => lists.get(server)?.obstacle === "loading");
    if (!due[0] || Date.now() >= deadline) break;
    if (isFirst) onLoading?.(due[0]);
    await sleep(LOAD_POLL_MS);
  }
  return registry;
}
