import { oneLine } from "@dragoman/core/internal";
import { HostMemory, type JsonObject } from "@dragoman/core/model";
import { LRUCache } from "lru-cache";
import { codexHome } from "../home/codex-login";
import { dragomanPaths } from "../home/paths";
import { SetupError } from "../home/setup-error";
import { type Observers, RequestMonitor } from "../observe/request-monitor";
import type { Entry } from "../observe/traces/trace-store";
import { isLoopback } from "../providers/base-url";
import { readLogin } from "../providers/credentials";
import { heldKeys } from "../providers/registry/held-keys";
import { LiveRegistry } from "../providers/registry/live-registry";
import type { Registry } from "../providers/registry/registry";
import { type AskCodexForLogin, StoredLogin } from "../providers/stored-login";
import { ImageDescriber } from "../services/describe-image";
import { ImageShrinker } from "../services/image-shrinker";
import { LocalLedger } from "../spending/local-ledger";
import { Spending } from "../spending/spending";
import type { ThreadOptions } from "../threads/known-threads";
import { LastTools } from "../threads/last-tools";
import { ThreadRouter } from "../threads/thread-router";
import { SummaryUnsealer } from "../threads/unseal-summaries";
import { UpstreamClient } from "../upstream/client";
import { Queues } from "../upstream/queues";
import { Access } from "./access";
import { joinReplicas } from "./join-replicas";
import { listen } from "./listen";
import type { ProxyState } from "./proxy-state";
import { createApp } from "./routes";
import { CatalogEndpoint } from "./serve-catalog";
import type { StopRequests } from "./stop-route";
import { findVariableError } from "./variable-error";

export interface ProxyOptions extends Observers {
  registry: Registry;
  /** Why `registry` is not the config's. Each turn fails with it until the files are mended, or for good if a variable is wrong. */
  configError?: string | undefined;
  token: string;
  /** 0 picks a free port. */
  port?: number | undefined;
  host?: string | undefined;
  threads?: ThreadOptions | undefined;
  /** Whether a Codex that fetches the catalog may have no model in its config. */
  mayLackModel?: (() => boolean) | undefined;
  /** Codex may hold a catalog from an earlier proxy at this address. */
  hasPredecessors?: boolean | undefined;
  /** Reads Codex's own catalog entries, for OpenAI's models. */
  readCodexModels?: (() => Promise<JsonObject[]>) | undefined;
  askCodexForLogin?: AskCodexForLogin | undefined;
  /** The inspector's built files. Without them only its data is served. */
  inspectorFolder?: string | undefined;
  /** Earlier turns for the inspector to show. */
  restored?: readonly Entry[] | undefined;
  /** It serves one user's run of Codex, even if the config also describes a team's proxy. */
  isPrivate?: boolean;
  stopRequests?: StopRequests | undefined;
}

export interface RunningProxy {
  url: string;
  /** Stops taking requests, and waits up to ten minutes for those under way. */
  close(): Promise<void>;
}

export const DEFAULT_PORT = 7878;
const USUAL_TRACE_MEGABYTES = 24;
const SHORTEST_PUBLIC_TOKEN = 16;

function checkExposure(host: string, { registry, token }: ProxyOptions): void {
  const missing: string[] = [];
  if (token.length < SHORTEST_PUBLIC_TOKEN) {
    missing.push(`a token of at least ${SHORTEST_PUBLIC_TOKEN} characters in DRAGOMAN_TOKEN`);
  }
  if (!registry.config.allowed_hosts?.length) {
    missing.push('the names that clients use in the config, as allowed_hosts = ["NAME"]');
  }
  if (missing.length > 0) throw new SetupError(`Listening on ${host} needs ${missing.join(", and ")}.`);
}

export async function startProxy(options: ProxyOptions): Promise<RunningProxy> {
  const { registry, port = registry.config.port ?? DEFAULT_PORT, host = "127.0.0.1" } = options;
  if (!isLoopback(host)) checkExposure(host, options);
  const access = new Access(options.token, host.toLowerCase(), () => state.live.access);
  const isTeamConfig = Boolean(registry.config.allowed_hosts ?? registry.config.tokens);
  const servesTeam = !isLoopback(host) || (isTeamConfig && !options.isPrivate);
  const traceMegabytes = registry.config.trace_megabytes ?? (servesTeam ? 0 : USUAL_TRACE_MEGABYTES);
  const catalog = new CatalogEndpoint(
    options.readCodexModels ?? (async () => []),
    options.mayLackModel ?? (() => false),
    options.hasPredecessors,
  );
  const variableError = findVariableError(registry.env);
  if (variableError && options.configError === undefined) throw new SetupError(variableError);
  const ledger = new LocalLedger(dragomanPaths(registry.env).usage);
  const images = new ImageShrinker();
  const storedLogin = new StoredLogin(registry.env, options.askCodexForLogin);
  const monitor = new RequestMonitor(registry.env, traceMegabytes * 2 ** 20, {
    ...options,
    onLogged: ({ id }) => ledger.settle(id),
  });
  const storeUrl = options.isPrivate ? undefined : registry.config.store_url;
  const shared = await joinReplicas(storeUrl, { ledger, monitor, log: options.log });
  const ownCodex = servesTeam ? undefined : codexHome(registry.env);
  const state: ProxyState = {
    live: new LiveRegistry(
      registry,
      (error) => {
        // What was learned about a host may not hold for its new settings.
        if (!error) state.memory = new HostMemory();
        options.log?.(error ? `The config was not reloaded: ${oneLine(error, 600)}` : "Reloaded the config.");
        if (state.live.current.config.store_url !== registry.config.store_url) state.log("store_url needs a restart.");
      },
      (line) => options.log?.(oneLine(line, 2000)),
      options.configError,
      variableError !== undefined,
    ),
    upstream: new UpstreamClient(variableError ? {} : registry.env),
    sawPlanLimits: new Set(),
    loginRenewals: new LRUCache({ max: 1000 }),
    memory: new HostMemory(),
    images,
    describer: new ImageDescriber(images),
    summaries: new SummaryUnsealer(ownCodex),
    threads: new ThreadRouter({ ...options.threads, codexHome: ownCodex }, shared.served),
    lastTools: new LastTools(),
    queues: new Queues(),
    spending: new Spending(shared.ledger, () => state.live.current),
    catalogTag: () => catalog.tag(state.live.current),
    keysToHide({ headers }) {
      const tokens = [options.token, headers.authorization?.split(" ").at(-1)];
      return heldKeys(state.live.current, servesTeam ? tokens : [...tokens, ...storedLogin.secrets]);
    },
    loginOf(incoming) {
      const { headers } = incoming;
      return access.holderOf(headers.authorization) ? state.storedLoginFor(incoming)?.known : readLogin(headers);
    },
    storedLoginFor({ headers }) {
      // A Codex that runs a command for our token sends no login. The stored one is for the owner's own Codex.
      return access.holderOf(headers.authorization)?.kind === "owner" && !servesTeam ? storedLogin : undefined;
    },
    log: (line) => options.log?.(line),
    monitor,
  };
  for (const entry of options.restored ?? []) state.monitor.store.open(entry);
  const listener = await listen(createApp(state, access, catalog, options), port, host).catch(
    async (error: unknown) => {
      await shared.close();
      throw error;
    },
  );
  const closing = new AbortController();
  void state.live.keepListsFresh(closing.signal);
  return {
    url: listener.url,
    async close() {
      closing.abort();
      await listener.close();
      await Promise.all([state.upstream.close(), state.monitor.saveFailures(), shared.close()]);
    },
  };
}
