import { CodexTurn } from "../codex/codex-turn";
import { deliverReply } from "../codex/deliver-reply";
import type { CodexRequest } from "../codex/read-request";
import { ResponseWriter } from "../codex/response-writer";
import { serializeEvents } from "../codex/serialize-events";
import type { Notice } from "../history/notices";
import type { JsonObject } from "../json/values";
import type { Outcome } from "../model/ask";
import { ERRORS } from "../model/error-catalogue";
import { Failure } from "../model/failure";
import { withoutRepeatedNotes } from "../model/notes";
import type { Profile } from "../model/profile";
import type { Usage } from "../model/usage";
import { HostMemory } from "../recovery/host-memory";
import type { Attempt } from "../recovery/remedy";
import type { Transport } from "../wires/transport";
import { Announcer } from "./announcer";
import { Budget, checkProgress } from "./budget";
import { CodexQuestion } from "./codex-question";
import { codexErrorCode, SHOW_AND_STOP } from "./error-code";
import type { LoopHost, TurnHost } from "./host";
import { askUntilAnswered } from "./loop";
import { earlierQuota } from "./news";
import { Sight } from "./sight";

export type TurnResult =
  /** `response` is the reply to `stream: false`. */
  | { status: "completed" | "incomplete"; response: JsonObject; usage: Usage }
  | { status: "failed"; failure: Failure }
  | { status: "cancelled" };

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
  private readonly announcer: Announcer;
  private readonly memory: HostMemory;
  private readonly budget: Budget;
  private failed: readonly Attempt[] = [];

  constructor(
    request: CodexRequest,
    private readonly profiles: readonly Profile[],
    private readonly host: TurnHost,
    /** @internal A response that has begun already. */
    private readonly writer: ResponseWriter = new ResponseWriter(request, host),
  ) {
    this.codex = new CodexTurn(request, profiles, host.services?.bind(host));
    this.memory = host.memory ?? new HostMemory();
    this.announcer = new Announcer(this.codex, writer, this.memory, host.showsNotices === true);
    const { thread, step } = this.codex;
    this.budget = new Budget(
      this.memory.order(profiles, thread, host.now()),
      this.memory.takeCarriedOver(step, host.now()),
    );
  }

  /** Text to write while nothing else is, so that Codex does not take the silence for a dead stream. */
  heartbeat(): string {
    if (this.result) return "";
    this.writer.heartbeat();
    return serializeEvents(this.writer.take());
  }

  /** Shows the user a line that vanishes, if the host `showsNotices`. */
  showStatus(text: string): Promise<void> | void {
    this.announcer.status(text);
    return this.flush();
  }

  /** Tells the user something once, before the next reply in their thread, if the host `showsNotices`. */
  tell(notice: Notice): void {
    this.announcer.tell(notice);
  }

  /** Writes exactly one terminal event, unless it is cancelled. */
  async run(): Promise<TurnResult> {
    const outcome = await this.ask().catch((error: unknown) => ({ failure: this.toFailure(error) }));
    this.result = this.conclude(outcome);
    if (this.result.status !== "cancelled") await this.flush();
    return this.result;
  }

  private async ask(): Promise<Outcome> {
    const { codex, host, writer, memory, announcer } = this;
    const failure = checkProgress(codex, memory);
    if (failure) return { failure };
    const note = withoutRepeatedNotes((each) => host.note?.(each));
    const flush = (): Promise<void> | void => this.flush();
    const world: Transport & LoopHost = {
      send: (call) => host.send(call),
      now: () => host.now(),
      sleep: (milliseconds) => host.sleep(milliseconds),
      redact: (text) => host.redact?.(text) ?? text,
      startAttempt: (attempt) => host.startAttempt?.(attempt),
      renewKey: (failure) => host.renewKey?.(failure) ?? false,
      countUsage: (usage) => host.countUsage?.(usage),
      countFailure: (failure) => host.countFailure?.(failure),
      signal: host.signal,
      flush,
      note,
    };
    const reply = deliverReply(writer, {
      isCompaction: codex.request.compaction === "remote",
      newId: () => host.newId(),
    });
    const sight = new Sight(codex.request, host, writer, flush);
    const question = new CodexQuestion({
      codex,
      host,
      transport: world,
      memory,
      sight,
      announcer,
      firstChoice: this.profiles[0],
      reply,
      note,
    });
    const result = await askUntilAnswered(question, this.budget, world);
    this.failed = result.failed;
    return question.end(result);
  }

  private conclude(outcome: Outcome): TurnResult {
    const { writer, host, codex, budget, failed } = this;
    if (!outcome.failure) {
      const status = outcome.reason === "length" ? "incomplete" : "completed";
      // Codex sends an incomplete step again.
      if (status === "incomplete") this.memory.carryOver(codex.step, budget.spent(failed), host.now());
      return { status, response: writer.finalResponse, usage: outcome.usage };
    }
    if (host.signal?.aborted) return { status: "cancelled" };
    const advice = ERRORS[outcome.failure.code].isOurs ? [] : [host.adviceOn?.(outcome.failure), host.reference];
    const endings = [earlierQuota(failed), ...advice];
    const failure = outcome.failure.with({ reference: endings.filter(Boolean).join(" ") || undefined });
    const code = codexErrorCode(outcome, budget.models.length > 1, budget.hasRoomLeft(failed));
    // Codex asks for a summary again whatever the code says. After an overflow, it sends less.
    const isSentAgain = (code !== SHOW_AND_STOP || codex.request.compaction) && failure.code !== "context_overflow";
    if (isSentAgain) this.memory.carryOver(codex.step, budget.spent(failed), host.now());
    writer.fail(code, failure.message);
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
