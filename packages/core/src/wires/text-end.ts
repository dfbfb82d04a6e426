/** These scripts put no spaces between words. */
const UNSPACED_CLAUSE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー，、]{6}$/u;
const FENCE = /^ {0,8}```/gm;
const MOST_HELD = 8192;
/** Shortening keeps this many characters at the end, and at the start of the line it cuts, where a list marker is. */
const KEPT = 512;

/** How a streamed text ends. It holds little of the text, because a reply stays open as long as its client is slow. */
export class TextEnd {
  private text = "";

  add(delta: string): void {
    const text = this.text + delta;
    this.text = text.length > MOST_HELD ? shorten(text) : text;
  }

  /** Whether it stops inside a code block or a sentence. An item of a list, or a word or two, needs no full stop. */
  breaksOff(): boolean {
    const { text } = this;
    if (isInFence(text) || /[:：]$/.test(text.trimEnd())) return true;
    const line = text.slice(text.lastIndexOf("\n") + 1).trim();
    if (/^(?:[-*+]|\d+\.) /.test(line)) return false;
    if (UNSPACED_CLAUSE.test(line.slice(-12))) return true;
    return line.split(" ", 3).length === 3 && /[\p{L},]$/u.test(line.slice(-2));
  }
}

/** A short text that ends as this one does, and in a code block if this one does. */
function shorten(text: string): string {
  const end = text.length - KEPT;
  const line = text.lastIndexOf("\n", end - 1) + 1;
  const fence = isInFence(text.slice(0, line)) ? "```\n" : "";
  const cut = Math.min(line + KEPT, end);
  // Two spaces make a line a sentence, wherever they are in it.
  const spaces = " ".repeat(text.slice(cut, end).split(" ", 3).length - 1);
  return fence + text.slice(line, cut) + spaces + text.slice(end);
}

function isInFence(text: string): boolean {
  return (text.match(FENCE)?.length ?? 0) % 2 === 1;
}
