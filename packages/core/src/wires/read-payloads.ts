import { createEventReader, EventTooLargeError, type ServerEvent, type Sink } from "@dragoman/sse";
import { LIMITS } from "../json/limits";
import { isObject } from "../json/values";
import { Failure } from "../model/failure";
import { DocumentReader, type PayloadSink, tooLarge } from "./read-document";
import { StrayText } from "./stray-text";

const BLANK_OR_BOM = new Set([9, 10, 13, 32, 0xef, 0xbb, 0xbf]);
const STARTS_A_DOCUMENT = new Set([..."{[<"].map((character) => character.charCodeAt(0)));

export interface EventSink extends PayloadSink {
  parse(data: string): unknown;
  /** The stream closed in the middle of an event. */
  cut(): void;
}

/** Reads a reply as an event stream or as bare JSON. Its first byte decides, because content types lie. */
export class PayloadReader implements Sink<Uint8Array> {
  private reader: DocumentReader | StreamReader | undefined;

  constructor(private readonly next: EventSink) {}

  push(bytes: Uint8Array): void {
    if (this.reader) this.reader.push(bytes);
    else this.begin(bytes);
  }

  end(): void {
    this.reader?.end();
  }

  private begin(bytes: Uint8Array): void {
    const start = bytes.findIndex((byte) => !BLANK_OR_BOM.has(byte));
    if (start < 0) return;
    const isDocument = STARTS_A_DOCUMENT.has(bytes[start] ?? 0);
    this.reader = isDocument ? new DocumentReader(this.next) : new StreamReader(this.next);
    this.reader.push(bytes.subarray(start));
  }
}

class StreamReader implements Sink<Uint8Array> {
  private readonly stray = new StrayText();
  private readonly events = createEventReader(
    { push: (event) => this.read(event), end() {} },
    { maxEventLength: LIMITS.eventCharacters },
  );
  private isEnding = false;

  constructor(private readonly next: EventSink) {}

  push(bytes: Uint8Array): void {
    try {
      this.events.push(bytes);
      this.stray.add(bytes);
    } catch (error) {
      throw error instanceof EventTooLargeError ? tooLarge() : error;
    }
  }

  end(): void {
    this.isEnding = true;
    this.events.end();
    for (const payload of this.stray.payloads()) this.next.payload(payload);
  }

  private read({ data, event }: ServerEvent): void {
    const { next } = this;
    this.stray.sawEvent();
    if (data.startsWith("[DONE]")) next.done();
    else this.passOn(next.parse(data), data, event);
  }

  private passOn(payload: unknown, data: string, event: string | undefined): void {
    const { next } = this;
    if (event === "error") next.payload({ type: "error", ...(isObject(payload) ? payload : { message: data }) });
    else if (!isObject(payload)) {
      // Skipping a garbled event could take the middle out of a command and leave valid JSON.
      if (payload !== undefined || !/[{}"]/.test(data)) return;
      if (!this.isEnding) throw new Failure("unreadable_reply", "an event is not valid JSON or is nested too deep");
      next.cut();
    } else if (event && payload.type === undefined) next.payload({ ...payload, type: event });
    else next.payload(payload, data);
  }
}
