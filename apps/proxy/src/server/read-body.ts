import type { IncomingMessage } from "node:http";
import { PassThrough } from "node:stream";
import { Failure, LIMITS } from "@dragoman/core/model";
import { readEncodings } from "../compression/encoding";
import { TooLargeError } from "../compression/too-large-error";
import { bodyTooLarge, type Share } from "./body-budget";

/** An upload that has stopped must not keep its share of the budget. */
const LONGEST_SILENCE_MS = 30_000;
/** Enough for a full body at the 8 MiB window that HTTP allows. */
const MOST_ZSTD_WORK = 2 ** 33;

const cutOff = (): Failure => new Failure("bad_request", "its body was cut off");
const stoppedArriving = (): Failure => new Failure("bad_request", "its body stopped arriving");

/** Reads and decompresses a body. Until `share` has room for more, the rest stays with the client. */
export async function readBody(incoming: IncomingMessage, share: Share): Promise<Buffer> {
  const encoding = readEncodings(incoming.headers["content-encoding"]).join(", ");
  const length = incoming.headers["content-length"];
  if (Number(length) > LIMITS.requestBytes) throw bodyTooLarge();
  if (!encoding && length !== undefined) return readKnownLength(incoming, Number(length), share);
  // Leaving a loop over `incoming` itself would close the socket, and with it the way to say why.
  const upload = new PassThrough();
  const breakOff = (): void => {
    if (!incoming.readableEnded) upload.destroy(cutOff());
  };
  incoming.once("close", breakOff).pipe(upload.on("error", () => {}));
  if (incoming.destroyed) breakOff();
  try {
    return await readUnknownLength(encoding ? decompressed(receive(upload), encoding) : receive(upload), share);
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
  const { decompress } = await import("../compression/decompress");
  try {
    yield* decompress(chunks, encoding, MOST_ZSTD_WORK);
  } catch (error) {
    if (error instanceof Failure) throw error;
    if (error instanceof TooLargeError) throw new Failure("request_too_large", error.message);
    throw new Failure("bad_request", `the body is not valid ${encoding}`);
  }
}

/** The usual request, which needs no stream of its own. */
async function readKnownLength(incoming: IncomingMessage, length: number, share: Share): Promise<Buffer> {
  await share.reserve(length);
  if (incoming.destroyed) throw cutOff();
  // A small body comes with its headers, and needs no waiting and no copy.
  if (length > 0 && incoming.readableLength === length) {
    const whole: Buffer = incoming.read();
    incoming.resume();
    return whole;
  }
  const body = Buffer.allocUnsafe(length);
  let filled = 0;
  return new Promise((resolve, reject) => {
    const add = (chunk: Buffer): void => {
      filled += chunk.copy(body, filled);
      silence.refresh();
    };
    const settle = (failure?: Failure): void => {
      clearTimeout(silence);
      incoming.off("data", add).off("end", settle).off("close", breakOff);
      if (failure) reject(failure);
      else resolve(body.subarray(0, filled));
    };
    const breakOff = (): void => settle(cutOff());
    const silence = setTimeout(() => settle(stoppedArriving()), LONGEST_SILENCE_MS);
    incoming.on("data", add).on("end", settle).on("close", breakOff);
  });
}

async function readUnknownLength(chunks: AsyncIterable<Uint8Array>, share: Share): Promise<Buffer> {
  const parts: Uint8Array[] = [];
  let bytes = 0;
  await share.grow(0);
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > share.bytes) await share.grow(bytes);
    parts.push(chunk);
  }
  share.shrink(bytes);
  return Buffer.concat(parts, bytes);
}
