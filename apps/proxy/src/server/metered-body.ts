import type { IncomingMessage } from "node:http";
import { finished, PassThrough, Readable } from "node:stream";
import { Failure, LIMITS } from "@dragoman/core/model";
import { decompress } from "../compression/decompress";
import { readEncodings } from "../compression/encoding";
import { TooLargeError } from "../compression/too-large-error";
import { bodyTooLarge, type Share } from "./body-budget";

/** An upload that has stopped must not keep its share of the budget. */
const LONGEST_SILENCE_MS = 30_000;
/** Enough for a full body at the 8 MiB window that HTTP allows. */
const MOST_ZSTD_WORK = 2 ** 33;

const cutOff = (): Failure => new Failure("bad_request", "its body was cut off");
const stoppedArriving = (): Failure => new Failure("bad_request", "its body stopped arriving");

/**
 * A body for Fastify to read, decompressed. Until `share` has room for more, the rest stays with the client.
 * Fastify alone bounds neither the bytes of all requests together nor a client's silence.
 */
export function meteredBody(incoming: IncomingMessage, share: Share): Readable {
  // Fastify compares this with Content-Length, which Node has already enforced.
  const receivedEncodedLength = Number(incoming.headers["content-length"] ?? 0);
  return Object.assign(Readable.from(meter(incoming, share)), { receivedEncodedLength });
}

async function* meter(incoming: IncomingMessage, share: Share): AsyncGenerator<Uint8Array> {
  const encoding = readEncodings(incoming.headers["content-encoding"]).join(", ");
  const length = incoming.headers["content-length"];
  // Leaving a loop over `incoming` itself would close the socket, and with it the way to say why.
  const upload = new PassThrough().on("error", () => {});
  finished(incoming, (error) => error && upload.destroy(cutOff()));
  try {
    await (encoding || length === undefined ? share.grow(0) : share.reserve(Number(length)));
    const sent = receive(incoming.pipe(upload));
    let bytes = 0;
    for await (const chunk of encoding ? decompressed(sent, encoding) : sent) {
      bytes += chunk.length;
      if (bytes > share.bytes) await share.grow(bytes);
      yield chunk;
    }
    share.shrink(bytes);
  } finally {
    incoming.unpipe(upload).resume();
    upload.destroy();
  }
}

/** The chunks as they were sent. Only time spent waiting for the client counts as its silence. */
async function* receive(upload: PassThrough): AsyncGenerator<Uint8Array> {
  const giveUp = (): void => void upload.destroy(stoppedArriving());
  let timer = setTimeout(giveUp, LONGEST_SILENCE_MS);
  let bytes = 0;
  try {
    for await (const chunk of upload) {
      clearTimeout(timer);
      bytes += chunk.length;
      if (bytes > LIMITS.requestBytes) throw bodyTooLarge();
      yield chunk;
      timer = setTimeout(giveUp, LONGEST_SILENCE_MS);
    }
  } finally {
    clearTimeout(timer);
  }
}

/** Codex compresses its requests with zstd when it has a ChatGPT login. */
async function* decompressed(chunks: AsyncIterable<Uint8Array>, encoding: string): AsyncGenerator<Uint8Array> {
  if (encoding !== "gzip" && encoding !== "zstd")
    throw new Failure("bad_request", `the Content-Encoding ${encoding} is not gzip or zstd`);
  try {
    yield* decompress(chunks, encoding, MOST_ZSTD_WORK);
  } catch (error) {
    if (error instanceof Failure) throw error;
    if (error instanceof TooLargeError) throw new Failure("request_too_large", error.message);
    throw new Failure("bad_request", `the body is not valid ${encoding}`);
  }
}
