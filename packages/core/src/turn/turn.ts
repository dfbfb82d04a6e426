import type { Outcome } from "../codex/deliver-reply";
import type { CodexRequest } from "../codex/read-request";
import { ResponseWriter } from "../codex/response-writer";
import type { JsonObject } from "../json/values";
import { type Profile, slugOf } from "../providers/profile";
import type { Adjustments } from "./adjustments";
import { ERRORS } from "./error-catalogue";
import type { Usage } from "./events";
import { createExchange } from "./exchange";
import { Failure, type Fault, FaultError } from "./failure";
import { HostMemory } from "./host-memory";
import type { TakeNote } from "./notes";
import { leavesToCodex, waitBeforeRetry } from "./retry-policy";
import { TRIM_LEVELS } from "./summary";
import { readHttpError, readReply, toFault, toUpstreamCall, type UpstreamCall, type UpstreamReply } from "./upstream";

/** All that a turn needs from the world. */
export interface TurnHost {
  send(call: UpstreamCall): Promise<UpstreamReply>;
  /** Takes event-stream text for Codex. While the promise is pending, the provider is not read. */
  write(text: string): Promise<void> | void;
  sleep(milliseconds: number): Promise<void>;
  now(): number;
  /** Letters and digits that no earlier call gave. */
  newId(): string;
  /** Once aborted, nothing more is sent. */
  signal?: { readonly aborted: boolean };
  /** Share one between turns, so that cool-downs and learned quirks last. */
  memory?: HostMemory;
  /** Masks secrets in a provider's words before the user sees them. */
  redact?(text: string): string;
  note?: TakeNote;
}

export type TurnResult =
  /** `response` is the reply to `stream: false`. */
  | { status: "completed" | "incomplete"; response: JsonObject; usage: Usage }
  | { status: "failed"; failure: Failure }
  | { status: "cancelled" };

/** For all of a route's models together. */
const MOST_ATTEMPTS = 12;
const MOST_CONTINUATIONS = 8;
const NO_CALLS = "No tool can be called now. Answer the last request in plain text.";

/**
 * Serves one request from Codex with the first of `profiles` that can answer.
 *
 * @example
 * const result = await new Turn(readRequest(text, headers), [profile], host).run();
 */
export class Turn {
  /** Set just before the last `write`. */
  result: TurnResult | undefined;
  private readonly writer: ResponseWriter;
  private readonly memory: HostMemory;
  private readonly noted = new Set<string>();
  private attempts = 0;

  constructor(
    private readonly request: CodexRequest,
    private readonly profiles: readonly Profile[],
    private readonly host: TurnHost,
  ) {
    this.writer = new ResponseWriter(request.model, host.newId);
    this.memory = host.memory ?? new HostMemory();
  }

  /** Text to write while nothing else is, so that Codex does not take the silence for a dead stream. */
  heartbeat(): string {
    return this.result ? "" : this.writer.heartbeat();
  }

  /** Writes exactly one terminal event, unless it is cancelled. */
  async run(): Promise<TurnResult> {
    const result = await this.tryRoute().catch((error: unknown): TurnResult => {
      const detail = error instanceof Error ? this.redact(error.message) : "";
      return this.fail(error instanceof Failure ? error : new Failure("internal_error", detail), false);
    });
    this.result = this.host.signal?.aborted && result.status === "failed" ? { status: "cancelled" } : result;
    if (this.result.status !== "cancelled") await this.flush();
    return this.result;
  }

  private async tryRoute(): Promise<TurnResult> {
    const { host, writer, memory } = this;
    const isRoute = this.profiles.length > 1;
    const queue = memory.order(this.profiles, host.now());
    for (let profile = queue.shift(); profile; profile = queue.shift()) {
      const outcome = await this.tryModel(profile, queue.length > 0);
      if ("usage" in outcome) {
        return { status: outcome.isCut ? "incomplete" : "completed", response: writer.response ?? {}, ...outcome };
      }
      const { fault } = outcome;
      const failure = new Failure(fault.code, this.redact(fault.detail), profile.provider);
      const movesOn = isRoute && ERRORS[fault.code].fallsBack && !host.signal?.aborted;
      if (movesOn) memory.coolDown(profile, fault, host.now());
      if (!movesOn || !queue[0] || !this.canAskAgain()) {
        return this.fail(failure, leavesToCodex(fault, writer.hasAnswered, isRoute));
      }
      host.note?.({ kind: "retry", message: `Fell back to ${slugOf(queue[0])}.`, before: failure.message });
    }
    throw new Failure("unknown_model", this.request.model);
  }

