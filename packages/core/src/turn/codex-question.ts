import type { CodexTurn } from "../codex/codex-turn";
import { passThrough } from "../codex/passthrough/pass-through";
import { readPrompt } from "../codex/read-conversation";
import { viewRequest } from "../codex/request-view";
import { ContinuedReply } from "../guards/continued-reply";
import { guardReply } from "../guards/guard-reply";
import type { Notice } from "../history/notices";
import type { Outcome } from "../model/ask";
import { Blocks } from "../model/blocks";
import { CHARACTERS_PER_TOKEN } from "../model/estimate-tokens";
import type { ReplySink } from "../model/events";
import type { Failure } from "../model/failure";
import type { TakeNote } from "../model/notes";
import type { Profile } from "../model/profile";
import { NO_USAGE } from "../model/usage";
import { describeCures, type Form, newCures, plainForm, profileOf } from "../recovery/form";
import type { HostMemory } from "../recovery/host-memory";
import { remediesFor } from "../recovery/remedies";
import type { Attempt, Remedy, RequestView, Revision, Substitute } from "../recovery/remedy";
import { describePart } from "../recovery/summary-parts";
import { askProvider } from "../wires/ask-provider";
import { isPassthrough } from "../wires/is-passthrough";
import { translate } from "../wires/translate";
import type { Transport } from "../wires/transport";
import type { Announcer } from "./announcer";
import type { TurnHost } from "./host";
import type { LoopResult, Question } from "./loop";
import { lossNotices, statusFor, successorNotice, takeoverNotice } from "./news";
import { shrinkImages } from "./shrink-images";
import type { Sight } from "./sight";
import { SummaryInParts } from "./summary-in-parts";

/** What the attempts of one turn share. */
export interface TurnParts {
  codex: CodexTurn;
  host: TurnHost;
  transport: Transport;
  memory: HostMemory;
  sight: Sight;
  announcer: Announcer;
  /** The model that the user chose, or the first of their route. */
  firstChoice: Profile | undefined;
  reply: ReplySink;
  /** Takes the notes that are made while a reply is put together. */
  note: TakeNote;
}

/** One request from Codex, as the loop asks it. */
export class CodexQuestion implements Question {
  private readonly continued: ContinuedReply;
  private readonly view: RequestView;
  private readonly summary: SummaryInParts;
  private hasAnswered = false;

  constructor(private readonly parts: TurnParts) {
    this.continued = new ContinuedReply(parts.reply, parts.note);
    this.summary = new SummaryInParts(parts.codex, parts.memory);
    this.view = viewRequest(parts.codex, parts.host.shrinkImage !== undefined, (form) =>
      this.standsInForSummary(form.model) ? this.summary.smaller(form) : undefined,
    );
  }

  prepare(form: Form): Form {
    const { codex, memory, host } = this.parts;
    const { model } = form;
    const tested = codex.isErrand ? [] : memory.takeDue(model, codex.thread, host.now());
    const lessons = memory.recall(model, codex.thread, host.now()).filter((lesson) => !tested.includes(lesson));
    const staleStates = memory.recallStale(model, this.view.signedStates);
    const part = form.part ?? (this.standsInForSummary(model) ? this.summary.first(model) : undefined);
    return { ...form, part, tested, recalled: staleStates.length > 0 ? [...lessons, { staleStates }] : lessons };
  }

  async ask(form: Form, note: TakeNote): Promise<Outcome> {
    const { host, transport, memory, sight, announcer } = this.parts;
    const { part } = form;
    const codex = this.parts.codex.askedIn(form);
    if (part) note(describePart(part));
    if (form.recalled.length > 0) note(describeCures(form.recalled, ", as this provider has needed before"));
    const { imageTexts, advice } = part ? {} : await sight.prepare(profileOf(form), note);
    const source = codex.sourceFor(form, note, imageTexts);
    const { profile } = source;
    const exchange = isPassthrough(profile)
      ? passThrough(source)
      : translate(await shrinkImages(readPrompt(source), host, note), note);
    const quietCloses = memory.closesOf(profile, codex.thread);
    const guarded = guardReply(
      (reply) => askProvider(transport, { ...exchange, quietCloses }, reply),
      codex.expectations(source),
      profile,
      note,
    );
    if (part && !part.isLast) {
      const outcome = await this.summary.keep(part, guarded);
      if (!outcome.failure) this.learn(form);
      return outcome;
    }
    const onReply = (): void => {
      for (const notice of this.newsOf(form)) announcer.tell(notice);
      // A host that gives this advice wants it said, even if it shows no other notices.
      if (advice) announcer.queue(advice);
    };
    const outcome = await this.continued.attempt(
      (reply) => guarded(announcer.before(reply, onReply)),
      codex.callSigns(source),
    );
    if (!this.hasAnswered && (!outcome.failure || outcome.hasAnswered)) {
      this.hasAnswered = true;
      announcer.endStatuses();
      this.learn(form);
    }
    return outcome;
  }

