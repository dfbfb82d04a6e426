import { useEffect, useState } from "preact/hooks";

/** Why a poll's value is stale: an HTTP status, 0 if the proxy is gone, or that its answer is overdue. */
export type Staleness = number | "late";

const stalePolls = new Map<symbol, Staleness>();
const listeners = new Set<(reason: Staleness | undefined) => void>();

/** With no reason, the poll is fresh again or has ended. */
export function reportStaleness(poll: symbol, reason: Staleness | undefined): void {
  if (reason === undefined) stalePolls.delete(poll);
  else stalePolls.set(poll, reason);
  const [first] = stalePolls.values();
  for (const listener of listeners) listener(first);
}

/** Nothing only while all that the page follows is fresh. */
export function useStaleness(): Staleness | undefined {
  const [reason, setReason] = useState<Staleness>();
  useEffect(() => {
    listeners.add(setReason);
    return () => void listeners.delete(setReason);
  }, []);
  return reason;
}
