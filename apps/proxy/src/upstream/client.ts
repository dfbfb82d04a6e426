import type { Environment } from "../home/paths";
import type { Connections } from "./connections";
import { type NetworkProxy, readProxyVariables } from "./proxy-variables";
import { type HttpReply, type ReplyWatcher, receiveReply } from "./receive-reply";
import type { ReplyRecording } from "./reply-recording";

export interface HttpCall {
  url: URL;
  headers: Record<string, string>;
  /** With a body the call is a POST. */
  body?: string | Buffer | undefined;
  recording?: ReplyRecording | undefined;
  watcher?: ReplyWatcher | undefined;
  /** How long the provider may be silent. */
  stallMs: number;
  signal: AbortSignal;
}

/** Makes all calls to providers, over kept-alive connections. It never follows a redirect, so no key can. */
export class UpstreamClient {
  private readonly proxyFor: (url: URL) => NetworkProxy | undefined;
  private connections: Promise<Connections> | undefined;

  constructor(private readonly env: Environment) {
    this.proxyFor = readProxyVariables(env);
  }

  async send({ url, headers, body, stallMs, signal, recording, watcher }: HttpCall): Promise<HttpReply> {
    const proxy = this.proxyFor(url);
    const route = (await this.load()).routeTo(url, proxy, stallMs);
    const options = {
      method: body === undefined ? "GET" : "POST",
      // A server that compresses may hold events back until it has enough of them.
      headers: { "user-agent": "dragoman", "accept-encoding": "identity", ...route.headers, ...headers },
      body,
      headersTimeout: stallMs,
      bodyTimeout: stallMs,
      ...route.target,
    };
    return new Promise((resolve, reject) =>
      route.dispatcher.dispatch(options, receiveReply({ signal, stallMs, recording, watcher, proxy }, resolve, reject)),
    );
  }

  /** undici is loaded on first use, because start-up does not need it. */
  load(): Promise<Connections> {
    this.connections ??= import("./connections").then(({ Connections }) => new Connections(this.env));
    return this.connections;
  }

  async close(): Promise<void> {
    await (await this.connections)?.close();
  }
}
