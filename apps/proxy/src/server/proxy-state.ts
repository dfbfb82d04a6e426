import type { IncomingMessage } from "node:http";
import type { HostMemory } from "@dragoman/core";
import type { LRUCache } from "lru-cache";
import type { RequestMonitor } from "../observe/request-monitor";
import type { Login } from "../providers/credentials";
import type { LiveRegistry } from "../providers/registry/live-registry";
import type { StoredLogin } from "../providers/stored-login";
import type { ImageDescriber } from "../services/describe-image";
import type { ImageShrinker } from "../services/image-shrinker";
import type { Spending } from "../spending/spending";
import type { LastTools } from "../threads/last-tools";
import type { ThreadRouter } from "../threads/thread-router";
import type { SummaryUnsealer } from "../threads/unseal-summaries";
import type { UpstreamClient } from "../upstream/client";
import type { Queues } from "../upstream/queues";

/** What all requests to one proxy share. */
export interface ProxyState {
  live: LiveRegistry;
  upstream: UpstreamClient;
  lastTools: LastTools;
  queues: Queues;
  spending: Spending;
  /** The people whose Codex has been sent a ChatGPT plan's limits. */
  sawPlanLimits: Set<string | undefined>;
  /** How often in a row each thread's Codex has been sent to renew its login. */
  loginRenewals: LRUCache<string, number>;
  memory: HostMemory;
  images: ImageShrinker;
  describer: ImageDescriber;
  threads: ThreadRouter;
  summaries: SummaryUnsealer;
  /** The catalog's ETag. Codex fetches the catalog again when a reply names another. */
  catalogTag(): string | undefined;
  /** Every key, token and login that this proxy holds, for a request. No model is shown one. */
  keysToHide(incoming: IncomingMessage): string[];
  loginOf(incoming: IncomingMessage): Login | undefined;
  /** The stored login, for a request that brings none and may use it. */
  storedLoginFor(incoming: IncomingMessage): StoredLogin | undefined;
  monitor: RequestMonitor;
  log(line: string): void;
}
