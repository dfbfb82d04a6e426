import { randomUUID } from "node:crypto";
import type { CodexRequest, Failure } from "@dragoman/core";
import { ResponseWriter, serializeEvents, WORKING } from "@dragoman/core/internal";
import type { Provider } from "../providers/provider";
import type { ClientRequest } from "./client-request";
import { EventStream } from "./event-stream";
import { LimitDisplay } from "./limit-display";
import type { ProxyState } from "./proxy-state";

export const newId = (): string => randomUUID().replaceAll("-", "");

/** The response to one turn. It can begin before the turn's models are known, to say what is being waited for. */
export class TurnResponse {
  readonly writer: ResponseWriter;
  /** Absent for `stream: false`. */
  readonly stream: EventStream | undefined;
  readonly limits: LimitDisplay | undefined;

  constructor(request: CodexRequest, { response, user }: ClientRequest, state: ProxyState) {
    this.writer = new ResponseWriter(request, { newId, now: Date.now });
    this.stream = request.stream ? new EventStream(response, () => this.heartbeat()) : undefined;
    this.limits = this.stream && new LimitDisplay(this.stream, state, user, request.role !== undefined);
  }

  /** Only for a local server, whose reasoning comes in our envelopes. */
  async showLoading(server: Provider): Promise<void> {
    await this.limits?.show(server);
    this.stream?.setHeader("x-reasoning-included", "true");
    this.showStatus(`${server.id} is loading its model`);
  }

  endLoading(): void {
    this.showStatus(WORKING);
  }

  /** For a failure before the turn has run. Codex shows one with this code, and stops. */
  fail({ message }: Failure): void {
    this.writer.fail("invalid_prompt", message);
    this.stream?.end(this.take());
  }

  private showStatus(text: string): void {
    this.writer.status(text);
    void this.stream?.write(this.take());
  }

  private heartbeat(): string {
    if (!this.writer.hasEnded) this.writer.heartbeat();
    return this.take();
  }

  private take(): string {
    return serializeEvents(this.writer.take());
  }
}
