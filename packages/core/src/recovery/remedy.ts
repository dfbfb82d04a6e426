import type { Failed } from "../model/ask";
import type { Failure } from "../model/failure";
import type { Note } from "../model/notes";
import type { Profile } from "../model/profile";
import type { Form, SummaryPart } from "./form";
import type { SentFacts } from "./request-facts";

/** One call to one model, which failed. Only those are looked back on. */
export interface Attempt {
  form: Form;
  /** What led to it. Nothing for the first. */
  remedy: RemedyKind | undefined;
  /** How long it was waited for. */
  waitMs: number;
  endedAt: number;
  outcome: Failed;
  notes: readonly Note[];
}

export type RemedyKind = "new key" | "wait" | "plainer form" | "nudge" | "follow-up" | "next model" | "next part";

/** How to ask next. */
export interface Revision {
  kind: RemedyKind;
  form: Form;
  waitMs?: number;
  /** For the trace of the attempt that it leads to. */
  note: Note;
}

/** Text that takes the place of an answer which no model gave. */
export interface Substitute {
  kind: "substitute";
  text: string;
  /** The size of the prompt, if the text answers it. Codex compacts by this. */
  inputTokens: number;
  note: Note;
}

/**
 * A pure function from what has gone wrong to what to do next. Giving a `Failure` changes how the remedies after it,
 * and the user, see the trouble. The budget may refuse a revision, and then those remedies are asked too.
 */
export type Remedy = (failure: Failure, situation: Situation) => Revision | Substitute | Failure | undefined;

export interface Situation {
  /** The oldest first. */
  attempts: readonly Attempt[];
  /** The one that has just failed. */
  last: Attempt;
  /** The next of a route's models that has not been asked. */
  nextModel: Profile | undefined;
  /** How many more attempts the budget has for plainer forms on this model. */
  formsLeft: number;
}

/** What a remedy may ask about the request. To ask changes nothing. */
export interface RequestView {
  /** Codex will put the answer in place of its history. */
  isSummary: boolean;
  /** The body that would be sent, abridged. It tells whether a change to the form changes anything. */
  preview(form: Form): string;
  facts(form: Form): SentFacts;
  /** The `encrypted_content` of each reasoning item. */
  signedStates(): string[];
  /** The history, shortened to serve as this model's summary. */
  transcript(model: Profile): string;
  /** A smaller stretch of the history than this form has, if this model may summarise it in parts. */
  smallerPart(form: Form): SummaryPart | undefined;
}

export function attemptsOn(model: Profile, attempts: readonly Attempt[]): Attempt[] {
  return attempts.filter(({ form }) => form.model === model);
}
