import type { Trace } from "@dragoman/proxy/traces";

export interface Thread {
  /** Empty for requests that named no thread. */
  id: string;
  parentId: string | undefined;
  /** Its turns, and the threads that it started, newest first. */
  items: (Trace | Thread)[];
}

export function isThread(item: Trace | Thread): item is Thread {
  return "items" in item;
}

/** Takes traces oldest first. Gives the threads that have no parent among them, the last used first. */
export function groupByThread(traces: readonly Trace[]): Thread[] {
  const threads = new Map<string, Thread>();
  const roots: Thread[] = [];
  for (const trace of traces) {
    const { threadId: id = "", parentThreadId: parentId } = trace;
    let thread = threads.get(id);
    if (!thread) {
      thread = { id, parentId, items: [] };
      // Only an earlier thread can be a parent, so no thread comes to hold itself.
      const parent = parentId ? threads.get(parentId) : undefined;
      (parent?.items ?? roots).unshift(thread);
      threads.set(id, thread);
    }
    thread.items.unshift(trace);
  }
  return roots.sort((a, b) => lastUseOf(b) - lastUseOf(a));
}

function lastUseOf(thread: Thread): number {
  return Math.max(...turnsOf([thread]).map(({ startedAt }) => startedAt));
}

/** In the order of the list. */
export function turnsOf(items: readonly (Trace | Thread)[]): Trace[] {
  return items.flatMap((item) => (isThread(item) ? turnsOf(item.items) : item));
}

/** A thread stays for as long as it or one that it started has a turn left. */
export function keepTurns(threads: readonly Thread[], isKept: (trace: Trace) => boolean): Thread[] {
  return threads
    .map((thread) => ({
      ...thread,
      items: thread.items.flatMap((item): Thread["items"] => {
        if (isThread(item)) return keepTurns([item], isKept);
        return isKept(item) ? [item] : [];
      }),
    }))
    .filter(({ items }) => items.length > 0);
}
