import type { UpstreamReply } from "@dragoman/core";
import { Failure } from "@dragoman/core/model";
import type { Dispatcher } from "undici";
import { isEncoding, readEncodings } from "../compression/encoding";
import { decodeReply } from "./decode-reply";
import { explainConnectError, explainReplyError, proxyRefusal } from "./explain-error";
import { maskSecrets } from "./mask-secrets";
import { basicToken, hasCredentials, type NetworkProxy } from "./proxy-variables";
import { ReplyBody, readWhole } from "./reply-body";
import type { ReplyRecording } from "./reply-recording";

type Headers = Readonly<Record<string, string | string[] | undefined>>;

export interface HttpReply extends UpstreamReply {
  headers: { get(name: string): string | undefined; all: Headers };
  /** Already decompressed. */
  body: AsyncIterable<Uint8Array>;
}

/** Is told of a reply as it arrives, whether or not it is being read. */
export interface ReplyWatcher {
  /** `giveUp` ends the call with that failure. */
  onStart(giveUp: (failure: Failure) => void): void;
  onData(): void;
  onEnd(): void;
}

export interface Reception {
  signal: AbortSignal;
  stallMs: number;
  recording: ReplyRecording | undefined;
  watcher: ReplyWatcher | undefined;
  proxy: NetworkProxy | undefined;
}

/** Turns undici's callbacks for one request into a reply, and records what the reply's reader gets. */
export function receiveReply(
  reception: Reception,
  resolve: (reply: HttpReply) => void,
  reject: (error: Error) => void,
): Dispatcher.DispatchHandler {
  const { signal, stallMs, recording, watcher, proxy } = reception;
  let body: ReplyBody | undefined;
  let isRewritten = false;
  let request: Dispatcher.DispatchController | undefined;
  let givenUp: Error | undefined;
  const finish = (error?: Error): void => {
    signal.removeEventListener("abort", cancel);
    watcher?.onEnd();
    if (error && recording) {
      const networkCode = body ? "stream_cut" : "unreachable";
      recording.breakage ??= error instanceof Failure ? error.code : networkCode;
    }
    if (error) reject(error);
    body?.end(error);
  };
  const giveUp = (error: Error): void => {
    givenUp = error;
    request?.abort(error);
    finish(error);
  };
  const cancel = (): void => giveUp(signal.reason instanceof Failure ? signal.reason : new Error("no answer in time"));
  watcher?.onStart(giveUp);
  if (signal.aborted) cancel();
  else signal.addEventListener("abort", cancel);
  return {
    onRequestStart(controller) {
      request = controller;
      if (givenUp) controller.abort(givenUp);
    },
    onResponseStart(controller, status, all) {
      if (status < 200) return;
      if (proxy && status === 407) return controller.abort(proxyRefusal(proxy, status));
      if (recording && status >= 300) recording.errorHeaders = all;
      body = new ReplyBody(controller);
      const rewritten = rewrite(body, status, all, reception);
      isRewritten = rewritten !== undefined;
      resolve({ status, body: rewritten ?? body, headers: { all, get: (name) => all[name]?.toString() } });
    },
    onResponseData(_controller, chunk) {
      watcher?.onData();
      if (!isRewritten) recording?.add(chunk);
      body?.add(chunk);
    },
    onResponseEnd: () => finish(),
    onResponseError(_controller, error) {
      finish(request ? explainReplyError(error, proxy, stallMs) : explainConnectError(error, proxy));
    },
  };
}

/** Nothing for the usual reply, which is read as it comes. */
function rewrite(
  body: ReplyBody,
  status: number,
  headers: Headers,
  { signal, recording, proxy }: Reception,
): AsyncIterable<Uint8Array> | undefined {
  // Some servers name a character set here. As in a browser, what is not an encoding is passed over.
  const encodings = readEncodings(headers["content-encoding"]?.toString()).filter(isEncoding);
  let chunks: AsyncIterable<Uint8Array> = body;
  if (encodings.length > 0) chunks = decodeReply(body, encodings, signal);
  if (status >= 300 && proxy && hasCredentials(proxy)) chunks = withoutCredentials(chunks, proxy);
  if (chunks === body) return undefined;
  return recording ? recorded(chunks, recording) : chunks;
}

/** A proxy's error page may quote the request's headers. */
async function* withoutCredentials(page: AsyncIterable<Uint8Array>, proxy: NetworkProxy): AsyncGenerator<Uint8Array> {
  const text = (await readWhole(page)).toString();
  yield Buffer.from(maskSecrets(text, [basicToken(proxy), proxy.password || proxy.username]));
}

async function* recorded(chunks: AsyncIterable<Uint8Array>, recording: ReplyRecording): AsyncGenerator<Uint8Array> {
  try {
    for await (const chunk of chunks) {
      recording.add(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length));
      yield chunk;
    }
  } catch (error) {
    if (error instanceof Failure) recording.breakage = error.code;
    throw error;
  }
}
