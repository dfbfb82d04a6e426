import { LIMITS } from "@dragoman/core/model";
import type { Dispatcher } from "undici";
import { afterReads } from "./after-reads";

const HIGH_WATER_BYTES = 64 * 1024;
/** After its last event, a provider gets this long to end the response, so that the connection can be used again. */
const LINGER_MS = 500;

type Chunk = IteratorResult<Uint8Array>;

/** A response body to iterate. Chunks that arrive together come out as one, and an unread body pauses the socket. */
export class ReplyBody implements AsyncIterableIterator<Uint8Array> {
  private chunks: Buffer[] = [];
  private bytes = 0;
  private ending: { error: Error | undefined } | undefined;
  /** Settles the `next` that is waiting. */
  private reader: ((chunk: Chunk | Promise<never>) => void) | undefined;
  private linger: NodeJS.Timeout | undefined;

  constructor(private readonly controller: Dispatcher.DispatchController) {}

  /** What broke the connection, if anything did. */
  get error(): Error | undefined {
    return this.ending?.error;
  }

  add(chunk: Buffer): void {
    if (this.linger) return;
    this.chunks.push(chunk);
    this.bytes += chunk.length;
    if (this.bytes >= HIGH_WATER_BYTES) this.controller.pause();
    if (this.reader && this.chunks.length === 1) afterReads(this.serveReader);
  }

  end(error?: Error): void {
    this.ending ??= { error };
    clearTimeout(this.linger);
    this.serveReader();
  }

  next(): Promise<Chunk> {
    return new Promise((resolve) => {
      if (this.chunks.length === 0 && this.controller.paused && !this.ending) this.controller.resume();
      this.reader = resolve;
      this.serveReader();
    });
  }

  async return(): Promise<Chunk> {
    if (!this.ending && !this.linger) {
      this.linger = setTimeout(() => this.controller.abort(new Error("abandoned")), LINGER_MS).unref();
      this.controller.resume();
    }
    return { done: true, value: undefined };
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  private readonly serveReader = (): void => {
    const { reader, ending } = this;
    if (!reader || (this.chunks.length === 0 && !ending)) return;
    this.reader = undefined;
    if (this.chunks.length > 0) reader({ done: false, value: this.takeAll() });
    else reader(ending?.error ? Promise.reject(ending.error) : { done: true, value: undefined });
  };

  private takeAll(): Buffer {
    const { chunks, bytes } = this;
    this.chunks = [];
    this.bytes = 0;
    const onlyChunk = chunks.length === 1 ? chunks[0] : undefined;
    return onlyChunk ?? Buffer.concat(chunks, bytes);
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
