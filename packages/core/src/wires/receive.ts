import { parseJson } from "../json/parse";
import type { JsonObject } from "../json/values";
import type { ErrorCode } from "../model/error-catalogue";
import { Failure } from "../model/failure";
import { classifyHttpError } from "./classify-error";
import type { KeepAliveDeadline } from "./keep-alive";
import { holdsError, ReportedError } from "./read-error";
import { readPayloads } from "./read-payloads";
import type { UpstreamReply } from "./transport";
import type { Decoder, Ending } from "./wire";

const LONGEST_ERROR_BODY = 64 * 1024;

export interface Receiver {
  decoder: Decoder;
  deadline: KeepAliveDeadline;
  /** Whether the decoder has emitted `finish`. Nothing after that is read. */
  hasFinished(): boolean;
  /** The failure that an error in the body stands for. */
  judge(payload: JsonObject): Failure;
  flush(): Promise<void> | void;
}

/** Feeds the body of a successful reply to its decoder. Throws a `Failure` if the reply reports or is one. */
export async function receiveBody(
  reply: UpstreamReply,
  { decoder, deadline, hasFinished, judge, flush }: Receiver,
): Promise<void> {
  let hasEnded = false;
  const isOver = (): boolean => hasEnded || hasFinished();
  const end = (ending: Ending): void => {
    if (isOver()) return;
    hasEnded = true;
    decoder.end(ending);
  };
  const payload = (fields: JsonObject, data?: string): void => {
    if (isOver()) return;
    if (holdsError(fields)) throw judge(fields);
    deadline.see(fields, data);
    decoder.push(fields, data);
  };
  const bytes = readPayloads({ payload, done: () => end("done") }, decoder.parse ?? parseJson);
  // Tells an error of the connection from one of our own stages.
  let isWaiting = true;
  try {
    for await (const chunk of reply.body ?? []) {
      isWaiting = false;
      bytes.push(chunk);
      if (isOver()) return;
      deadline.check();
      const drained = flush();
      if (drained) await drained;
      isWaiting = true;
    }
    isWaiting = false;
    bytes.end();
    end("closed");
  } catch (error) {
    if (isWaiting) end("broken");
    // Whatever goes wrong after the stop reason has lost nothing.
    if (hasFinished()) return;
    if (error instanceof ReportedError) throw judge(error.payload);
    throw isWaiting ? networkFailure(error, "stream_cut") : error;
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
