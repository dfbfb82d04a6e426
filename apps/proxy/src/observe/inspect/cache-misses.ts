import { costAt, type Price } from "@dragoman/core/internal";
import { slugOf, type Usage } from "@dragoman/core/model";
import type { Registry } from "../../providers/registry/registry";
import type { Attempt, Trace } from "../traces/trace";
import type { CacheMiss } from "./api-types";

type Counted = Attempt & { usage: Usage };

/** Hosts cache no shorter prompt, unless their counts show that they do. */
const SHORTEST_CACHED = 1024;

/**
 * By the id of each turn that read less than half from the cache of what its thread had last sent to that model.
 * A model whose counts never mention a cache has no misses: it may not cache, or not say so.
 */
export function findCacheMisses(traces: readonly Trace[], registry: Registry): Record<string, CacheMiss> {
  const attempts = traces.flatMap((trace) => trace.attempts.filter(isCounted));
  const caching = new Set(attempts.filter(({ usage }) => touchesCache(usage)).map(slugOf));
  const threads = new Map<string, Trace[]>();
  const misses: Record<string, CacheMiss> = {};
  for (const trace of traces.filter(continuesThread)) {
    const thread = JSON.stringify([trace.user, trace.threadId, trace.role]);
    const earlier = threads.get(thread) ?? [];
    const miss = missOf(trace, earlier, caching, registry);
    if (miss) misses[trace.id] = miss;
    earlier.push(trace);
    // What follows a summary is a new prompt, which no cache could hold.
    threads.set(thread, trace.isCompaction && trace.outcome === "completed" ? [] : earlier);
  }
  return misses;
}

/** Titles, recaps, reviews and jobs carry a thread's id, but each has a prompt of its own. */
function continuesThread({ threadId, role, isCodexsOwn }: Trace): boolean {
  return Boolean(threadId) && !isCodexsOwn && (role === undefined || role === "subagent");
}

function missOf(
  trace: Trace,
  earlier: readonly Trace[],
  caching: ReadonlySet<string>,
  registry: Registry,
): CacheMiss | undefined {
  const last = trace.attempts.findLast(isCounted);
  if (!last || !caching.has(slugOf(last))) return undefined;
  const model = slugOf(last);
  const isOnModel = (attempt: Attempt): attempt is Counted => isCounted(attempt) && slugOf(attempt) === model;
  // A later attempt reads what the first has cached.
  const { usage } = trace.attempts.find(isOnModel) ?? last;
  const hadEnded = ({ outcome, startedAt, durationMs }: Trace): boolean =>
    outcome !== "running" && startedAt + durationMs <= trace.startedAt + last.atMs;
  const previous = earlier.findLast((each) => hadEnded(each) && each.attempts.some(isOnModel));
  const before = previous?.attempts.findLast(isOnModel)?.usage;
  if (!previous || !before) return undefined;
  const reusable = Math.min(before.inputTokens, usage.inputTokens);
  if (usage.cachedTokens >= reusable / 2 || (reusable < SHORTEST_CACHED && !touchesCache(before))) return undefined;
  const tokens = reusable - usage.cachedTokens;
  const price = registry.tryResolve(model).find(({ profile }) => slugOf(profile) === model)?.price;
  return { previousId: previous.id, model, tokens, cost: price && extraCost(price, usage, tokens) };
}

/** Nothing where the price has no lower rate for cached tokens. */
function extraCost(price: Price, usage: Usage, tokens: number): number | undefined {
  const cachedTokens = usage.cachedTokens + tokens;
  const cacheWriteTokens = Math.max(0, usage.cacheWriteTokens - tokens);
  const extra = costAt(price, usage) - costAt(price, { ...usage, cachedTokens, cacheWriteTokens });
  return price.cacheRead !== undefined && extra > 0 ? extra : undefined;
}

function isCounted(attempt: Attempt): attempt is Counted {
  return (attempt.usage?.inputTokens ?? 0) > 0;
}

function touchesCache({ cachedTokens, cacheWriteTokens }: Usage): boolean {
  return cachedTokens + cacheWriteTokens > 0;
}
