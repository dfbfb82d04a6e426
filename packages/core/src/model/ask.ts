import type { Conversation } from "./conversation";
import type { FinishReason, ReplySink } from "./events";
import type { Failure } from "./failure";
import type { TakeNote } from "./notes";
import type { Profile } from "./profile";
import type { Usage } from "./usage";

/**
 * One call to one model. A reply that succeeds ends with a `finish` event, and then its sink is ended. One that fails
 * does neither, so that the same sink can take another attempt.
 */
export type AskModel = (prompt: Prompt, reply: ReplySink) => Promise<Outcome>;

/** Wraps a call: it may change the prompt, rewrite the reply, or ask again. */
export type Middleware = (next: AskModel) => AskModel;

/** What to ask, and whom. Middleware passes on a changed copy. */
export type Prompt = Readonly<{
  profile: Profile;
  /** Tells one thread from another, for what is remembered of a host. */
  thread: string;
  /** Codex will put the answer in place of its history. */
  isSummary: boolean;
  /** A title or a recap, which is asked for in another form than a thread's own requests. */
  isErrand?: boolean;
  /** Set if the model is one of a route's. */
  route?: { hasFallback: boolean } | undefined;
  revisions: Revisions;
  /** Gives the conversation as this model is to see it. It is a function so that a waiting turn holds no history. */
  read(prompt: Prompt, note: TakeNote): Conversation;
}>;

/** How an attempt differs from what Codex sent. None of it enters Codex's history. */
export type Revisions = Readonly<{
  /** A last user message that says what was wrong with the previous reply. */
  nudge: string;
  /** How hard to cut tool output so that a summary request fits. 0 for not at all. */
  trimLevel: number;
  /** A summary request has the thread's tools only for the cache's sake, so it goes without once it has failed. */
  dropsTools?: boolean;
  /** Whether a reasoning item's `encrypted_content` may go back to the provider. */
  replays(encryptedContent: string): boolean;
  /** For a model that cannot see: the text that takes the place of each image, by the image's hash. */
  imageTexts?: ReadonlyMap<string, string>;
}>;

export const NO_REVISIONS: Revisions = { nudge: "", trimLevel: 0, replays: () => true };

export type Outcome = Finished | Failed;

export interface Finished {
  failure?: undefined;
  reason: FinishReason;
  usage: Usage;
}

export interface Failed {
  failure: Failure;
  /** Some of the reply has reached Codex, so asking again would repeat it. */
  hasAnswered?: boolean;
}

export function revise(prompt: Prompt, revisions: Partial<Revisions>): Prompt {
  return { ...prompt, revisions: { ...prompt.revisions, ...revisions } };
}

/** Wraps a call in middleware. The first is the outermost. */
export function wrap(ask: AskModel, ...middleware: Middleware[]): AskModel {
  return middleware.reduceRight((next, each) => each(next), ask);
}
