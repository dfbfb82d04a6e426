// Codex takes whatever comes back for the summary, and drops the history.
import { Failure } from "../../model/failure";
import { endsInCallMarkup } from "../calls/call-markup";
import { endsLikeCall, findWrittenCall } from "./find-written-call";
import type { ToolSign } from "./tool-signs";
import type { AnswerCheck } from "./whole-answer";

/** The words with which a model leads up to a call are no longer than this. */
const LONGEST_PREAMBLE = 300;
const FENCE = /^[ \t]*(?:`{3,}|~{3,}).*$/gm;
const LEADS_ON = /(?:[:：…]|\.\.\.)$/;
const ANNOUNCES =
  /(?:^|[.!,:—]\s|\n)(?:(?:now|next|first) )?(?:let me|let['’]s|I['’]ll|I will|I need to|I['’]m going to)\b|让我|我来|我将/i;

/**
 * `tools` are those that the model may know of. If it was offered any, it may go on with its work and write no summary,
 * and a doubt is enough to ask again without them. After that, only a reply that is plainly none is refused.
 */
export function checkSummary(tools: readonly ToolSign[], wereOffered: boolean): AnswerCheck {
  return ({ messages, isCut, hasCalls, showsWork }) => {
    const text = messages.join("\n\n");
    if (hasCalls || endsInCallMarkup(text) || isWrittenCall(text, tools)) {
      throw new Failure("no_summary", "it called a tool");
    }
    if (isCut || !text) throw new Failure("no_summary", isCut ? "it was cut off" : "it was empty");
    if (wereOffered && (showsWork || isPreamble(text) || findWrittenCall(text, tools) !== undefined)) {
      throw new Failure("no_summary", "it went on with its work");
    }
    return text;
  };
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
