import type { Stage } from "@dragoman/sse";
import type { ReplyEvent, ReplySink } from "../../model/events";
import type { TakeNote } from "../../model/notes";
import { OPENINGS, opensWithCallMarkup, readWrittenCalls } from "../calls/call-markup";
import { type CountQuoted, NOTHING_TO_QUOTE } from "./quotations";

const LONGEST_LEAD = 64;
/** Markdown shows a line with this indent as code. */
const CODE_INDENT = /(?: {4}|\t)$/;

/**
 * Turns calls that a model wrote as text into real ones, but only where they are its whole reply: with any other words,
 * they may be a quotation. So they are if `countQuoted` finds one of them. Anything else goes on as the text it was.
 */
export function leakedCalls(
  isTool: (name: string) => boolean,
  note: TakeNote,
  countQuoted: CountQuoted = NOTHING_TO_QUOTE,
): Stage<ReplyEvent> {
  return (next) => new LeakedCalls(next, isTool, note, countQuoted);
}

class LeakedCalls implements ReplySink {
  /** `undecided`: the text so far may still become markup. `markup`: it is held until the reply ends. */
  private state: "undecided" | "markup" | "text" = "undecided";
  /** The reply's first block of text. */
  private id: string | undefined;
  private text = "";
  /** Its deltas have gone out, and only its final text was markup. */
  private isShown = false;
  /** What is held of that block, and all that came after it. */
  private held: ReplyEvent[] = [];

  constructor(
    private readonly next: ReplySink,
    private readonly isTool: (name: string) => boolean,
    private readonly note: TakeNote,
    private readonly countQuoted: CountQuoted,
  ) {}

  push(event: ReplyEvent): void {
    if (event.type === "block-start" && event.kind === "text") {
      if (this.id === undefined) this.id = event.id;
      else this.release();
    }
    if (event.type === "finish") this.finish(event.reason === "stop");
    if (event.type === "block-end" && event.id === this.id) this.endText(event.finalText);
    if (this.state === "text" || this.id === undefined) {
      this.next.push(event);
      return;
    }
    this.held.push(event);
    if (event.type !== "block-delta" || event.id !== this.id) return;
    this.text += event.text;
    if (this.state === "undecided") this.decide();
  }

  end(): void {
    this.release();
    this.next.end();
  }

  private decide(): void {
    this.state = stateOf(this.text);
    if (this.state === "text") this.release();
  }

  private endText(finalText: string | undefined): void {
    if (finalText !== undefined) {
      this.isShown = this.state === "text";
      this.text = finalText;
      this.decide();
    }
    if (this.state === "undecided") this.release();
  }

  private finish(isWhole: boolean): void {
    const { id, text, held } = this;
    const isAlone = isWhole && this.state === "markup" && !held.some(({ type }) => type === "call");
    const calls = isAlone ? readWrittenCalls(text) : [];
    const pieces = new Set(calls.flatMap(({ markup, entry = markup }) => [markup, entry]));
    const areMeant =
      calls.every(({ name }) => this.isTool(name)) && [...pieces].every((piece) => this.countQuoted(piece) === 0);
    if (id !== undefined && calls.length > 0 && areMeant) {
      this.note({ kind: "repair", topic: "call", message: "Read a call that the model wrote as text.", before: text });
      this.held = held.filter((event) => !("id" in event && event.id === id));
      if (this.isShown) this.next.push({ type: "block-end", id, finalText: "" });
      // The other calls may depend on a broken one, so none runs. The call guard rejects markup given as arguments.
      const broken = calls.find((call) => call.arguments === undefined);
      for (const { name, arguments: given = text } of broken ? [broken] : calls) {
        this.held.push({ type: "call", call: { id: "", name, arguments: given } });
      }
    }
    this.release();
  }

  private release(): void {
    this.state = "text";
    for (const event of this.held.splice(0)) this.next.push(event);
  }
}

function stateOf(text: string): "undecided" | "markup" | "text" {
  const start = text.trimStart();
  const lead = text.slice(0, text.length - start.length);
  if (lead.length > LONGEST_LEAD || (start && CODE_INDENT.test(lead))) return "text";
  if (opensWithCallMarkup(start)) return "markup";
  return OPENINGS.some((opening) => opening.startsWith(start)) ? "undecided" : "text";
}
