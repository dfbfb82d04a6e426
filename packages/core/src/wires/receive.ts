import { parseJson } from "../json/parse";
import type { JsonObject } from "../json/values";
import type { ErrorCode } from "../model/error-catalogue";
import { Failure } from "../model/failure";
import { classifyHttpError } from "./classify-error";
import type { KeepAliveDeadline } from "./keep-alive";
import { holdsError, ReportedError } from "./read-error";
import { type EventSink, PayloadReader } from "./read-payloads";
import type { UpstreamReply } from "./transport";
import type { Decoder, Ending, LastPart } from "./wire";

const LONGEST_ERROR_BODY = 64 * 1024;

export interface Receiver {
  decoder: Decoder;
  deadline: KeepAliveDeadline;
  /** Whether the decoder has emitted `finish`. Nothing after that is read. */
  hasFinished(): boolean;
  /** Asked when the stream has closed cleanly after what seems a whole reply, with no stop reason. */
  believesClose(last: LastPart): boolean;
  /** The failure that an error in the body stands for. */
  judge(payload: JsonObject): Failure;
  flush(): Promise<void> | void;
  /** Counts the events that the decoder is given. */
  seen: { events: number };
}

/** Feeds the body of a successful reply to its decoder. Throws a `Failure` if the reply reports or is one. */
export async function receiveBody(reply: UpstreamReply, receiver: Receiver): Promise<void> {
  const feed = new DecoderFeed(receiver);
  const bytes = new PayloadReader(feed);
  // Tells an error of the connection from one of our own stages.
  let isWaiting = true;
  try {
    for await (const chunk of reply.body ?? []) {
      isWaiting = false;
      bytes.push(chunk);
      if (feed.isOver()) return;
      receiver.deadline.check();
      const drained = receiver.flush();
      if (drained) await drained;
      isWaiting = true;
    }
    isWaiting = false;
    bytes.end();
    feed.end("closed");
  } catch (error) {
    if (isWaiting) feed.end("broken");
    // Whatever goes wrong after the stop reason has lost nothing.
    if (receiver.hasFinished()) return;
    if (error instanceof ReportedError) throw receiver.judge(error.payload);
    throw isWaiting ? networkFailure(error, "stream_cut") : error;
  }
}

/** Hands events to the decoder until the reply is over. */
class DecoderFeed implements EventSink {
  private hasEnded = false;

  constructor(private readonly receiver: Receiver) {}

  isOver(): boolean {
    return this.hasEnded || this.receiver.hasFinished();
  }

  parse(data: string): unknown {
    return (this.receiver.decoder.parse ?? parseJson)(data);
  }

  payload(fields: JsonObject, data?: string): void {
    const { decoder, deadline, judge, seen } = this.receiver;
    if (this.isOver()) return;
    if (holdsError(fields)) throw judge(fields);
    seen.events++;
    deadline.see(fields, data);
    decoder.push(fields, data);
  }

  done(): void {
    this.end("done");
  }

  cut(): void {
    this.end("broken");
  }

  end(ending: Ending): void {
    if (this.isOver()) return;
    this.hasEnded = true;
    const { decoder, believesClose } = this.receiver;
    const last = ending !== "broken" && decoder.unconfirmedEnd?.(ending);
    decoder.end(last && believesClose(last) ? "believed" : ending);
  }
}

export async function receiveError(reply: UpstreamReply, now: number, readSent: () => string): Promise<Failure> {
  const decoder = new TextDecoder();
  let text = "";
  let isCut = false;
  try {
    for await (const chunk of reply.body ?? []) {
      text += decoder.decode(chunk.subarray(0, LONGEST_ERROR_BODY), { stream: true });
      isCut = chunk.length > LONGEST_ERROR_BODY || text.length > LONGEST_ERROR_BODY;
      if (isCut) break;
    }
  } catch {
    // The status is enough to go on.
  }
  const failure = classifyHttpError(reply.status, text, reply.headers, now, readSent).with({ status: reply.status });
  return isCut ? failure.with({ detail: `${failure.detail}… (the rest of the reply was not read)` }) : failure;
}

/** The failure that an error from the network stands for. */
export function networkFailure(error: unknown, code: ErrorCode): Failure {
  if (error instanceof Failure) return error;
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return new Failure(code, cause instanceof Error ? cause.message : "");
}
