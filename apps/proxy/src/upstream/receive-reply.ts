import { addAbortListener, setMaxListeners } from "node:events";
import type { UpstreamReply } from "@dragoman/core";
import { Failure } from "@dragoman/core/model";
import type { Dispatcher } from "undici";
import { isEncoding, readEncodings } from "../compression/encoding";
import { failedToConnect } from "./connections";
import { decodeReply } from "./decode-reply";
import { explainConnectError, explainReplyError, proxyRefusal } from "./explain-error";
import { maskSecrets } from "./mask-secrets";
import { basicToken, hasCredentials, type NetworkProxy } from "./proxy-variables";
import { chunksOf, readWhole } from "./reply-body";
import type { ReplyRecording } from "./reply-recording";

/** After its last event, a provider gets this long to end the response, so that the connection can be used again. */
const LINGER_MS = 500;

export interface HttpReply extends UpstreamReply {
  headers: { get(name: string): string | undefined; all: Dispatcher.ResponseData["headers"] };
  /** Already decompressed. */
  body: AsyncIterable<Uint8Array>;
}

interface Reception {
  signal: AbortSignal;
  /** How long the host may be silent. */
  stallMs: number;
  recording?: ReplyRecording | undefined;
  proxy: NetworkProxy | undefined;
}

/** Makes one request, and records what the reply's reader gets. */
export async function receiveReply(
  dispatcher: Dispatcher,
  request: Dispatcher.RequestOptions,
  reception: Reception,
): Promise<HttpReply> {
  const { signal, stallMs, recording, proxy } = reception;
  // Many calls may share a signal, and Node would warn on the terminal that Codex is drawing on.
  setMaxListeners(0, signal);
  try {
    const options = { ...request, signal, headersTimeout: stallMs, bodyTimeout: stallMs };
    const response = await untilAborted(dispatcher.request(options), signal);
    const { statusCode: status, headers: all } = response;
    if (proxy && status === 407) {
      letGo(response);
      throw proxyRefusal(proxy, status);
    }
    if (recording && status >= 300) recording.errorHeaders = all;
    return { status, headers: { all, get: (name) => all[name]?.toString() }, body: readBody(response, reception) };
  } catch (error) {
    throw recordBreakage(explain(error, reception), "unreachable", recording);
  }
}

/** undici acts on a signal only once it has connected. */
function untilAborted<Result>(pending: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    pending.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

async function* readBody(response: Dispatcher.ResponseData, reception: Reception): AsyncGenerator<Uint8Array> {
  const { statusCode: status, headers, body } = response;
  const { signal, recording, proxy } = reception;
  // Some servers name a character set here. As in a browser, what is not an encoding is passed over.
  const encodings = readEncodings(headers["content-encoding"]?.toString()).filter(isEncoding);
  let chunks = encodings.length > 0 ? decodeReply(body, encodings, signal) : chunksOf(body);
  if (status >= 300 && proxy && hasCredentials(proxy)) chunks = withoutCredentials(chunks, proxy);
  try {
    for await (const chunk of chunks) {
      recording?.add(chunk);
      yield chunk;
    }
  } catch (error) {
    throw recordBreakage(explain(error, reception), "stream_cut", recording);
  } finally {
    letGo(response);
  }
}

/** A proxy's error page may quote the request's headers. */
async function* withoutCredentials(page: AsyncIterable<Uint8Array>, proxy: NetworkProxy): AsyncGenerator<Uint8Array> {
  const text = (await readWhole(page)).toString();
  yield Buffer.from(maskSecrets(text, [basicToken(proxy), proxy.password || proxy.username]));
}

function letGo({ body }: Dispatcher.ResponseData): void {
  body.dump({ limit: Number.MAX_SAFE_INTEGER, signal: AbortSignal.timeout(LINGER_MS) }).catch(() => {});
}

function explain(error: unknown, { signal, proxy, stallMs }: Reception): unknown {
  if (signal.aborted) return signal.reason instanceof Failure ? signal.reason : new Error("no answer in time");
  if (!(error instanceof Error)) return error;
  return failedToConnect(error) ? explainConnectError(error, proxy) : explainReplyError(error, proxy, stallMs);
}

function recordBreakage(
  error: unknown,
  code: "unreachable" | "stream_cut",
  recording: ReplyRecording | undefined,
): unknown {
  if (recording) recording.breakage = error instanceof Failure ? error.code : code;
  return error;
}
