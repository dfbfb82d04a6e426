import { parseJson } from "../../json/parse";
import { asObject } from "../../json/values";
import type { ModelCall, ReplyEvent, ReplySink } from "../../model/events";
import type { TakeNote } from "../../model/notes";
import { endsLikeCall, findWrittenCall } from "./find-written-call";
import { MarkupBuffer } from "./markup-buffer";
import type { CallSigns } from "./tool-signs";

type EventOf<Type> = Extract<ReplyEvent, { type: Type }>;

interface Message {
  start: EventOf<"block-start">;
  buffer: MarkupBuffer;
  text: string;
  shown: string;
  /** Where a written call starts. Such a message stays open after its end. */
  callAt?: number | undefined;
}

/**
 * Passes on a guarded reply, but keeps back a call that is written in its last message, and its `finish`. Whoever
 * asked can then ask again before the reply ends. It never ends its sink.
 */
export class WatchedReply implements ReplySink {
  finish: EventOf<"finish"> | undefined;
  /** All the text of the messages that have ended. */
  said = "";
  reasoning = "";
  hasCalls = false;
  private message: Message | undefined;
  /** What came after a message that is kept open. */
  private readonly held: ReplyEvent[] = [];

  constructor(
    private readonly next: ReplySink,
    private readonly signs: CallSigns,
    private readonly note: TakeNote,
  ) {}

  get hasWrittenCall(): boolean {
    return this.message?.callAt !== undefined;
  }

  /** Whether there are words before the written call. */
  get hasProse(): boolean {
    return /\S/.test(this.message?.text.slice(0, this.message.callAt) ?? "");
  }

  push(event: ReplyEvent): void {
    const { message } = this;
    if (event.type === "block-delta" && event.id === message?.start.id) {
      message.text += event.text;
      this.show(message, message.buffer.add(event.text));
    } else if (event.type === "block-end" && event.id === message?.start.id) this.endMessage(message, event.finalText);
    else if (event.type === "block-start" && event.kind === "text") {
      this.keepText();
      this.message = { start: event, buffer: new MarkupBuffer(this.signs.tools), text: "", shown: "" };
    } else if (event.type === "finish") this.finish = event;
    else {
      if (event.type === "block-delta") this.reasoning += event.text;
      if (event.type === "judged-call") this.addCall(event.call);
      if (this.hasWrittenCall) this.held.push(event);
      else this.next.push(event);
    }
  }

  end(): void {}

  /** Ends the open message as the model wrote it, with any more words after it. */
  keepText(more: string = ""): void {
    if (this.message) this.close(this.message, more ? `${this.message.text}\n\n${more}` : this.message.text);
  }

  /** Ends the open message without its written call. */
  dropWrittenCall(): void {
    const { message } = this;
    if (!message) return;
    if (message.callAt !== undefined) {
      const before = message.text.slice(message.callAt);
      this.note({ kind: "dropped", topic: "call", message: "Left out a call that the model wrote as text.", before });
    }
    this.close(message, message.text.slice(0, message.callAt));
  }

  /** The reply broke off. Ends a message that is still arriving, as far as it got. */
  endEarly(): void {
    if (this.message && !this.hasWrittenCall) this.endMessage(this.message, undefined);
  }

  private endMessage(message: Message, finalText: string | undefined): void {
    message.text = finalText ?? message.text;
    this.said += this.said ? `\n\n${message.text}` : message.text;
    message.callAt = findWrittenCall(message.text, this.signs.tools, this.signs.countQuoted);
    if (message.callAt === undefined) this.keepText();
  }

  private addCall(call: ModelCall): void {
    this.hasCalls = true;
    const { message } = this;
    if (message?.callAt === undefined) return;
    if (isEcho(message.text.slice(message.callAt), call)) this.dropWrittenCall();
  }

  private show(message: Message, text: string): void {
    // White space alone makes no message. It goes out with the final text.
    if (!text || (!message.shown && !/\S/.test(text))) return;
    if (!message.shown) this.next.push(message.start);
    message.shown += text;
    this.next.push({ type: "block-delta", id: message.start.id, text });
  }

  private close(message: Message, text: string): void {
    this.message = undefined;
    if (text.startsWith(message.shown)) this.show(message, text.slice(message.shown.length));
    const finalText = text === message.shown ? undefined : text;
    if (message.shown) this.next.push({ type: "block-end", id: message.start.id, finalText });
    for (const event of this.held.splice(0)) this.next.push(event);
  }
}

/** Whether the markup is only a copy of a call that was made. */
function isEcho(markup: string, call: ModelCall): boolean {
  if (!endsLikeCall(markup) || !markup.includes(call.name)) return false;
  return Object.values(asObject(parseJson(call.arguments))).every(
    (value) =>
      typeof value !== "string" || markup.includes(value.trim()) || markup.includes(JSON.stringify(value).slice(1, -1)),
  );
}
