import type { Readable } from "node:stream";
import { LIMITS } from "@dragoman/core/model";

/** A body's chunks. Those that wait together come as one. Leaving early keeps the connection open. */
export async function* chunksOf(body: Readable): AsyncGenerator<Uint8Array> {
  try {
    for await (const chunk of body.iterator({ destroyOnReturn: false })) yield withWaiting(chunk, body);
  } catch (error) {
    // A stream's iterator skips what came before a break, which may be the end of the reply.
    for (let rest = body.read(); rest !== null; rest = body.read()) yield rest;
    throw error;
  }
}

/** From Node 26 on, a read gives one chunk however many wait. */
function withWaiting(first: Uint8Array, body: Readable): Uint8Array {
  const chunks = [first];
  for (let left = body.readableLength; left > 0; ) {
    const chunk: Uint8Array | null = body.read();
    if (!chunk) break;
    chunks.push(chunk);
    left -= chunk.length;
  }
  return chunks.length > 1 ? Buffer.concat(chunks) : first;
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
