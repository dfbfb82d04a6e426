import PQueue from "p-queue";
import type { HttpReply } from "./receive-reply";

export interface Place {
  /** Requests with the same name share a queue. */
  queue: string;
  mostAtOnce: number;
  signal: AbortSignal;
}

/** Bounds how many requests are at a host at once. The others wait, in the order in which they came. */
export class Queues {
  private readonly queues = new Map<string, PQueue>();

  /** The place is given up once the reply's body has been read, or `signal` aborts. */
  send({ queue: name, mostAtOnce, signal }: Place, send: () => Promise<HttpReply>): Promise<HttpReply> {
    const queue = this.queues.get(name) ?? new PQueue({ concurrency: mostAtOnce });
    this.queues.set(name, queue);
    // The config may have changed.
    queue.concurrency = mostAtOnce;
    return new Promise((resolve, reject) => {
      const holdPlace = async (): Promise<void> => {
        const reply = await send();
        await new Promise<void>((release) => resolve({ ...reply, body: releasing(reply.body, release) }));
      };
      queue.add(holdPlace, { signal }).catch(reject);
    });
  }
}

async function* releasing(body: AsyncIterable<Uint8Array>, release: () => void): AsyncGenerator<Uint8Array> {
  try {
    yield* body;
  } finally {
    release();
  }
}
