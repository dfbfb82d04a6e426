// Codex takes whatever comes back for the summary, and drops the history.
import { sizeOfText } from "../../model/estimate-tokens";
import { Failure } from "../../model/failure";
import { endsInCallMarkup } from "../calls/call-markup";
import { endsLikeCall, findWrittenCall } from "./find-written-call";
import type { ToolSign } from "./tool-signs";
import type { AnswerCheck } from "./whole-answer";

/** The words with which a model leads up to a call are no longer than this. */
const LONGEST_PREAMBLE = 300;
/** In bytes. A few sentences, which is more than a status line or a refusal. */
const ALWAYS_LONG_ENOUGH = 500;
/** In bytes. One word may sum up a thread of this size. */
const TINY_THREAD = 200;
const FENCE = /^[ \t]*(?:`{3,}|~{3,}).*$/gm;
const LEADS_ON = /(?:[:：…]|\.\.\.)$/;
const ANNOUNCES =
  /(?:^|[.!,:—]\s|\n)(?:(?:now|next|first) )?(?:let me|let['’]s|I['’]ll|I will|I need to|I['’]m going to)\b|让我|我来|我将/i;

/**
 * `tools` are those that the model may know of. If it was offered any, it may go on with its work and write no summary,
 * and a doubt is enough to ask again without them. After that, only a reply that is plainly none is refused.
 * `replacedSize` is the size in bytes of the history that the summary stands for.
 */
export function checkSummary(tools: readonly ToolSign[], wereOffered: boolean, replacedSize: number): AnswerCheck {
  return ({ messages, isCut, hasCalls, showsWork }) => {
    const text = messages.join("\n\n");
    if (hasCalls || endsInCallMarkup(text) || isWrittenCall(text, tools)) {
      throw new Failure("no_summary", "it called a tool");
    }
    if (isCut || !text) throw new Failure("no_summary", isCut ? "it was cut off" : "it was empty");
    if (wereOffered && (showsWork || isPreamble(text) || findWrittenCall(text, tools) !== undefined)) {
      throw new Failure("no_summary", "it went on with its work");
    }
    if (sizeOfText(text.replace(/\s+/g, " ")) < leastSize(replacedSize)) {
      throw new Failure("no_summary", "it was far too short for the thread");
    }
    return text;
  };
}

/** A summary grows far more slowly than its thread: 40 bytes for 1 kB, 200 for 10 kB and 400 for 40 kB. */
function leastSize(replacedSize: number): number {
  return Math.min((replacedSize - TINY_THREAD) / 20, 2 * Math.sqrt(replacedSize), ALWAYS_LONG_ENOUGH);
}

/** Whether the text is a call, fenced or not, with a few words before it at most. */
function isWrittenCall(text: string, tools: readonly ToolSign[]): boolean {
  const bare = text.replace(FENCE, "").trim();
  const start = findWrittenCall(bare, tools) ?? Infinity;
  return start <= LONGEST_PREAMBLE && (endsLikeCall(bare) || bare.endsWith("*** End Patch"));
}

function isPreamble(text: string): boolean {
  return text.length <= LONGEST_PREAMBLE && (LEADS_ON.test(text.trimEnd()) || ANNOUNCES.test(text));
}