  proceed({ model, part: done }: Form): Revision | undefined {
    const part = done && !done.isLast ? this.summary.next(done.size) : undefined;
    if (!part) return undefined;
    const note = { kind: "history", topic: "summary", message: "Kept the summary so far for the next part." } as const;
    return { kind: "next part", form: { ...plainForm(model), part }, note };
  }

  remediesFor(attempt: Attempt): Remedy[] {
    return remediesFor(attempt, this.view);
  }

  announce(revision: Revision, attempts: readonly Attempt[]): Promise<void> | void {
    const status = statusFor(revision, attempts);
    if (status) this.parts.announcer.status(status);
    // A write sends our headers, after which neither a refusal's status nor OpenAI's headers can reach Codex.
    // So only a wait is shown at once, and any other status with the next heartbeat.
    if (revision.waitMs && !isPassthrough(revision.form.model)) return this.parts.transport.flush?.();
  }

  giveUpOn(model: Profile, failure: Failure): void {
    const { codex, memory, host } = this.parts;
    // After a stumble the model's first reply stands.
    if (!this.continued.hasStumbled) memory.coolDown(model, codex.thread, failure, host.now());
  }

  /** Ends the reply once the loop is done. */
  end({ outcome, substitute, failed }: LoopResult): Outcome {
    const model = failed.at(-1)?.form.model;
    if (this.parts.codex.request.compaction && (substitute || !outcome.failure)) this.summary.forget();
    return substitute && model ? this.answerWith(substitute, model) : this.continued.end(outcome);
  }

  /** Codex lets a thread grow to the window of the model that it names. Any other may be far too small for it. */
  private standsInForSummary(model: Profile): boolean {
    const { codex, host, firstChoice } = this.parts;
    return codex.request.compaction !== undefined && (model !== firstChoice || host.isSuccessor?.(model) === true);
  }

  /** How an answer in this form differs from the one that the user asked for. */
  private newsOf(form: Form): Notice[] {
    const { codex, memory, host, firstChoice } = this.parts;
    if (codex.isErrand) return [];
    const losses = lossNotices(form, this.view);
    const first = form.model === firstChoice ? undefined : firstChoice;
    const why = first && memory.troubleOf(first, codex.thread, host.now());
    if (host.isSuccessor?.(form.model)) return [successorNotice(form, first, why), ...losses];
    if (!first) return losses;
    return [takeoverNotice(form.model, first, why, (model) => host.describePrice?.(model)), ...losses];
  }

  /** The host has taken this form. */
  private learn(form: Form): void {
    const { codex, memory, host } = this.parts;
    // A host that refuses a title's low effort must not cost other threads theirs.
    if (codex.isErrand) return;
    memory.forget(form.model, codex.thread, form.tested);
    for (const cure of newCures(form)) memory.learn(form.model, codex.thread, cure, host.now());
  }

  private answerWith({ text, inputTokens, note }: Substitute, profile: Profile): Outcome {
    const { reply } = this.parts;
    this.parts.note(note);
    const outputTokens = inputTokens && Math.ceil(text.length / CHARACTERS_PER_TOKEN);
    const usage = { ...NO_USAGE, inputTokens, outputTokens };
    reply.push({ type: "reply-start", profile, followsContinue: false });
    const blocks = new Blocks(reply);
    blocks.text(text);
    blocks.end();
    reply.push({ type: "finish", reason: "stop", usage });
    reply.end();
    return { reason: "stop", usage };
  }
}
