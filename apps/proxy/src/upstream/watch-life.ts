import { Failure } from "@dragoman/core/model";
import type { HttpCall, UpstreamClient } from "./client";
import type { HttpReply } from "./receive-reply";
import { readWhole } from "./reply-body";

const CHECK_MS = 30_000;
/** Some servers answer nothing else while they work, so one missed check proves little. */
const DEAD_AFTER_MS = 300_000;

export type Probe = Pick<HttpCall, "url" | "headers">;

/**
 * Makes a call that may be silent for long. Meanwhile the server is asked for the probe, and any answer shows that it
 * is alive. The call fails as `stalled` once there has been no sign of life for five minutes.
 */
export async function sendWhileAlive(
  client: Pick<UpstreamClient, "send">,
  call: HttpCall,
  makeProbe: () => Probe,
): Promise<HttpReply> {
  const watch = new LifeWatch(() => askStatus(client, makeProbe(), call.signal));
  watch.start();
  const signal = AbortSignal.any([call.signal, watch.death.signal]);
  const reply = await client.send({ ...call, signal }).finally(() => watch.stop());
  return { ...reply, body: watch.during(reply.body) };
}

/** The status that a GET gets, or nothing if there is no answer. */
async function askStatus(
  client: Pick<UpstreamClient, "send">,
  probe: Probe,
  signal: AbortSignal,
): Promise<number | undefined> {
  const reply = await client.send({ ...probe, stallMs: CHECK_MS, signal }).catch(() => undefined);
  // An unread body would hold its connection.
  if (reply) readWhole(reply.body).catch(() => {});
  return reply?.status;
}

class LifeWatch {
  readonly death = new AbortController();
  private timer: NodeJS.Timeout | undefined;
  private hasSpoken = false;
  /** Counted in checks and not by the clock, so that a laptop's sleep is not taken for silence. */
  private lifelessMs = 0;

  constructor(private readonly ask: () => Promise<number | undefined>) {}

  start(): void {
    this.timer = setInterval(() => void this.check(), CHECK_MS).unref();
  }

  stop(): void {
    clearInterval(this.timer);
  }

  async *during(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    this.start();
    try {
      for await (const chunk of body) {
        this.hasSpoken = true;
        yield chunk;
      }
    } finally {
      this.stop();
    }
  }

  private async check(): Promise<void> {
    this.lifelessMs = this.hasSpoken ? 0 : this.lifelessMs + CHECK_MS;
    this.hasSpoken = false;
    if (this.lifelessMs >= DEAD_AFTER_MS) {
      this.death.abort(new Failure("stalled", `it gave no sign of life for ${DEAD_AFTER_MS / 1000} s`));
    } else if (this.lifelessMs > 0) {
      const status = await this.ask();
      // A gateway answers 502 or 504 for a server that is gone.
      if (status !== undefined && status !== 502 && status !== 504) this.lifelessMs = 0;
    }
  }
}
