// Codex takes some marks in a message as orders to hide text, even where the model only mentions them.
import { unfence } from "../guards/calls/parse-arguments";
import { blankQuoted } from "../guards/text/markdown";
import { WORD_JOINER } from "../history/broken-marks";
import { parseJson } from "../json/parse";
import type { CodexRequest } from "./read-request";

/** Hides all up to its closing tag, or to the end of the message. */
const CITATION = "<oai-mem-citation>";
const CITATION_END = "</oai-mem-citation>";
/** In plan mode, and alone on a line, it moves what follows into the plan. A later plan replaces that. */
const PLAN = "<proposed_plan>";
/** The terminal interface hides from here to the end of the line's next pair of braces. */
const DIRECTIVE = "::git-";
const MARKS = /<oai-mem-citation>|<proposed_plan>|::git-(?=[^\n{]{0,200}\{)/g;
const CITATION_FIELD = /^\s*<(?:citation_entries|rollout_ids|thread_ids)>/;

type RequestView = Pick<CodexRequest, "input">;

/** Keeps one message visible. Text streams up to its first mark. The rest waits, since only the end shows what is meant. */
export class HidingMarks {
  private sent = "";
  private held = "";
  private hasMark = false;
  private hasFence = false;
  /** The end of what was sent, for a fence that comes in pieces. */
  private lastSent = "";

  constructor(private readonly request: RequestView) {}

  /** Gives what may be sent now. */
  add(delta: string): string {
    this.held += delta;
    if (this.hasMark) return "";
    const text = this.held;
    this.hasFence ||= /```|~~~/.test(this.lastSent + text);
    // A real plan is long, and should stream.
    const marks = this.hasFence ? [CITATION, DIRECTIVE, PLAN] : [CITATION, DIRECTIVE];
    let end = text.length;
    for (const { index } of text.matchAll(/[<:]/g)) {
      const mark = marks.find((each) => each.startsWith(text.slice(index, index + each.length)));
      if (!mark) continue;
      this.hasMark = text.startsWith(mark, index);
      end = index;
      break;
    }
    const ready = text.slice(0, end);
    this.held = text.slice(end);
    this.sent += ready;
    this.lastSent = (this.lastSent + ready).slice(-2);
    return ready;
  }

  /** Gives the rest, once the message is whole. */
  end(): string {
    return this.hasMark ? this.defuse(this.sent + this.held, this.sent.length).slice(this.sent.length) : this.held;
  }

  /** Breaks each mark after `from` that is only mentioned. In JSON an escape does that, so the data stays the same. */
  defuse(text: string, from = 0): string {
    if (text.search(MARKS) < 0) return text;
    const isJson = parseJson(unfence(text)) !== undefined;
    const isPlanMode = text.includes(PLAN) && asksForPlan(this.request);
    const unquoted = blankQuoted(text);
    const pieces = text.split(CITATION).slice(1).values();
    return text.replace(MARKS, (mark, at: number) => {
      const isQuoted = !unquoted.startsWith(mark, at);
      const startsLine = /(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, at - 40), at));
      let isMentioned = isQuoted || isJson;
      if (mark === PLAN) isMentioned = isQuoted && startsLine && isPlanMode;
      if (mark === CITATION && !isCitation(pieces.next().value ?? "", startsLine)) isMentioned = true;
      if (!isMentioned || at < from) return mark;
      const first = isJson ? `\\u00${mark.charCodeAt(0).toString(16)}` : mark.charAt(0) + WORD_JOINER;
      return first + mark.slice(1);
    });
  }
}

/** `rest` is what follows an opening tag, up to the next one. A real citation has its fields, or is a last block. */
function isCitation(rest: string, startsLine: boolean): boolean {
  const end = rest.indexOf(CITATION_END);
  return end >= 0 && (CITATION_FIELD.test(rest) || (startsLine && !rest.slice(end + CITATION_END.length).trim()));
}

function asksForPlan({ input }: RequestView): boolean {
  const orders = input.filter(({ role }) => role === "developer").map(({ content }) => JSON.stringify(content ?? ""));
  return orders.findLast((text) => text.includes("<collaboration_mode>"))?.includes(PLAN) ?? false;
}
