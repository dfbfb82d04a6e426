import { FaultError, type UpstreamReply } from "@dragoman/core";
import type { Dispatcher } from "undici";
import type { Environment } from "../setup/paths";
import { hasCode, SetupError } from "../setup/setup-error";
import type { ReplyRecording } from "../traces/reply-recording";
import { ReplyBody } from "./reply-body";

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

export interface HttpReply extends UpstreamReply {
  headers: { get(name: string): string | undefined; all: Readonly<Record<string, string | string[] | undefined>> };
  body: AsyncIterable<Uint8Array>;
}

// Turns are minutes apart, and a new TLS connection costs more than all of the translation.
const POOL = { keepAliveTimeout: 60_000 };
const LOOPBACK = "localhost,127.0.0.1,[::1]";

/** Makes all calls to providers, over kept-alive connections. It never follows a redirect, so no key can. */
export class UpstreamClient {
  private readonly proxies: { httpProxy: string; httpsProxy: string; noProxy: string };
  private dispatcher: Promise<Dispatcher> | undefined;

  constructor(env: Environment) {
    const read = (name: string): string => (env[name.toLowerCase()] || env[name] || "").trim();
    const [httpProxy = "", httpsProxy = ""] = ["HTTP_PROXY", "HTTPS_PROXY"].map((name) => proxyUrl(name, read(name)));
    this.proxies = {
      httpProxy,
      httpsProxy,
      noProxy: read("NO_PROXY") === "*" ? "*" : `${read("NO_PROXY")},${LOOPBACK}`,
    };
  }

  async send({ url, headers, body, stallMs, signal, recording }: HttpCall): Promise<HttpReply> {
    const dispatcher = await this.connect();
    const options = {
      origin: url.origin,
      path: url.pathname + url.search,
      method: body === undefined ? "GET" : "POST",
      headers: { "user-agent": "dragoman", "accept-encoding": "identity", ...headers },
      body,
      headersTimeout: stallMs,
      bodyTimeout: stallMs,
    };
    return new Promise((resolve, reject) =>
      dispatcher.dispatch(options, receive({ signal, stallMs, recording }, resolve, reject)),
    );
  }

  async close(): Promise<void> {
    await (await this.dispatcher)?.destroy();
  }

  /** undici is loaded on first use, because start-up does not need it. */
  private connect(): Promise<Dispatcher> {
    const { proxies } = this;
    this.dispatcher ??= import("undici").then(({ Agent, EnvHttpProxyAgent }) =>
      proxies.httpProxy || proxies.httpsProxy ? new EnvHttpProxyAgent({ ...POOL, ...proxies }) : new Agent(POOL),
    );
    return this.dispatcher;
  }
}

/** Like curl, takes `host:port` for an HTTP proxy. */
function proxyUrl(variable: string, value: string): string {
  const url = !value || value.includes("://") ? value : `http://${value}`;
  if (url && !(URL.canParse(url) && /^(?:https?|socks5?):/i.test(url))) {
    throw new SetupError(`${variable} is not an http, https or socks5 URL. Correct it or unset it.`);
  }
  return url;
}

function receive(
  { signal, stallMs, recording }: Pick<HttpCall, "signal" | "stallMs" | "recording">,
  resolve: (reply: HttpReply) => void,
  reject: (error: Error) => void,
): Dispatcher.DispatchHandler {
  let body: ReplyBody | undefined;
  let request: Dispatcher.DispatchController | undefined;
  const finish = (error?: Error): void => {
    signal.removeEventListener("abort", cancel);
    if (error && recording)
      recording.breakage = error instanceof FaultError ? error.fault.code : body ? "stream_cut" : "unreachable";
    if (error) reject(error);
    body?.end(error);
  };
  const cancel = (): void => {
    const error = new Error("no answer in time");
    request?.abort(error);
    finish(error);
  };
  if (signal.aborted) cancel();
  else signal.addEventListener("abort", cancel);
  return {
    onRequestStart(controller) {
      request = controller;
      if (signal.aborted) cancel();
    },
    onResponseStart(controller, status, all) {
      if (status < 200) return;
      if (recording) recording.retryAfter = all["retry-after"]?.toString();
      body = new ReplyBody(controller);
      resolve({ status, body, headers: { all, get: (name) => all[name]?.toString() } });
    },
    onResponseData(_controller, chunk) {
      recording?.add(chunk);
      body?.add(chunk);
    },
    onResponseEnd: () => finish(),
    onResponseError(_controller, error) {
      finish(explain(error, stallMs));
    },
  };
}

function explain(error: Error, stallMs: number): Error {
  if (hasCode(error, "UND_ERR_HEADERS_TIMEOUT") || hasCode(error, "UND_ERR_BODY_TIMEOUT")) {
    return new FaultError("stalled", `nothing came for ${stallMs / 1000} s`);
  }
  if (hasCode(error, "UND_ERR_INVALID_ARG") && error.message.endsWith("header")) {
    return new FaultError("bad_key", "it has a line break or another character that a header cannot carry");
  }
  // A refused connection to a name with several addresses has a code and no message.
  return error.message || !("code" in error) ? error : new Error(String(error.code));
}
