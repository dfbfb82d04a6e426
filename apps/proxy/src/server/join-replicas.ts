import { readStoreUrl } from "../home/config/store-url";
import type { RequestMonitor } from "../observe/request-monitor";
import type { Ledger } from "../spending/ledger";
import { SharedLedger } from "../spending/shared-ledger";
import { Store } from "../store/store";
import { ServedThreads } from "../threads/known-threads";

/** What a proxy has in common with its team's other replicas. Without a store, it keeps these to itself. */
export interface Shared {
  ledger: Ledger;
  served: ServedThreads;
  close(): Promise<void>;
}

export interface OwnParts {
  ledger: Ledger;
  monitor: RequestMonitor;
  log: ((line: string) => void) | undefined;
}

export async function joinReplicas(storeUrl: string | undefined, { ledger, monitor, log }: OwnParts): Promise<Shared> {
  const address = readStoreUrl(storeUrl);
  if (!address) return { ledger, served: new ServedThreads(), async close() {} };
  const [store, metrics] = await Promise.all([Store.open(address, log), monitor.metrics]);
  metrics.gauge("store_up", "Whether the replicas' store answers.", () => Number(store.isUp));
  return { ledger: new SharedLedger(store, ledger), served: new ServedThreads(store), close: () => store.close() };
}
