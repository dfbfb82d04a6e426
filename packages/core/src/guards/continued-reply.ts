import type { Failed, Outcome, Stumble } from "../model/ask";
import type { ReplyEvent, ReplySink } from "../model/events";
import { Failure } from "../model/failure";
import type { TakeNote } from "../model/notes";
import { NO_USAGE } from "../model/usage";
import type { AskInto } from "./guard-reply";
import { endsInAnnouncement } from "./text/announcement";
import { findWrittenCall } from "./text/find-written-call";
import type { CallSigns } from "./text/tool-signs";
import { WatchedReply } from "./text/watched-reply";

const NOTHING_TO_DO = /^\W*(?:none)?\W*$/i;
/** After a quotation, a reply this short only says that it was one. */
const LONGEST_FILLER = 300;

/**
 * One reply to Codex, which a later attempt may continue. When some text has reached Codex and shows that the model
 * meant to go on and did not, its attempt fails with a `stumble`, and the reply stays open.
 */
export class ContinuedReply {
  private first: { watched: WatchedReply; outcome: Outcome; stumble?: Stumble | undefined } | undefined;
  /** The latest attempt after a stumble, if it is whole and no stumble. It is held, because only its end shows that. */
  private later: { watched: WatchedReply; events: ReplyEvent[] } | undefined;

  constructor(
    private readonly reply: ReplySink,
    private readonly note: TakeNote,
  ) {}

  get hasStumbled(): boolean {
    return this.first?.stumble !== undefined;
  }

  /** Makes one attempt. `signs` are absent if the reply is not free text, such as a summary or a schema's answer. */
  async attempt(ask: AskInto, signs: CallSigns | undefined): Promise<Outcome> {
    const isLater = this.hasStumbled;
    if (!isLater) this.first = undefined;
    if (!signs) return ask(this.reply);
    const events: ReplyEvent[] = [];
    const held: ReplySink = { push: (event) => void events.push(event), end() {} };
    const watched = new WatchedReply(isLater ? held : this.reply, signs, this.note);
    const outcome = await ask(watched);
    const kind =
      isLater && outcome.failure?.code === "malformed_call" ? "malformed" : stumbleOf(watched, outcome, signs);
    if (kind) watched.endEarly();
    const stumble = kind && { kind, said: watched.said };
    if (!isLater) this.first = { watched, outcome, stumble };
    else if (!stumble && !outcome.failure && outcome.reason === "stop") this.later = { watched, events };
    if (stumble) return { failure: outcome.failure ?? new Failure("malformed_call"), hasAnswered: true, stumble };
    return outcome.failure ? withReasoning(outcome, watched.reasoning, signs) : outcome;
  }

  /** Ends the reply, given the last attempt's outcome. After a stumble, what the model said first may still stand. */
  end(last: Outcome): Outcome {
    const { first, later } = this;
    if (!first || (!first.stumble && last.failure)) return last;
    if (later && takesOver(later.watched, first.stumble)) {
      first.watched.dropWrittenCall();
      later.watched.keepText();
      // The mark keeps the two replies apart in the thread, as signed reasoning needs.
      for (const event of later.events) {
        this.reply.push(event.type === "reply-start" ? { ...event, followsContinue: true } : event);
      }
      return this.complete(later.watched);
    }
    if (first.stumble?.kind === "malformed") return first.outcome;
    if (later) first.watched.keepText(wordsWorthAdding(later.watched.said, first.watched.hasProse, this.note));
    return this.complete(first.watched);
  }

  private complete(watched: WatchedReply): Outcome {
    // A reply that was cut off here never got its counts.
    const { reason, usage } = watched.finish ?? { reason: "stop", usage: NO_USAGE };
    watched.keepText();
    this.reply.push({ type: "finish", reason, usage });
    this.reply.end();
    return { reason, usage };
  }
}

function stumbleOf(watched: WatchedReply, outcome: Outcome, { tools }: CallSigns): Stumble["kind"] | undefined {
  if (watched.hasCalls) return undefined;
  if (outcome.failure) {
    if (!outcome.hasAnswered) return undefined;
    if (outcome.failure.code === "endless_reply") return "endless";
    return outcome.failure.code === "malformed_call" && tools.length > 0 ? "malformed" : undefined;
  }
  if (outcome.reason !== "stop" || tools.length === 0) return undefined;
  if (watched.hasWrittenCall) return "written";
  if (watched.finish?.promisedCall) return "promised";
  return endsInAnnouncement(watched.said) ? "announced" : undefined;
}

/** Reasoning that holds a call which never ran is no answer. */
function withReasoning(outcome: Failed, reasoning: string, { tools, countQuoted }: CallSigns): Failed {
  const text = outcome.failure.code === "empty_reply" && reasoning.trim();
  return text && findWrittenCall(text, tools, countQuoted) === undefined ? { ...outcome, reasoning: text } : outcome;
}

/** Codex shows the last message as the answer, so words that follow a quotation get no message of their own. */
function takesOver(later: WatchedReply, stumble: Stumble | undefined): boolean {
  // Nor does a short remark hide a long answer that only ended like an announcement.
  const isRemark = later.said.length <= LONGEST_FILLER && (stumble?.said.length ?? 0) > LONGEST_FILLER;
  if (stumble?.kind === "announced" && isRemark) return later.hasCalls;
  return later.hasCalls || (stumble?.kind !== "written" && !NOTHING_TO_DO.test(later.said.slice(0, LONGEST_FILLER)));
}

function wordsWorthAdding(said: string, followsProse: boolean, note: TakeNote): string {
  const isFiller = said.length <= LONGEST_FILLER && (followsProse || NOTHING_TO_DO.test(said));
  if (!isFiller) return said;
  note({
    kind: "dropped",
    topic: "reply",
    message: "The model meant no call, so its first reply stands.",
    before: said,
  });
  return "";
}
