import { isIP, isIPv6 } from "node:net";
import type { Environment } from "../home/paths";
import { loadTrust } from "./certificates";
import { CONNECT_MS, createDispatcher } from "./connections";
import { bareHost } from "./no-proxy";
import { readProxyVariables } from "./proxy-variables";
import { type HttpReply, receiveReply } from "./receive-reply";

const STALL_MS = 20_000;

export interface PinnedCall {
  url: URL;
  /** The only address to connect to. */
  address: string;
  headers: Record<string, string>;
  env: Environment;
  signal: AbortSignal;
}

/**
 * A GET over a connection of its own, which is closed once `read` is done. Nobody looks the URL's name up again:
 * a network proxy is asked for a tunnel to the address, and the name goes only in TLS and in `Host`.
 */
export async function pinnedGet<Result>(
  { url, address, headers, env, signal }: PinnedCall,
  read: (reply: HttpReply) => Promise<Result>,
): Promise<Result> {
  const proxy = readProxyVariables(env)(url);
  const name = bareHost(url.hostname);
  const usesTls = url.protocol === "https:" || proxy?.url.protocol === "https:";
  const dispatcher = createDispatcher(proxy, {
    secureContext: usesTls ? loadTrust(env) : undefined,
    servername: isIP(name) ? undefined : name,
    timeout: CONNECT_MS,
  });
  const host = isIPv6(address) ? `[${address}]` : address;
  const request = {
    origin: new URL(`${url.protocol}//${host}:${url.port}`).origin,
    path: url.pathname + url.search,
    method: "GET",
    headers: { ...headers, host: url.host },
  };
  try {
    return await read(await receiveReply(dispatcher, request, { signal, stallMs: STALL_MS, proxy }));
  } finally {
    await dispatcher.destroy();
  }
}
