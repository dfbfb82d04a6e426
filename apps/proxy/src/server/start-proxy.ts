import type { AddressInfo } from "node:net";
import { oneLine } from "@dragoman/core/internal";
import { HostMemory, type JsonObject } from "@dragoman/core/model";
import { codexHome } from "../home/codex-login";
import { hasCode, SetupError } from "../home/setup-error";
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
import type { ThreadOptions } from "../threads/known-threads";
import { LastTools } from "../threads/last-tools";
import { ThreadRouter } from "../threads/thread-router";
import { SummaryUnsealer } from "../threads/unseal-summaries";
import { UpstreamClient } from "../upstream/client";
import { RetryQueue } from "../upstream/retry-queue";
import { Access } from "./access";
import { type LoadApp, listenThenLoad, loadThenListen } from "./listen";
import { loadEndpoints } from "./load-endpoints";
import type { ProxyState } from "./proxy-state";
import { CatalogEndpoint } from "./serve-catalog";
import type { StopRequests } from "./stop-route";

export interface ProxyOptions extends Observers {
  registry: Registry;
  token: string;
  /** 0 picks a free port. */
  port?: number | undefined;
  host?: string | undefined;
  threads?: ThreadOptions | undefined;
  /** Whether a Codex that fetches the catalog may have no model in its config. */
  mayLackModel?: (() => boolean) | undefined;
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
  /** Takes the port first, and loads the routes on `warmUp()` or for the first request. */
  listensFirst?: boolean | undefined;
}

export interface RunningProxy {
  url: string;
  /** Loads now what the first turn would otherwise wait for. */
  warmUp(): Promise<void>;
  /** Stops taking requests, and waits up to ten minutes for those under way. */
  close(): Promise<void>;
}

export const DEFAULT_PORT = 7878;
const USUAL_TRACE_MEGABYTES = 24;
const SHORTEST_PUBLIC_TOKEN = 16;
/** Start-up is mostly over by then. */
const PRELOAD_AFTER_MS = 150;
const DRAIN_MS = 10 * 60_000;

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

/** Loads ahead of time the code that `startProxy` would load. */
export function loadRoutes(): Promise<typeof import("./routes")> {
  return import("./routes");
}

export async function startProxy(options: ProxyOptions): Promise<RunningProxy> {
  const { registry, port = registry.config.port ?? DEFAULT_PORT, host = "127.0.0.1" } = options;
  if (!isLoopback(host)) checkExposure(host, options);
  const access = new Access(options.token, host.toLowerCase(), () => state.live.access);
  const servesTeam = !isLoopback(host) || Boolean(registry.config.allowed_hosts ?? registry.config.tokens);
  const traceMegabytes =
    registry.config.trace_megabytes ?? (servesTeam && !options.isPrivate ? 0 : USUAL_TRACE_MEGABYTES);
  const catalog = new CatalogEndpoint(
    options.readCodexModels ?? (async () => []),
    options.mayLackModel ?? (() => false),
  );
  const images = new ImageShrinker();
  const storedLogin = new StoredLogin(registry.env, options.askCodexForLogin);
  const state: ProxyState = {
    live: new LiveRegistry(
      registry,
      (error) => {
        // What was learned about a host may not hold for its new settings.
        if (!error) state.memory = new HostMemory();
        options.log?.(error ? `The config was not reloaded: ${oneLine(error, 600)}` : "Reloaded the config.");
      },
      (line) => options.log?.(oneLine(line, 2000)),
    ),
    upstream: new UpstreamClient(registry.env),
    memory: new HostMemory(),
    images,
    describer: new ImageDescriber(images),
    summaries: new SummaryUnsealer(servesTeam ? undefined : codexHome(registry.env)),
    threads: new ThreadRouter({ ...options.threads, codexHome: servesTeam ? undefined : codexHome(registry.env) }),
    lastTools: new LastTools(),
    retries: new RetryQueue(),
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
    monitor: new RequestMonitor(registry.env, traceMegabytes * 2 ** 20, options),
  };
  for (const entry of options.restored ?? []) state.monitor.store.open(entry);
  const { inspectorFolder, stopRequests } = options;
  const loadApp: LoadApp = async (server) =>
    (await loadRoutes()).createApp(state, access, catalog, { server, inspectorFolder, stopRequests });
  const listen = options.listensFirst ? listenThenLoad : loadThenListen;
  const listener = await listen(loadApp, { port, host }).catch((error: unknown) => {
    if (hasCode(error, "EADDRINUSE"))
      throw new SetupError(`Port ${port} is in use. Pick another with --port.`, { cause: error });
    if (hasCode(error, "EACCES"))
      throw new SetupError(`The system reserves port ${port}. Pick another with --port.`, { cause: error });
    throw error;
  });
  const { server } = listener;
  const closing = new AbortController();
  void state.live.keepListsFresh(closing.signal);
  // So the first turn does not wait for the translators. undici is not preloaded, because it takes far more memory.
  const preload = setTimeout(() => void loadEndpoints().catch(() => {}), PRELOAD_AFTER_MS).unref();
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    // If loading fails, the first turn reports it.
    async warmUp() {
      await Promise.allSettled([listener.load(), state.upstream.load(), loadEndpoints()]);
    },
    async close() {
      closing.abort();
      clearTimeout(preload);
      // A kept-alive connection would otherwise stay open after its last answer.
      const sweep = setInterval(() => server.closeIdleConnections(), 20);
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await listener.close();
      clearInterval(sweep);
      clearTimeout(deadline);
      await Promise.all([state.upstream.close(), state.monitor.saveFailures()]);
    },
  };
}
