import type { Stage } from "@dragoman/sse";
import type { BlockKind, ReplyEvent } from "../../model/events";
import { Failure } from "../../model/failure";
import { blankQuoted } from "./markdown";
import type { CountQuoted } from "./quotations";

const MOST_ROUNDS = 250;
/** An answer may have a reason to repeat itself, so it also gets this many characters or rounds. */
const IN_AN_ANSWER = { characters: 32_000, rounds: 8000 };
const CUT_MARK = "\n\n[Dragoman cut this message here, because it kept repeating itself.]";
/** Text is read in batches of exactly this many characters, so that the size of its deltas changes nothing. */
const BATCH = 1024;
/** A loop is seen once it fills this many characters, with two rounds or more. */
const WINDOW = 4 * BATCH;
/** A shorter piece of text is in any long thread by chance. */
const SHORTEST_QUOTATION = 16;
const FENCE = /\n[ \t]{0,12}(?:```|~~~)/g;
const THREE_WORDS = /\p{L}[,']? \p{L}+,? \p{L}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{4}/u;
const TABLE_OR_CODE = /(?<!<)\|(?!>)|\S\t+\S|[{}]/;
const VALUES = /[\d"],|,\S|\w[,;]\r?\n|^[^\p{L}]*\d[^\p{L}]*$/u;

/**
 * Fails a reply that says the same thing hundreds of times more often than the thread has it, which cancels the
 * request. Text keeps its first round, and says that it was cut.
 */
export function endlessText(countQuoted: CountQuoted): Stage<ReplyEvent> {
  return (next) => {
    let block: Block | undefined;
    return {
      push(event) {
        if (event.type === "block-start") block = new Block(event.kind, countQuoted);
        const kept = event.type === "block-delta" ? block?.add(event.text)?.trimEnd() : undefined;
        if (kept === undefined || event.type !== "block-delta") return next.push(event);
        if (block?.kind === "text" && kept) {
          // Some clients show only the deltas, and some only the final text.
          next.push({ type: "block-delta", id: event.id, text: CUT_MARK });
          next.push({ type: "block-end", id: event.id, finalText: kept + CUT_MARK });
        }
        throw new Failure("endless_reply");
      },
      end: () => next.end(),
    };
  };
}

interface Loop {
  /** Where the first round starts in the block. */
  start: number;
  round: string;
  timesInThread?: number;
}

class Block {
  private read = "";
  /** The window and the batch before it, where a loop that has just filled the window starts. */
  private recent = "";
  private unread = "";
  private isInFence = false;
  private loop: Loop | undefined;

  constructor(
    readonly kind: BlockKind,
    private readonly countQuoted: CountQuoted,
  ) {}

  /** Gives the text without its repeats, once they are too many. */
  add(delta: string): string | undefined {
    this.unread += delta;
    while (this.unread.length >= BATCH) {
      this.readBatch(this.unread.slice(0, BATCH));
      this.unread = this.unread.slice(BATCH);
      if (this.loop && this.isEndless(this.loop))
        return this.read.slice(0, this.loop.start) + wholeWords(this.loop.round);
    }
    return undefined;
  }

  private readBatch(batch: string): void {
    const before = `\n${this.recent}`.slice(-16);
    const fences = countFences(before + batch) - countFences(before);
    if (this.kind === "text" && fences % 2 === 1) this.isInFence = !this.isInFence;
    this.read += batch;
    this.recent = this.recent.slice(-WINDOW) + batch;
    const { recent } = this;
    const period = recent.length < WINDOW ? Infinity : shortestPeriod(recent.slice(-WINDOW));
    if (period > WINDOW / 2) this.loop = undefined;
    else if (period !== this.loop?.round.length) {
      let start = recent.length - WINDOW;
      while (start > 0 && recent[start - 1] === recent[start - 1 + period]) start--;
      this.loop = { start: this.read.length - recent.length + start, round: recent.slice(start, start + period) };
    }
  }

  private isEndless(loop: Loop): boolean {
    const characters = this.read.length - loop.start;
    const rounds = characters / loop.round.length;
    const isAllowed = this.kind === "text" && characters < IN_AN_ANSWER.characters && rounds < IN_AN_ANSWER.rounds;
    if (rounds < MOST_ROUNDS || isAllowed || isData(loop.round)) return false;
    if (this.isInFence && countFences(loop.round.repeat(2)) === 0) return false;
    loop.timesInThread ??= timesQuoted(loop.round, this.countQuoted);
    return rounds >= MOST_ROUNDS + loop.timesInThread;
  }
}

/** The least shift that lays the text on itself, by Knuth, Morris and Pratt's table of borders. */
function shortestPeriod(text: string): number {
  const borders = new Uint16Array(text.length);
  let border = 0;
  for (let at = 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    while (border > 0 && code !== text.charCodeAt(border)) border = borders[border - 1] ?? 0;
    if (code === text.charCodeAt(border)) border++;
    borders[at] = border;
  }
  return text.length - border;
}

function countFences(text: string): number {
  return text.match(FENCE)?.length ?? 0;
}

/** Tables, code and lists of values may repeat freely. One character is none of them, nor are words around some code. */
function isData(round: string): boolean {
  const twice = round.repeat(2);
  const hasTableOrCode = TABLE_OR_CODE.test(blankQuoted(twice).replace(/^\||\|$/g, ""));
  return round.length > 1 && (hasTableOrCode || (VALUES.test(twice) && !THREE_WORDS.test(round)));
}

function timesQuoted(round: string, countQuoted: CountQuoted): number {
  // A round may start in the middle of a line, and the thread may have more on each line.
  const lines = round.repeat(2).split("\n").slice(1, -1);
  const longest = lines.reduce((one, other) => (other.length > one.length ? other : one), "");
  if (longest.length >= SHORTEST_QUOTATION) return countQuoted(longest);
  const rounds = Math.ceil(SHORTEST_QUOTATION / round.length);
  return countQuoted(round.repeat(rounds)) * rounds;
}

/** A round that starts in the middle of a word also ends there, so the rest of that word is added. */
function wholeWords(round: string): string {
  return /\S$/.test(round) ? round + (/^\S*(?=\s)/.exec(round)?.[0] ?? "") : round;
}
