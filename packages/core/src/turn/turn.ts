import { CodexTurn } from "../codex/codex-turn";
import { deliverReply } from "../codex/deliver-reply";
import { codexErrorCode } from "../codex/error-code";
import type { CodexRequest } from "../codex/read-request";
import { ResponseWriter } from "../codex/response-writer";
import { serializeEvents } from "../codex/serialize-events";
import type { JsonObject } from "../json/values";
import type { Outcome } from "../model/ask";
import { ERRORS } from "../model/error-catalogue";
import { Failure } from "../model/failure";
import { withoutRepeatedNotes } from "../model/notes";
import type { Profile } from "../model/profile";
import type { Usage } from "../model/usage";
import { HostMemory } from "../recovery/host-memory";
import type { Recovery } from "../recovery/recovery";
import type { Transport } from "../wires/transport";
import { composeTurn } from "./compose";
import type { TurnHost } from "./host";
import { createSight } from "./sight";

export type TurnResult =
  /** `response` is the reply to `stream: false`. */
  | { status: "completed" | "incomplete"; response: JsonObject; usage: Usage }
  | { status: "failed"; failure: Failure }
  | { status: "cancelled" };

/** For all of a route's models together. */
const MOST_ATTEMPTS = 16;

/**
 * Serves one request from Codex with the first of `profiles` that can answer.
 *
 * @example
 * const result = await new Turn(readRequest(text, headers), [profile], host).run();
 */
export class Turn {
  /** Set just before the last `write`. */
  result: TurnResult | undefined;
  private readonly codex: CodexTurn;
  private readonly writer: ResponseWriter;
  private requests = 0;

  constructor(
    request: CodexRequest,
    private readonly profiles: readonly Profile[],
    private readonly host: TurnHost,
  ) {
    this.codex = new CodexTurn(request, host.reread?.bind(host), host.services?.bind(host));
    this.writer = new ResponseWriter(request, host);
  }

  /** Text to write while nothing else is, so that Codex does not take the silence for a dead stream. */
  heartbeat(): string {
    if (this.result) return "";
    this.writer.heartbeat();
    return serializeEvents(this.writer.take());
  }

  /** Writes exactly one terminal event, unless it is cancelled. */
  async run(): Promise<TurnResult> {
    const outcome = await this.ask().catch((error: unknown) => ({ failure: this.toFailure(error) }));
    this.result = this.conclude(outcome);
    if (this.result.status !== "cancelled") await this.flush();
    return this.result;
  }

  private async ask(): Promise<Outcome> {
    const { codex, profiles, host } = this;
    if (!profiles[0]) throw new Failure("unknown_model", codex.model);
    const note = withoutRepeatedNotes((each) => host.note?.(each));
    const isCancelled = (): boolean => host.signal?.aborted === true;
    const recovery: Recovery = {
      memory: host.memory ?? new HostMemory(),
      now: () => host.now(),
      sleep: (milliseconds) => host.sleep(milliseconds),
      note,
      isCancelled,
      attemptsLeft: () => (isCancelled() ? 0 : MOST_ATTEMPTS - this.requests),
      shrinkImage: host.shrinkImage?.bind(host),
      renewKey: host.renewKey?.bind(host),
    };
    const transport: Transport = {
      send: (call) => {
        this.requests++;
        codex.release();
        return host.send(call);
      },
      now: recovery.now,
      flush: () => this.flush(),
      signal: host.signal,
      redact: (text) => host.redact?.(text) ?? text,
      note,
      countUsage: (usage) => host.countUsage?.(usage),
      countFailure: (failure) => host.countFailure?.(failure),
    };
    const reply = deliverReply(this.writer, { isCompaction: codex.wantsCompactionItem, newId: () => host.newId() });
    const sight = createSight(codex, host, this.writer, () => this.flush());
    return composeTurn(codex, profiles, transport, recovery, sight)(codex.promptFor(profiles[0]), reply);
  }

  private conclude(outcome: Outcome): TurnResult {
    const { writer, host, profiles } = this;
    if (!outcome.failure) {
      const status = outcome.reason === "length" ? "incomplete" : "completed";
      return { status, response: writer.finalResponse, usage: outcome.usage };
    }
    if (host.signal?.aborted) return { status: "cancelled" };
    const endings = ERRORS[outcome.failure.code].isOurs ? [] : [host.adviceOn?.(outcome.failure), host.reference];
    const failure = outcome.failure.with({ reference: endings.filter(Boolean).join(" ") || undefined });
    writer.fail(codexErrorCode(outcome, profiles.length > 1), failure.message);
    return { status: "failed", failure };
  }

  private toFailure(error: unknown): Failure {
    if (error instanceof Failure) return error;
    const message = error instanceof Error ? error.message : "";
    return new Failure("internal_error", this.host.redact?.(message) ?? message, { cause: error });
  }

  private flush(): Promise<void> | void {
    const text = serializeEvents(this.writer.take());
    if (text) return this.host.write(text);
  }
}
