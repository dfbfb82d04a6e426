import type { SecureContext } from "node:tls";
import { Agent, buildConnector, type Dispatcher, Pool, ProxyAgent } from "undici";
import type { Environment } from "../home/paths";
import { loadTrust } from "./certificates";
import { bareHost } from "./no-proxy";
import { isSocks, type NetworkProxy, proxyHeaders } from "./proxy-variables";
import { openSocksTunnel } from "./socks-tunnel";

const connectErrors = new WeakSet<Error>();
const POOL: Agent.Options = {
  // Turns are minutes apart, and a new TLS connection costs more than all of the translation.
  keepAliveTimeout: 60_000,
  factory: (origin, options) =>
    new Pool(origin, options).on("connectionError", (_origin, _targets, error) => connectErrors.add(error)),
};

/** An error's code does not tell: a silent network proxy and a silent provider give the same one. */
export function failedToConnect(error: Error): boolean {
  return connectErrors.has(error);
}

/** For each step of connecting: the socket, a proxy's tunnel and TLS. */
export const CONNECT_MS = 10_000;

interface ConnectOptions {
  secureContext: SecureContext | undefined;
  timeout: number;
  /** The name that the certificate must have, when the URL holds an address. */
  servername?: string | undefined;
}

/** How to send a request for one URL. */
export interface Route {
  dispatcher: Dispatcher;
  target: { origin: string; path: string; servername?: string };
  headers: Record<string, string>;
}

/** The kept-alive connections to providers, direct or through a proxy. */
export class Connections {
  private readonly dispatchers = new Map<string, Dispatcher>();

  constructor(private readonly env: Environment) {}

  /** Connecting never takes longer than the silence that the provider is allowed. */
  routeTo(url: URL, proxy: NetworkProxy | undefined, stallMs: number): Route {
    const path = url.pathname + url.search;
    const timeout = Math.min(stallMs, CONNECT_MS);
    if (!proxy || isSocks(proxy) || url.protocol === "https:") {
      const dispatcher = this.dispatcherFor(url, proxy, timeout);
      return { dispatcher, target: { origin: url.origin, path }, headers: {} };
    }
    // Many proxies allow CONNECT only to port 443, so plain HTTP is handed to the proxy with its full URL.
    return {
      dispatcher: this.dispatcherFor(proxy.url, undefined, timeout),
      target: { origin: proxy.url.origin, path: url.origin + path, servername: bareHost(proxy.url.hostname) },
      headers: { host: url.host, ...proxyHeaders(proxy) },
    };
  }

  async close(): Promise<void> {
    await Promise.all([...this.dispatchers.values()].map((dispatcher) => dispatcher.destroy()));
  }

  private dispatcherFor(url: URL, tunnel: NetworkProxy | undefined, timeout: number): Dispatcher {
    const key = `${url.protocol} ${tunnel?.variable} ${timeout}`;
    const known = this.dispatchers.get(key);
    if (known) return known;
    // A call without TLS neither pays for loading the certificates nor fails on a bad file of them.
    const trust = url.protocol === "https:" ? loadTrust(this.env) : undefined;
    const dispatcher = createDispatcher(tunnel, { secureContext: trust, timeout });
    this.dispatchers.set(key, dispatcher);
    return dispatcher;
  }
}

export function createDispatcher(tunnel: NetworkProxy | undefined, connect: ConnectOptions): Dispatcher {
  if (!tunnel) return new Agent({ ...POOL, connect });
  if (isSocks(tunnel)) return new Agent({ ...POOL, connect: socksConnector(tunnel, connect) });
  return new ProxyAgent({
    ...POOL,
    uri: tunnel.url.href,
    headers: proxyHeaders(tunnel),
    proxyTls: { secureContext: connect.secureContext, timeout: connect.timeout },
    requestTls: connect,
    // Left to itself, undici waits five minutes for the answer to CONNECT.
    clientFactory: (origin, options) => new Pool(origin, { ...options, headersTimeout: connect.timeout }),
  });
}

/** undici's own SOCKS agent is experimental, and says so on the terminal that Codex is drawing on. */
function socksConnector(proxy: NetworkProxy, options: ConnectOptions): buildConnector.connector {
  const startTls = buildConnector(options);
  return async (target, done) => {
    try {
      const socket = await openSocksTunnel(proxy, target, options.timeout);
      if (target.protocol === "https:") startTls({ ...target, httpSocket: socket }, done);
      else done(null, socket);
    } catch (error) {
      // The library's error holds its options, and so the password.
      done(new Error(error instanceof Error ? error.message : ""), null);
    }
  };
}
