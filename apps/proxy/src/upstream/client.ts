import type { Environment } from "../home/paths";
import { Connections } from "./connections";
import { type NetworkProxy, readProxyVariables } from "./proxy-variables";
import { type HttpReply, receiveReply } from "./receive-reply";
import type { ReplyRecording } from "./reply-recording";

export interface HttpCall {
  url: URL;
  headers: Record<string, string>;
  /** With a body the call is a POST. */
  body?: string | Buffer | undefined;
  recording?: ReplyRecording | undefined;
  /** How long the provider may be silent. */
  stallMs: number;
  signal: AbortSignal;
}

/** Makes all calls to providers, over kept-alive connections. It never follows a redirect, so no key can. */
export class UpstreamClient {
  private readonly proxyFor: (url: URL) => NetworkProxy | undefined;
  private readonly connections: Connections;

  constructor(env: Environment) {
    this.proxyFor = readProxyVariables(env);
    this.connections = new Connections(env);
  }

  async send({ url, headers, body, stallMs, signal, recording }: HttpCall): Promise<HttpReply> {
    const proxy = this.proxyFor(url);
    const route = this.connections.routeTo(url, proxy, stallMs);
    const request = {
      method: body === undefined ? "GET" : "POST",
      // A server that compresses may hold events back until it has enough of them.
      headers: { "user-agent": "dragoman", "accept-encoding": "identity", ...route.headers, ...headers },
      body,
      ...route.target,
    };
    return receiveReply(route.dispatcher, request, { signal, stallMs, recording, proxy });
  }

  close(): Promise<void> {
    return this.connections.close();
  }
}