  private async tryModel(profile: Profile, hasFallback: boolean): Promise<Outcome> {
    const adjustments: Adjustments = { nudge: "", trimLevel: 0, replays: () => true };
    for (let failures = 0; ; ) {
      const outcome = await this.attempt(profile, adjustments);
      if ("usage" in outcome || !this.canAskAgain()) return outcome;
      const { fault } = outcome;
      const before = new Failure(fault.code, this.redact(fault.detail), profile.provider).message;
      this.writer.disown();
      if (fault.code === "context_overflow" && this.request.compaction && adjustments.trimLevel < TRIM_LEVELS.length) {
        adjustments.trimLevel++;
        this.host.note?.({ kind: "downgrade", message: "Shortened tool output so that it can be summarised.", before });
        continue;
      }
      const wait = waitBeforeRetry(fault, ++failures, hasFallback);
      if (wait === undefined) return outcome;
      if (fault.code === "no_summary") adjustments.nudge = NO_CALLS;
      this.host.note?.({ kind: "retry", message: `Asked again after ${Math.round(wait)} ms.`, before });
      await this.host.sleep(wait);
      if (this.host.signal?.aborted) return outcome;
    }
  }

  private async attempt(profile: Profile, adjustments: Adjustments): Promise<Outcome> {
    const { request, writer, host } = this;
    this.attempts++;
    try {
      const source = { request, profile, adjustments, writer, newId: host.newId, note: this.noteOnce };
      const { upstream, reader } = createExchange(source);
      for (let hop = 0; hop <= MOST_CONTINUATIONS && !host.signal?.aborted; hop++) {
        const reply = await host.send(toUpstreamCall(upstream, profile)).catch((error: unknown) => {
          const { code, detail } = toFault(error, "unreachable");
          throw new FaultError(code, detail);
        });
        if (reply.status >= 300) return { fault: await this.readError(reply, profile) };
        const outcome = await readReply(reply, reader, () => this.flush());
        if (outcome) return outcome;
        const amend = reader.resume();
        if (!amend) return { fault: { code: "stream_cut", detail: "" } };
        upstream.body = amend(upstream.body);
      }
      return { fault: { code: "provider_error", detail: "it kept pausing its reply", isFinal: true } };
    } catch (error) {
      if (error instanceof FaultError) return { fault: error.fault };
      throw error;
    }
  }

  private async readError(reply: UpstreamReply, profile: Profile): Promise<Fault> {
    const fault = await readHttpError(reply, this.host.now());
    return reply.status === 500 && !profile.retry_server_errors ? { ...fault, isFinal: true } : fault;
  }

  private canAskAgain(): boolean {
    return !this.writer.hasAnswered && this.attempts < MOST_ATTEMPTS && !this.host.signal?.aborted;
  }

  private fail(failure: Failure, codexActs: boolean): TurnResult {
    this.writer.fail(failure, codexActs);
    return { status: "failed", failure };
  }

  private flush(): Promise<void> | void {
    const text = this.writer.take();
    if (text) return this.host.write(text);
  }

  private redact(text: string): string {
    return this.host.redact?.(text) ?? text;
  }

  /** A long history, or a second attempt, would say the same thing many times. */
  private readonly noteOnce: TakeNote = (note) => {
    const isAboutCall = note.kind === "repair" || note.kind === "rejection";
    if (!isAboutCall && this.noted.has(note.message)) return;
    this.noted.add(note.message);
    this.host.note?.(note);
  };
}
