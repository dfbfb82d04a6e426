import { randomUUID } from "node:crypto";
import type { CodexRequest, Failure, TurnResult } from "@dragoman/core";
import { asObjects, oneLine } from "@dragoman/core/internal";
import { type JsonObject, type Note, type Profile, slugOf, type Usage } from "@dragoman/core/model";
import { costOf } from "../../providers/registry/pricing";
import type { Target } from "../../providers/registry/registry";
import type { JobRole } from "../../services/job";
import { ReplyRecording } from "../../upstream/reply-recording";
import { type Attempt, type Trace, totalOf } from "./trace";
import { type Bodies, type Entry, isAboutContent } from "./trace-store";
import { excerpt, keepWhole, needsExcerpt, type WholeTexts } from "./whole-texts";

const MOST_NOTES = 200;
const TRANSLATED_HEADERS = ["x-codex-turn-metadata", "x-openai-subagent", "x-openai-internal-codex-responses-lite"];

export function newTraceId(): string {
  return randomUUID().replaceAll("-", "").slice(0, 10);
}

/** Fills in the trace of one request as it runs. */
export class Recorder implements Entry {
  readonly trace: Trace;
  private targets: readonly Target[] = [];

  constructor(
    id: string,
    user: string | undefined,
    public bodies: Bodies | undefined,
  ) {
    this.trace = {
      id,
      startedAt: Date.now(),
      user,
      model: "",
      attempts: [],
      outcome: "running",
      durationMs: 0,
      calls: 0,
      notes: [],
    };
  }

  /** Ends the error that Codex shows. */
  get reference(): string {
    return `Details: dragoman inspect ${this.trace.id}`;
  }

  get elapsed(): number {
    return Date.now() - this.trace.startedAt;
  }

  read({ model, role, threadId, threadSource, compaction, headers, metadata }: CodexRequest): void {
    Object.assign(this.trace, {
      model: oneLine(model, 200),
      role,
      threadId: threadId && oneLine(threadId, 80),
      isCompaction: Boolean(compaction),
    });
    if (threadSource === "system") this.trace.isCodexsOwn = true;
    if (metadata.parentThreadId) this.trace.parentThreadId = oneLine(metadata.parentThreadId, 80);
    if (this.bodies) this.bodies.headers = Object.fromEntries(TRANSLATED_HEADERS.map((name) => [name, headers[name]]));
  }

  /** Keeps the request as the proxy has changed it, so that a replay reads the same. */
  rewrite(body: JsonObject): void {
    if (this.bodies) Object.assign(this.bodies, { request: Buffer.from(JSON.stringify(body)), isRewritten: true });
  }

  beginJob(role: JobRole, threadId: string | undefined): void {
    Object.assign(this.trace, { role, model: role, threadId: threadId && oneLine(threadId, 80) });
  }

  /** A call to something that is no provider, such as a search engine. */
  attemptService(service: string): Attempt {
    const attempt = { provider: service, model: this.trace.role ?? "", atMs: this.elapsed };
    this.trace.attempts.push(attempt);
    return attempt;
  }

  route(targets: readonly Target[]): void {
    this.targets = targets;
  }

  attempt(profile: Profile, path: string, sent: Buffer): { attempt: Attempt; reply: ReplyRecording | undefined } {
    const { bodies } = this;
    const attempt = {
      provider: profile.provider,
      model: oneLine(profile.model, 200),
      wire: profile.wire,
      atMs: this.elapsed,
    };
    this.trace.attempts.push(attempt);
    if (!bodies) return { attempt, reply: undefined };
    const reply = new ReplyRecording(this.trace.startedAt);
    bodies.exchanges.push({ path, sent, reply });
    this.keepSent(this.firstRefusal(), bodies.exchanges.length - 1);
    const isKnown = bodies.profiles.some(
      ({ provider, model }) => provider === profile.provider && model === profile.model,
    );
    if (!isKnown) bodies.profiles.push(profile);
    return { attempt, reply };
  }

  /** Takes the pause that follows the latest attempt. */
  wait(milliseconds: number): void {
    const attempt = this.trace.attempts.at(-1);
    const fromMs = this.elapsed;
    if (attempt) attempt.wait = { fromMs, toMs: fromMs + Math.round(milliseconds) };
  }

