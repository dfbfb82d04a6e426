import { randomUUID } from "node:crypto";
import { win32 } from "node:path";
import type { AttemptStart, CodexRequest, Failure, TurnResult } from "@dragoman/core";
import { asObjects, oneLine, readFolders } from "@dragoman/core/internal";
import { type JsonObject, type Note, type Profile, slugOf, type Usage } from "@dragoman/core/model";
import type { Target } from "../../providers/registry/registry";
import type { JobRole } from "../../services/job";
import { ReplyRecording } from "../../upstream/reply-recording";
import { decisiveExchange, forgetOtherRequests } from "./kept-requests";
import { readAnswer } from "./read-answer";
import { type Attempt, type Trace, totalOf } from "./trace";
import { type Bodies, type Entry, withoutContent } from "./trace-store";
import { excerpt, keepWhole, needsExcerpt } from "./whole-texts";

const MOST_NOTES = 200;
const TRANSLATED_HEADERS = [
  "x-codex-turn-metadata",
  "x-openai-subagent",
  "x-openai-internal-codex-responses-lite",
  "user-agent",
];

export function newTraceId(): string {
  return randomUUID().replaceAll("-", "").slice(0, 10);
}

/** Codex makes a title, a recap or a memory in a thread that nobody can open. */
function usersThread({ role, threadSource, metadata }: CodexRequest): string {
  const isErrand = role === "title" || role === "memory" || threadSource === "system";
  return isErrand && metadata.rootThreadId === metadata.threadId ? metadata.forkedFrom : metadata.rootThreadId;
}

