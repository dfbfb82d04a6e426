import type { Sink } from "@dragoman/sse";
import type { ReplyEvent } from "../turn/events";
import type { TakeNote } from "../turn/notes";
import { OPENINGS, readWrittenCalls } from "./call-markup";
import { CodeContext } from "./code-context";

const LONGEST_OPENING = Math.max(...OPENINGS.map((opening) => opening.length));

/**
 * Turns calls that a model wrote as text into real ones. That takes whole calls to known tools, unquoted, in
 * a finished reply with no real call. Anything else is released as the text it was.
 */
export class LeakedCalls implements Sink<ReplyEvent> {
  private context = new CodeContext();
  private held = "";
  /** `held` starts with a whole opening, so the rest of the reply is held with it. */
  private isHolding = false;
  private hasRealCall = false;
  private phase: string | undefined;

  constructor(
    private readonly next: Sink<ReplyEvent>,
    private readonly names: { recognises(name: string): boolean } | undefined,
    private readonly note: TakeNote,
  ) {}

  push(event: ReplyEvent): void {
    if (event.type === "text") {
      this.phase = event.phase;
      if (this.isHolding) this.held += event.text;
      else if (this.held || event.text.includes("<")) this.scan(event.text);
      else {
        this.context.feed(event.text);
        this.next.push(event);
      }
      return;
    }
    if (event.type === "text-restart") {
      Object.assign(this, { context: new CodeContext(), held: "", isHolding: false });
    } else if (event.type === "finish") this.settle(event.reason === "stop");
    else if (event.type === "call") this.hasRealCall = true;
    else if (this.isHolding && event.type === "text-end") return;
    else if (!this.isHolding) this.settle(false);
    this.next.push(event);
  }

  end(): void {
    this.next.end();
  }

  private scan(delta: string): void {
    const text = this.held + delta;
    let sent = 0;
    this.held = "";
    for (let at = text.indexOf("<"); at >= 0; at = text.indexOf("<", at + 1)) {
      const start = text.slice(at, at + LONGEST_OPENING);
      const isWhole = OPENINGS.some((opening) => start.startsWith(opening));
      if (!isWhole && !OPENINGS.some((opening) => opening.startsWith(start))) continue;
      this.send(text.slice(sent, at));
      sent = at;
      if (!this.context.isAtBreak) continue;
      this.held = text.slice(at);
      this.isHolding = isWhole;
      return;
    }
    this.send(text.slice(sent));
  }

  private settle(isFinished: boolean): void {
    const { held, names } = this;
    const { calls = [], rest = "" } =
      (isFinished && this.isHolding && !this.hasRealCall && readWrittenCalls(held)) || {};
    this.held = "";
    if (calls.length === 0 || !calls.every(({ name }) => names?.recognises(name))) {
      this.send(held);
      return;
    }
    this.send(rest.trimEnd());
    this.note({ kind: "repair", message: "Read a call that the model wrote as text.", before: held });
    for (const call of calls) this.next.push({ type: "call", call: { id: "", ...call } });
  }

  private send(text: string): void {
    if (!text) return;
    this.context.feed(text);
    this.next.push({ type: "text", text, phase: this.phase });
  }
}