  wrote(text: string): void {
    if (this.trace.firstTokenMs === undefined && text.includes("response.output_item"))
      this.trace.firstTokenMs = this.elapsed;
  }

  note(note: Note): void {
    if (this.trace.notes.length >= MOST_NOTES) {
      this.trace.notesLeftOut = (this.trace.notesLeftOut ?? 0) + 1;
      return;
    }
    const { kind, topic, message, before, after } =
      this.bodies || !isAboutContent(note) ? note : { ...note, before: undefined, after: undefined };
    const whole = needsExcerpt(before) || needsExcerpt(after) ? this.wholeTexts() : undefined;
    if (whole)
      whole.notes[this.trace.notes.length] = {
        before: before && keepWhole(whole, before),
        after: after && keepWhole(whole, after),
      };
    this.trace.notes.push({
      kind,
      topic,
      message: oneLine(message, 400),
      before: before && excerpt(before),
      after: after && excerpt(after),
    });
  }

  /** Takes what the latest attempt used. */
  count(usage: Usage): void {
    const attempt = this.trace.attempts.at(-1);
    if (!attempt) return;
    const target = this.targets.find(
      ({ profile }) => profile.provider === attempt.provider && profile.model === attempt.model,
    );
    const { charge: _, ...tokens } = usage;
    attempt.usage = tokens;
    attempt.cost = target && costOf(usage, target);
    Object.assign(this.trace, totalOf(this.trace.attempts));
  }

  /** Takes how the latest attempt failed, or why the next was never made. */
  fail({ code, message, detail, isShortened, facts: { who: provider } }: Failure): void {
    if (!provider) return;
    const { trace } = this;
    const attempt = trace.attempts.at(-1);
    const failure = { code, message };
    if (attempt?.provider !== provider || attempt.failure) {
      trace.unsent = [...(trace.unsent ?? []), { provider, atMs: this.elapsed, failure }];
      return;
    }
    attempt.failure = failure;
    const whole = isShortened ? this.wholeTexts() : undefined;
    if (whole) whole.failures[trace.attempts.length - 1] = keepWhole(whole, detail);
  }

  finish(result: TurnResult | { status: "completed" }, stack?: string): void {
    const { trace } = this;
    trace.outcome = result.status;
    trace.durationMs = this.elapsed;
    if ("failure" in result) this.keepError(result.failure, stack);
    if ("response" in result) trace.calls = asObjects(result.response.output).filter((item) => item.call_id).length;
    if ("failure" in result && this.bodies) {
      this.bodies.failedBy = result.failure.facts.who;
      // A request can fail for a model before anything is sent to it.
      if (this.bodies.profiles.length === 0) this.bodies.profiles = this.targets.map(({ profile }) => profile);
    }
    this.targets = [];
    this.keepDecisiveRequest();
  }

  /** Lets go of what was sent, except in the attempt that the outcome is about. */
  keepDecisiveRequest(): void {
    const { trace } = this;
    const refusal = trace.error?.code === "provider_refused_request" ? this.firstRefusal() : -1;
    this.keepSent(refusal >= 0 ? refusal : trace.attempts.length - 1);
  }

  private keepError({ code, message, detail, isShortened }: Failure, stack: string | undefined): void {
    this.trace.error = { code, message: message.replace(` ${this.reference}`, ""), stack };
    if (!isShortened) return;
    this.trace.error.isShortened = true;
    const whole = this.wholeTexts();
    if (whole) whole.error = keepWhole(whole, detail);
  }

  /** Made on first use, because few turns have a text that long. Nothing if no bodies are kept. */
  private wholeTexts(): WholeTexts | undefined {
    if (this.bodies) this.bodies.whole ??= { notes: {}, failures: {}, characters: 0 };
    return this.bodies?.whole;
  }

  /** The attempt whose words the user is shown if the last model refuses every form. -1 if there is none. */
  private firstRefusal(): number {
    const { attempts } = this.trace;
    const last = attempts.at(-1);
    const isRefusal = (status = 0): boolean => status >= 400 && status < 500 && status !== 429;
    return attempts.findIndex((each) => last && slugOf(each) === slugOf(last) && isRefusal(each.status));
  }

  private keepSent(...kept: number[]): void {
    for (const [at, exchange] of this.bodies?.exchanges.entries() ?? [])
      if (!kept.includes(at)) exchange.sent = undefined;
  }
}
