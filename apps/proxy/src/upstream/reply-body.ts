import type { Readable } from "node:stream";
import { LIMITS } from "@dragoman/core/model";

/** A body's chunks. Those that wait together come as one. Leaving early keeps the connection open. */
export async function* chunksOf(body: Readable): AsyncGenerator<Uint8Array> {
  try {
    yield* body.iterator({ destroyOnReturn: false });
  } catch (error) {
    // A stream's iterator skips what came before a break, which may be the end of the reply.
    for (let rest = body.read(); rest !== null; rest = body.read()) yield rest;
    throw error;
  }
}

export async function readWhole(body: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > LIMITS.eventCharacters) throw new Error("the reply is too large");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
