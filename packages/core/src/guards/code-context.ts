/** Follows Markdown as it streams, to tell whether the next character would be quoted or in the middle of a sentence. */
export class CodeContext {
  /** The marks that opened the code block we are in. */
  private fence = "";
  private line = "";

  /** Most deltas hold no line break, and cost one search and one join. */
  feed(text: string): void {
    if (!text.includes("\n")) {
      this.line += text;
      return;
    }
    const lines = (this.line + text).split("\n");
    this.line = lines.pop() ?? "";
    for (const line of lines) {
      const [, marks, rest = ""] = /^\s*(?:[-*] |\d+\. )?(`{3,}|~{3,})(.*)/.exec(line) ?? [];
      if (!marks) continue;
      if (!this.fence) this.fence = rest.includes("```") ? "" : marks;
      else if (marks.startsWith(this.fence) && !rest.trim()) this.fence = "";
    }
  }

  /** True at the start of a line or after a sentence, outside code and block quotes. */
  get isAtBreak(): boolean {
    const { line } = this;
    if (this.fence || !/^ {0,3}$|[:：]$|[.!?…。！？] ?$/.test(line.slice(-4)) || /^ {4}|^\s*(?:>|~~~)/.test(line)) {
      return false;
    }
    return (line.match(/`+/g)?.length ?? 0) % 2 === 0;
  }
}
