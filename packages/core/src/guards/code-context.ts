const FENCE = /^\s*(?:[-*] |\d+\. )?(`{3,}|~{3,})(.*)/;
const HEAD_LENGTH = 80;

/** Follows Markdown as it streams, to tell whether the next character would be quoted or in the middle of a sentence. */
export class CodeContext {
  /** The marks that opened the code block we are in. */
  private fence = "";
  // A line can be megabytes long, so only its two ends are kept.
  private head = "";
  private tail = "";
  private isInSpan = false;

  feed(text: string): void {
    let start = 0;
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
      this.extend(text.slice(start, end));
      this.endLine();
      start = end + 1;
    }
    this.extend(start > 0 ? text.slice(start) : text);
  }

  /** Outside code and block quotes, and not a word in a sentence, which a space or a quotation mark would show. */
  get isAtBreak(): boolean {
    if (this.fence || this.isInSpan || /^ {4}|^\s*(?:>|~~~)/.test(this.head)) return false;
    return /^ *$|[.!?…。！？] {0,2}$|[\p{L}\p{N}:：)]$/u.test(this.tail.slice(-4));
  }

  private extend(text: string): void {
    if (text.includes("`")) {
      const runs = (text.match(/`+/g)?.length ?? 0) - Number(text.startsWith("`") && this.tail.endsWith("`"));
      this.isInSpan = this.isInSpan !== (runs % 2 === 1);
    }
    if (this.head.length < HEAD_LENGTH) this.head = (this.head + text).slice(0, HEAD_LENGTH);
    this.tail = text.length >= 4 ? text : this.tail.slice(-4) + text;
  }

  private endLine(): void {
    const [, marks, rest = ""] = FENCE.exec(this.head) ?? [];
    if (marks && !this.fence) this.fence = rest.includes("```") ? "" : marks;
    else if (marks?.startsWith(this.fence) && !rest.trim()) this.fence = "";
    this.head = "";
    this.tail = "";
    this.isInSpan = false;
  }
}
