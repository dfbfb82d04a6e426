import type { Conversation } from "./conversation";
import type { FinishReason, ReplySink } from "./events";
import type { Failure } from "./failure";
import type { Profile } from "./profile";
import type { Usage } from "./usage";

/**
 * One call to one model. A reply that succeeds ends with a `finish` event, and then its sink is ended. One that fails
 * does neither, so that the same sink can take another attempt.
 */
export type AskModel = (prompt: Prompt, reply: ReplySink) => Promise<Outcome>;

/** Wraps a call, to change its prompt or rewrite its reply. */
export type Middleware = (next: AskModel) => AskModel;

/** Whom to ask, and what. */
export type Prompt = Readonly<{ profile: Profile; conversation: Conversation }>;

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
  /** The host refused a key, and there is a new one. */
  hasNewKey?: boolean;
  /** The reply's text shows that the model meant to go on, and nothing ran. */
  stumble?: Stumble;
  /** The reply had only this reasoning, which could serve as its answer. */
  reasoning?: string;
}

export interface Stumble {
  /** A call was `written` as text, only `announced`, `promised` by the stop reason or `malformed`; or the text was `endless`. */
  kind: "written" | "announced" | "promised" | "malformed" | "endless";
  said: string;
}

/** Wraps a call in middleware. The first is the outermost. */
export function wrap(ask: AskModel, ...middleware: Middleware[]): AskModel {
  return middleware.reduceRight((next, each) => each(next), ask);
}
