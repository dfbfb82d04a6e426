import { chain, type Stage } from "@dragoman/sse";
import { asString } from "../json/values";
import type { Outcome } from "../model/ask";
import type { FinishReason, ReplyEvent, ReplySink } from "../model/events";
import type { TakeNote } from "../model/notes";
import type { Profile } from "../model/profile";
import { ReplyNotes } from "../wires/reply-notes";
import { isPreamble } from "../wires/responses/read-response";
import { type CallRules, judgeCalls } from "./judge-calls";
import { requireAnswer } from "./require-answer";
import { dropBlankText } from "./text/blank-text";
import { endlessText } from "./text/endless-text";
import { jsonReplies } from "./text/json-replies";
import { leakedCalls } from "./text/leaked-calls";
import type { CountQuoted } from "./text/quotations";
import { thinkTags } from "./text/think-tags";
import { type AnswerCheck, wholeAnswer } from "./text/whole-answer";

/** What one request wants of its reply. */
export interface Expectations extends CallRules {
  checkAnswer: AnswerCheck | undefined;
  countQuoted: CountQuoted;
}

/** One attempt's call, to which only the sink is left to give. */
export type AskInto = (reply: ReplySink) => Promise<Outcome>;

/**
 * Runs a reply through the guards, unless nothing is expected of it. A failure then says whether any of the reply got
 * past them.
 */
export function guardReply(
  ask: AskInto,
  expectations: Expectations | undefined,
  profile: Profile,
  note: TakeNote,
): AskInto {
  return async (reply) => {
    let hasAnswered = false;
    let reason: FinishReason | undefined;
    const watched: ReplySink = {
      push(event) {
        hasAnswered ||= isAnswer(event);
        if (event.type === "finish") reason = event.reason;
        if (event.type === "finish" && event.sources) new ReplyNotes(note).dropped("citations");
        reply.push(event);
      },
      end: () => reply.end(),
    };
    const outcome = await ask(expectations ? guardsFor(expectations, profile, note)(watched) : watched);
    if (outcome.failure) return { ...outcome, hasAnswered };
    // The guards complete a reply whose cut calls they have rejected.
    return { ...outcome, reason: reason ?? outcome.reason };
  };
}

function guardsFor(expectations: Expectations, profile: Profile, note: TakeNote): Stage<ReplyEvent> {
  const { callGuard, checkAnswer, countQuoted } = expectations;
  const isTool = (name: string): boolean => callGuard?.recognises(name) ?? false;
  return chain(
    thinkTags,
    endlessText(countQuoted),
    // An answer that has a schema of its own may look like a call.
    profile.tools_in_prompt ? jsonReplies((name) => !checkAnswer || isTool(name)) : chain(),
    dropBlankText,
    leakedCalls(isTool, note, countQuoted),
    checkAnswer ? wholeAnswer(checkAnswer) : chain(),
    judgeCalls(expectations, note),
    requireAnswer(profile.context_window),
  );
}

/** Whether the event shows the user something that asking again would repeat. Reasoning can be taken back. */
function isAnswer(event: ReplyEvent): boolean {
  if (event.type === "block-start") return event.kind === "text";
  if (event.type === "passthrough") {
    return asString(event.payload.type).startsWith("response.") && !isPreamble(event.payload);
  }
  return event.type === "judged-call" || event.type === "web-search";
}
