import type { Outcome } from "../model/ask";
import { ERRORS } from "../model/error-catalogue";
import { Failure } from "../model/failure";
import type { Note, TakeNote } from "../model/notes";
import type { Profile } from "../model/profile";
import { type Form, lastingSettings, plainForm } from "../recovery/form";
import type { Attempt, Remedy, Revision, Substitute } from "../recovery/remedy";
import { failedOutcome } from "../wires/ask-provider";
import type { Budget } from "./budget";
import type { LoopHost } from "./host";

/** Something to ask models for. */
export interface Question {
  /** Makes one attempt. It may throw its `Failure`. */
  ask(form: Form, note: TakeNote): Promise<Outcome>;
  remediesFor(attempt: Attempt): readonly Remedy[];
  /** Fits a model's first form to it, as with what is remembered of it. */
  prepare?(form: Form): Form;
  /** What to ask after this form was answered, if that was only one part of the work. */
  proceed?(form: Form): Revision | undefined;
  /** Told of each revision before its wait. */
  announce?(revision: Revision, attempts: readonly Attempt[]): Promise<void> | void;
  /** Told when a model has had its last attempt, and another might have done better. */
  giveUpOn?(model: Profile, failure: Failure): void;
}

export interface LoopResult {
  outcome: Outcome;
  /** What to answer with, though the outcome is a failure. */
  substitute?: Substitute;
  failed: readonly Attempt[];
}

/** The one loop that asks again: ask, record, take the first remedy that applies and that the budget allows. */
export async function askUntilAnswered(question: Question, budget: Budget, host: LoopHost): Promise<LoopResult> {
  let failed: Attempt[] = [];
  const [firstModel] = budget.models;
  if (!firstModel) return { outcome: { failure: new Failure("unknown_model", "the route has no models") }, failed };
  let revision: Revision | undefined;
  let form = plainForm(firstModel);
  for (;;) {
    if (!failed.some((attempt) => attempt.form.model === form.model)) form = question.prepare?.(form) ?? form;
    const { outcome, notes } = await attemptOnce(question, form, revision, host);
    if (!outcome.failure) {
      revision = question.proceed?.(form);
      if (!revision) return { outcome, failed };
      // Each part has the budget of a step, or a rate limit that passes every time would still end the work.
      failed = failed.filter((attempt) => attempt.form.model !== form.model);
      form = revision.form;
      continue;
    }
    const last = { form, remedy: revision?.kind, waitMs: revision?.waitMs ?? 0, endedAt: host.now(), outcome, notes };
    failed.push(last);
    if (host.signal?.aborted) return { outcome, failed };
    const { failure, next } = chooseRemedy(question.remediesFor(last), last, failed, budget);
    const staysWithModel = next?.kind !== "substitute" && next?.form.model === form.model;
    if (!staysWithModel && ERRORS[failure.code].fallsBack) question.giveUpOn?.(form.model, failure);
    if (!next || next.kind === "substitute")
      return { outcome: { ...outcome, failure }, ...(next && { substitute: next }), failed };
    await question.announce?.(next, failed);
    if (next.waitMs) await host.sleep(next.waitMs);
    if (host.signal?.aborted) return { outcome, failed };
    revision = next;
    form = next.form;
  }
}

async function attemptOnce(
  question: Question,
  form: Form,
  revision: Revision | undefined,
  host: LoopHost,
): Promise<{ outcome: Outcome; notes: Note[] }> {
  const notes: Note[] = [];
  const note: TakeNote = (each) => {
    notes.push(each);
    host.note?.(each);
  };
  host.startAttempt?.({ model: form.model, remedy: revision?.kind, settings: lastingSettings(form) });
  if (revision) note(revision.note);
  const outcome = await question.ask(form, note).catch((error: unknown) => failedOutcome(error, form.model, host));
  // Even if it is too late for this request, the next one must not get the refused key.
  const hasNewKey = outcome.failure && (await host.renewKey?.(outcome.failure));
  return { outcome: hasNewKey ? { ...outcome, hasNewKey } : outcome, notes };
}

function chooseRemedy(
  remedies: readonly Remedy[],
  last: Attempt,
  attempts: readonly Attempt[],
  budget: Budget,
): { failure: Failure; next?: Revision | Substitute } {
  const formsLeft = budget.formsLeft(last.form.model, attempts);
  const situation = { attempts, last, nextModel: budget.nextModel(attempts), formsLeft };
  let { failure } = last.outcome;
  for (const remedy of remedies) {
    const next = remedy(failure, situation);
    if (next instanceof Failure) failure = next;
    else if (next && (next.kind === "substitute" || budget.allows(next, attempts))) return { failure, next };
  }
  return { failure };
}
