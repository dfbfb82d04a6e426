import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import type { CodexRequest, Failure } from "@dragoman/core";
import { ResponseWriter, serializeEvents } from "@dragoman/core/internal";
import { EventStream } from "./event-stream";

export const newId = (): string => randomUUID().replaceAll("-", "");

/** The response to one turn. It can begin before the turn's models are known, to say what is being waited for. */
export class TurnResponse {
  readonly writer: ResponseWriter;
  /** Absent for `stream: false`. */
  readonly stream: EventStream | undefined;

  constructor(request: CodexRequest, response: ServerResponse) {
    this.writer = new ResponseWriter(request, { newId, now: Date.now });
    this.stream = request.stream ? new EventStream(response, () => this.heartbeat()) : undefined;
  }

  /** Only for a local server, whose reasoning comes in our envelopes. */
  showLoading(server: string): void {
    this.stream?.setHeader("x-reasoning-included", "true");
    this.writer.status(`${server} is loading its model`);
    void this.stream?.write(this.take());
  }

  /** For a failure before the turn has run. Codex shows one with this code, and stops. */
  fail({ message }: Failure): void {
    this.writer.fail("invalid_prompt", message);
    this.stream?.end(this.take());
  }

  private heartbeat(): string {
    if (!this.writer.hasEnded) this.writer.heartbeat();
    return this.take();
  }

  private take(): string {
    return serializeEvents(this.writer.take());
  }
}
