import { Failure } from "@dragoman/core/model";
import type { HttpCall, UpstreamClient } from "./client";
import type { HttpReply, ReplyWatcher } from "./receive-reply";

const CHECK_MS = 30_000;
/** Some servers answer nothing else while they work, so one missed check proves little. */
const DEAD_AFTER_MS = 300_000;

/**
 * Makes a call that may be silent for long. Meanwhile the server is asked for `probe`, and any answer shows that it is
 * alive. The call fails as `stalled` once there has been no sign of life for five minutes.
 */
export async function sendWhileAlive(
  client: Pick<UpstreamClient, "send">,
  call: HttpCall,
  probe: Pick<HttpCall, "url" | "headers">,
): Promise<HttpReply> {
  const watch = new LifeWatch(call.signal, (signal) => askStatus(client, probe, signal));
  try {
    return await client.send({ ...call, signal: watch.signal, watcher: watch });
  } catch (error) {
    watch.onEnd();
    throw error;
  }
}

/** The status that a GET gets, or nothing if there is no answer. */
async function askStatus(
  client: Pick<UpstreamClient, "send">,
  probe: Pick<HttpCall, "url" | "headers">,
  signal: AbortSignal,
): Promise<number | undefined> {
  const reply = await client.send({ ...probe, stallMs: CHECK_MS, signal }).catch(() => undefined);
  await reply?.body[Symbol.asyncIterator]().return?.();
  return reply?.status;
}

class LifeWatch implements ReplyWatcher {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  private readonly timer = setInterval(() => void this.check(), CHECK_MS).unref();
  private hasSpoken = false;
  /** Counted in checks and not by the clock, so that a laptop's sleep is not taken for silence. */
  private lifelessMs = 0;

  constructor(
    private readonly hangUp: AbortSignal,
    private readonly ask: (signal: AbortSignal) => Promise<number | undefined>,
  ) {
    if (hangUp.aborted) this.abort();
    else hangUp.addEventListener("abort", this.onHangUp);
  }

  onData(): void {
    this.hasSpoken = true;
  }

  onEnd(): void {
    clearInterval(this.timer);
    this.hangUp.removeEventListener("abort", this.onHangUp);
  }

  private readonly onHangUp = (): void => this.abort();

  private abort(reason?: Failure): void {
    this.onEnd();
    this.controller.abort(reason);
  }

  private async check(): Promise<void> {
    this.lifelessMs = this.hasSpoken ? 0 : this.lifelessMs + CHECK_MS;
    this.hasSpoken = false;
    if (this.lifelessMs >= DEAD_AFTER_MS) {
      this.abort(new Failure("stalled", `it gave no sign of life for ${DEAD_AFTER_MS / 1000} s`));
    } else if (this.lifelessMs > 0) {
      const status = await this.ask(this.signal);
      // A gateway answers 502 or 504 for a server that is gone.
      if (status !== undefined && status !== 502 && status !== 504) this.lifelessMs = 0;
    }
  }
}