/** A team's owner has no need to know how people lay out their disks, and one project has another path on each. */
function projectOf({ input }: CodexRequest, user: string | undefined): string {
  const folder = readFolders(input).at(-1) ?? "";
  // The client may be on any system, and Windows's rules know both separators.
  return user === undefined ? folder : win32.basename(folder);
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
    const counts = { durationMs: 0, calls: 0 };
    this.trace = { id, startedAt: Date.now(), user, model: "", attempts: [], outcome: "running", ...counts, notes: [] };
    if (bodies) bodies.whole = { notes: {}, failures: {}, characters: 0 };
  }

  /** Ends the error that Codex shows. */
  get reference(): string {
    return `Details: dragoman inspect ${this.trace.id}`;
  }

  get elapsed(): number {
    return Date.now() - this.trace.startedAt;
  }

  private get latest(): Attempt | undefined {
    return this.trace.attempts.at(-1);
  }

  read(request: CodexRequest): void {
    const { model, role, threadId, threadSource, compaction, headers, metadata } = request;
    Object.assign(this.trace, {
      model: oneLine(model, 200),
      role,
      threadId: threadId && oneLine(threadId, 80),
      rootThreadId: oneLine(usersThread(request), 80) || undefined,
      project: oneLine(projectOf(request, this.trace.user), 300) || undefined,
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

  beginJob(role: JobRole, threadId: string | undefined, rootThreadId: string | undefined): void {
    Object.assign(this.trace, { role, model: role, threadId: threadId && oneLine(threadId, 80) });
    this.trace.rootThreadId = rootThreadId && oneLine(rootThreadId, 80);
  }

  route(targets: readonly Target[]): void {
    this.targets = targets;
  }

  /** The notes, request, usage, failure and wait that follow are this attempt's. */
  startAttempt({ model: { provider, model, wire }, remedy, settings }: AttemptStart): void {
    this.begin({ provider, model: oneLine(model, 200), wire, remedy, settings });
  }

  /** A call to something that is no provider, such as a search engine. */
  attemptService(service: string): Attempt {
    return this.begin({ provider: service, model: this.trace.role ?? "", settings: {} }, true);
  }

  /** Takes the request of the attempt that was started. Each further one has a record of its own. */
  send(profile: Profile, path: string, sent: Buffer): { attempt: Attempt; reply: ReplyRecording | undefined } {
    const { bodies, latest } = this;
    const { provider, model, wire } = profile;
    const next = { provider, model: oneLine(model, 200), wire, settings: latest?.settings ?? {} };
    const attempt = latest?.isSent === false ? latest : this.begin({ ...next, remedy: latest && "continuation" });
    Object.assign(attempt, { isSent: true, atMs: this.elapsed });
    if (!bodies) return { attempt, reply: undefined };
    const reply = new ReplyRecording(this.trace.startedAt);
    // A replay has no key to renew, so a report has only the second try with a command's key.
    if (attempt.remedy === "new key" && profile.auth !== "codex-login") bodies.exchanges.pop();
    bodies.exchanges.push({ attempt, path, sent, reply });
    forgetOtherRequests(this.trace, bodies.exchanges);
    if (!bodies.profiles.map(slugOf).includes(slugOf(profile))) bodies.profiles.push(profile);
    return { attempt, reply };
  }

  wait(milliseconds: number): void {
    const fromMs = this.elapsed;
    if (this.latest) this.latest.wait = { fromMs, toMs: fromMs + Math.round(milliseconds) };
  }

  wrote(text: string): void {
    // A status is an item too, and comes before any model has taken the request.
    const isAccepted = (this.latest?.status ?? 300) < 300;
    if (this.trace.firstTokenMs === undefined && isAccepted && text.includes("response.output_item"))
      this.trace.firstTokenMs = this.elapsed;
  }

  note(note: Note): void {
    if (this.trace.notes.length >= MOST_NOTES) {
      this.trace.notesLeftOut = (this.trace.notesLeftOut ?? 0) + 1;
      return;
    }
    const { kind, topic, message, before, after } = this.bodies ? note : withoutContent(note);
    const at = this.trace.notes.length;
    const whole = this.bodies?.whole;
    if (whole && (needsExcerpt(before) || needsExcerpt(after)))
      whole.notes[at] = { before: before && keepWhole(whole, before), after: after && keepWhole(whole, after) };
    this.latest?.notes.push(at);
    this.trace.notes.push({
      kind,
      topic,
      message: oneLine(message, 400),
      before: before && excerpt(before),
      after: after && excerpt(after),
    });
  }

  count(usage: Usage, cost: number | undefined): void {
    const attempt = this.latest;
    if (!attempt) return;
    const { charge: _, ...tokens } = usage;
    attempt.usage = tokens;
    attempt.cost = cost;
    Object.assign(this.trace, totalOf(this.trace.attempts));
  }

  /** The provider's answer is kept only with a `mask` to take the keys out of it. */
  fail({ code, message, detail, isShortened }: Failure, mask?: (text: string) => string): void {
    const { trace, latest, bodies } = this;
    if (!latest || latest.failure) return;
    latest.failure = { code, message };
    if (!bodies?.whole) return;
    const reply = bodies.exchanges.find(({ attempt }) => attempt === latest)?.reply;
    const answer = mask && reply && readAnswer(latest.status ?? 0, reply.bytes, mask);
    if (answer || isShortened)
      bodies.whole.failures[trace.attempts.length - 1] = keepWhole(bodies.whole, answer || detail);
  }

  finish(result: TurnResult | { status: "completed" }, stack?: string): void {
    const { trace } = this;
    trace.outcome = result.status;
    trace.durationMs = this.elapsed;
    if ("failure" in result) this.keepError(result.failure, stack);
    if ("response" in result) trace.calls = asObjects(result.response.output).filter((item) => item.call_id).length;
    this.targets = [];
    forgetOtherRequests(trace, this.bodies?.exchanges ?? []);
  }

  private begin(start: Omit<Attempt, "notes" | "isSent" | "atMs">, isSent = false): Attempt {
    const attempt = { ...start, notes: [], isSent, atMs: this.elapsed };
    this.trace.attempts.push(attempt);
    return attempt;
  }

  private keepError({ code, message, detail, isShortened, facts }: Failure, stack: string | undefined): void {
    this.trace.error = { code, message: message.replace(` ${this.reference}`, ""), stack };
    if (isShortened) this.trace.error.isShortened = true;
    const { bodies } = this;
    if (!bodies) return;
    const { whole } = bodies;
    if (whole) whole.error = this.decisiveAnswer(facts.who) ?? (isShortened ? keepWhole(whole, detail) : undefined);
    bodies.failedBy = facts.who;
    // A request can fail for a model before anything is sent to it.
    if (bodies.profiles.length === 0) bodies.profiles = this.targets.map(({ profile }) => profile);
  }

  /** Nothing if the turn's error came from elsewhere than a provider's answer. */
  private decisiveAnswer(who: string | undefined): string | undefined {
    const { trace, bodies, latest } = this;
    const attempt = bodies && latest?.isSent ? decisiveExchange(trace, bodies.exchanges)?.attempt : undefined;
    return attempt && attempt.provider === who ? bodies?.whole?.failures[trace.attempts.indexOf(attempt)] : undefined;
  }
}
