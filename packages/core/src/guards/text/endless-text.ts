import type { Stage } from "@dragoman/sse";
import { Cycles } from "../../model/cycles";
import type { BlockKind, ReplyEvent } from "../../model/events";
import { Failure } from "../../model/failure";
import type { CountQuoted } from "./quotations";

const MOST_ROUNDS = 250;
/** An answer may have a reason to repeat itself, so it also gets this many characters of repeats. */
const LONGEST_REPEATS = 32_000;
const CUT_MARK = "\n\n[Dragoman cut this message here, because it kept repeating itself.]";
/** In sentences and line breaks. */
const LONGEST_CYCLE = 12;
/** Text is read in batches of this many characters, so that most deltas cost only a concatenation. */
const BATCH = 1024;
const SENTENCE_END = /[.!?](?:\s|(?=[A-Z]))|[。！？\n]/g;
const FENCE = /^\s*(?:```|~~~)/;
const THREE_WORDS = /\p{L}[,']? \p{L}+,? \p{L}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{4}/u;
const ENDS_LIKE_PROSE = /[.!?:…。！？]\s*$/;
const DATA = /[|\t{}]/;

/**
 * Fails a reply that says the same sentences hundreds of times more often than the thread has them, which cancels the
 * request. Text keeps its first round, and says that it was cut.
 */
export function endlessText(countQuoted: CountQuoted): Stage<ReplyEvent> {
  return (next) => {
    let block: Block | undefined;
    return {
      push(event) {
        if (event.type === "block-start") block = new Block(event.kind, countQuoted);
        const kept = event.type === "block-delta" ? block?.add(event.text) : undefined;
        if (kept === undefined || event.type !== "block-delta") return next.push(event);
        if (block?.kind === "text") {
          // Some clients show only the deltas, and some only the final text.
          next.push({ type: "block-delta", id: event.id, text: CUT_MARK });
          next.push({ type: "block-end", id: event.id, finalText: kept.trimEnd() + CUT_MARK });
        }
        throw new Failure("endless_reply");
      },
      end: () => next.end(),
    };
  };
}

class Block {
  private read = "";
  private unread = "";
  private isInFence = false;
  private readonly cycles = new Cycles<string>(LONGEST_CYCLE, MOST_ROUNDS, (one, other) => one === other);
  private readonly counted = new Map<string, number>();

  constructor(
    readonly kind: BlockKind,
    private readonly countQuoted: CountQuoted,
  ) {}

  /** Gives the text without its repeats, once they are too many. */
  add(delta: string): string | undefined {
    this.unread += delta;
    if (this.unread.length < BATCH) return undefined;
    const batch = this.unread;
    let start = 0;
    for (const match of batch.matchAll(SENTENCE_END)) {
      const end = match.index + match[0].length;
      const surplus = this.addSentence(batch.slice(start, end));
      if (surplus > 0) return (this.read + batch.slice(0, end)).slice(0, -surplus);
      start = end;
    }
    // What has no end for so long is no sentence, and must not be read again with each delta.
    if (batch.length - start > BATCH / 2) {
      this.addSentence(batch.slice(start));
      start = batch.length;
    }
    this.read += batch.slice(0, start);
    this.unread = batch.slice(start);
    return undefined;
  }

  /** Gives the length of the repeats that end here, if they are too many. Code, tables and data may repeat freely. */
  private addSentence(sentence: string): number {
    if (this.kind === "text" && FENCE.test(sentence)) this.isInFence = !this.isInFence;
    const cycle = this.cycles.add(sentence);
    if (!cycle || this.isInFence) return 0;
    const round = this.cycles.recent.slice(0, cycle.period);
    const prose = round.find(isProse);
    if (!prose || round.some((each) => DATA.test(each))) return 0;
    const surplus = round.join("").length * (cycle.rounds - 1);
    if (this.kind === "text" && surplus < LONGEST_REPEATS) return 0;
    return cycle.rounds < MOST_ROUNDS + this.timesInThread(prose) ? 0 : surplus;
  }

  private timesInThread(sentence: string): number {
    const times = this.counted.get(sentence) ?? this.countQuoted(sentence);
    this.counted.set(sentence, times);
    return times;
  }
}

function isProse(sentence: string): boolean {
  return ENDS_LIKE_PROSE.test(sentence) && THREE_WORDS.test(sentence);
}
