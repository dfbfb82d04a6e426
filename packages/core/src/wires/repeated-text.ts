import type { Stage } from "@dragoman/sse";
import type { ReplyEvent, ReplySink } from "../model/events";
import type { ReplyNotes } from "./reply-notes";

/** A run of deltas that each begin with the one before is no accident once they are this long. */
const CERTAIN_LENGTH = 24;
const MOST_HELD = 32;
const SEVERAL_WORDS = /\S\s+\S|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const ENDED_WORD = /\p{L}[.!?]/u;

/**
 * Some hosts send all of a block's text so far in each delta. Honest deltas can look like that for a moment ("1", "10"),
 * so those that do are held until it is clear. Any other block is known by its second delta, and is never held.
 */
export function dropRepeatedText(notes: ReplyNotes): Stage<ReplyEvent> {
  return (next) => new RepeatedText(next, notes);
}

class RepeatedText implements ReplySink {
  private state: "undecided" | "honest" | "repeating" = "undecided";
  private id = "";
  /** What was sent on of the block, unless it is honest. */
  private sent = "";
  private held: string[] = [];

  constructor(
    private readonly next: ReplySink,
    private readonly notes: ReplyNotes,
  ) {}

  push(event: ReplyEvent): void {
    if (event.type === "block-delta" && this.state !== "honest") {
      this.take(event.text);
      return;
    }
    if (event.type === "block-start") {
      this.state = "undecided";
      this.id = event.id;
      this.sent = "";
    } else if (event.type === "block-end" && this.held.length > 0) this.decide(this.looksRepeated());
    this.next.push(event);
  }

  end(): void {
    this.next.end();
  }

  private take(text: string): void {
    const { sent, held } = this;
    if (!sent || (this.state === "repeating" && text.startsWith(sent))) {
      this.sendUpTo(text);
    } else if (this.state === "undecided" && text !== sent && text.startsWith(held.at(-1) ?? sent)) {
      held.push(text);
      const isClear = held.length >= MOST_HELD || (held.length > 1 && text.length >= CERTAIN_LENGTH);
      if (isClear) this.decide(this.looksRepeated());
    } else {
      this.decide(false);
      this.send(text);
    }
  }

  /** Digits, rules and indents grow like this by chance, and so do a word that is said twice and its longer forms. */
  private looksRepeated(): boolean {
    const { sent, held } = this;
    const last = held.at(-1) ?? "";
    if (!/\p{L}/u.test(last.replaceAll(sent, ""))) return false;
    if (held.length === 1) return SEVERAL_WORDS.test(last) && sent.length >= 4 && /\p{L}/u.test(sent);
    return held.length > 2 || last.length >= CERTAIN_LENGTH || SEVERAL_WORDS.test(last) || ENDED_WORD.test(last);
  }

  private decide(isRepeating: boolean): void {
    const held = this.held.splice(0);
    this.state = isRepeating ? "repeating" : "honest";
    if (isRepeating) {
      this.notes.repaired("Each piece of the text repeated all that came before, so only what was new was kept.");
      this.sendUpTo(held.at(-1) ?? "");
    } else for (const text of held) this.send(text);
  }

  private sendUpTo(whole: string): void {
    this.send(whole.slice(this.sent.length));
    this.sent = whole;
  }

  private send(text: string): void {
    if (text) this.next.push({ type: "block-delta", id: this.id, text });
  }
}
