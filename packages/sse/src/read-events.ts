import { createParser } from "eventsource-parser";
import type { Sink } from "./stage";

export interface ServerEvent {
  data: string;
  event?: string | undefined;
  id?: string | undefined;
}

export interface ReaderOptions {
  /** In characters. A longer event makes `push` throw an `EventTooLargeError`. Default: 32 Mi. */
  maxEventLength?: number;
}

export class EventTooLargeError extends Error {
  constructor(limit: number) {
    super(`An event is longer than ${limit} characters.`);
  }
}

/** Turns chunks of bytes, cut anywhere, into events. */
export function createEventReader(next: Sink<ServerEvent>, options: ReaderOptions = {}): Sink<Uint8Array> {
  const { maxEventLength = 32 * 2 ** 20 } = options;
  const decoder = new TextDecoder();
  const parser = createParser({
    maxBufferSize: maxEventLength,
    onEvent: (event) => next.push(event),
    onError(error) {
      if (error.type === "max-buffer-size-exceeded") throw new EventTooLargeError(maxEventLength);
    },
  });
  return {
    push: (bytes) => parser.feed(decoder.decode(bytes, { stream: true })),
    end() {
      // Some servers leave out the blank line after their last event.
      parser.feed(`${decoder.decode()}\n\n`);
      next.end();
    },
  };
}
