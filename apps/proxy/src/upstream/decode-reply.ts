import type { Readable } from "node:stream";
import { Failure } from "@dragoman/core/model";
import { decompress } from "../compression/decompress";
import type { Encoding } from "../compression/encoding";
import { TooLargeError } from "../compression/too-large-error";
import { chunksOf } from "./reply-body";

/** Comments and blank lines count towards no other limit, and a few compressed bytes can hold any number of them. */
const MOST_DECODED_BYTES = 256 * 2 ** 20;
/** Enough for 130,000 events that are each flushed, at the usual window of 2 MiB. */
const MOST_ZSTD_WORK = 2 ** 38;
const MOST_ENCODINGS = 3;

/** The plain bytes of a compressed reply. undici's own decompression needs Node 22 for zstd, and has no bound on its work. */
export async function* decodeReply(
  body: Readable,
  encodings: readonly Encoding[],
  signal: AbortSignal,
): AsyncGenerator<Uint8Array> {
  async function* limited(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let bytes = 0;
    for await (const chunk of source) {
      signal.throwIfAborted();
      bytes += chunk.length;
      if (bytes > MOST_DECODED_BYTES) throw new TooLargeError("it is more than 256 MiB after decompression");
      if (chunk.length > 0) yield chunk;
    }
  }
  try {
    if (encodings.length > MOST_ENCODINGS) throw new TooLargeError(`it is compressed ${encodings.length} times`);
    let decoded: AsyncIterable<Uint8Array> = chunksOf(body);
    for (const encoding of encodings.toReversed()) decoded = limited(decompress(decoded, encoding, MOST_ZSTD_WORK));
    yield* decoded;
  } catch (error) {
    if (error instanceof TooLargeError) throw new Failure("reply_too_large", error.message);
    if (error === body.errored || signal.aborted) throw error;
    throw new Failure("unreadable_reply", `it is not valid ${encodings.join(", ")}`);
  }
}
