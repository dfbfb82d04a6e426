import type { JsonObject } from "../json/values";
import type { AskModel, Finished, Prompt } from "../model/ask";
import { ERRORS } from "../model/error-catalogue";
import type { ReplyEvent, ReplySink } from "../model/events";
import { Failure } from "../model/failure";
import { IGNORE_NOTES, type TakeNote } from "../model/notes";
import { withCacheLifetime } from "./cache-marks";
import { classifyError } from "./classify-error";
import { DeltaJoiner } from "./join-deltas";
import { KeepAliveDeadline } from "./keep-alive";
import { networkFailure, receiveBody, receiveError } from "./receive";
import { type Transport, toUpstreamCall, type UpstreamReply } from "./transport";
import type { Amendment, Decoder, WireRequest } from "./wire";

/** A prompt as one provider takes it, and the way to read its reply. */
export interface Exchange {
  request: WireRequest;
  createDecoder(reply: ReplySink): Decoder;
  /** The request ends with a "Continue." that Codex does not have. */
  followsContinue: boolean;
}

export type PrepareExchange = (prompt: Prompt, note: TakeNote) => Exchange;

const MOST_CONTINUATIONS = 8;

/** The innermost call: one attempt, over the network, with no recovery. */
export function askProvider(transport: Transport, prepare: PrepareExchange): AskModel {
  return async (prompt, reply) => {
    const attempt = new Attempt(transport, prepare, prompt, reply);
    try {
      return await attempt.run();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      const who = ERRORS[error.code].isOurs ? undefined : prompt.profile.provider;
      const failure = error.with({ who, detail: transport.redact?.(error.detail) ?? error.detail });
      if (!transport.signal?.aborted) transport.countFailure?.(failure);
      return { failure };
    } finally {
      attempt.countUsage();
    }
  };
}

/** One request, and its continuations if the provider pauses its reply. */
class Attempt implements ReplySink {
  private readonly reply: DeltaJoiner;
  private readonly amendments: Amendment[] = [];
  private decoder: Decoder | undefined;
  private followsContinue = false;
  private finished: Finished | undefined;

  constructor(
    private readonly transport: Transport,
    private readonly prepare: PrepareExchange,
    private readonly prompt: Prompt,
    reply: ReplySink,
  ) {
    this.reply = new DeltaJoiner(reply);
  }

  async run(): Promise<Finished> {
    const { transport, amendments } = this;
    while (amendments.length <= MOST_CONTINUATIONS && !transport.signal?.aborted) {
      const { decoder, sent } = this.send();
      await this.receive(await sent, decoder);
      if (this.finished) {
        this.end();
        return this.finished;
      }
      const amendment = decoder.resume?.();
      if (!amendment) throw new Failure("stream_cut");
      amendments.push(amendment);
    }
    throw new Failure("provider_error", "it kept pausing its reply", { isFinal: true });
  }

  push(event: ReplyEvent): void {
    this.reply.push(event);
    // A later stage may still refuse the reply, so this comes second.
    if (event.type === "finish") this.finished = { reason: event.reason, usage: event.usage };
  }

  end(): void {
    this.reply.end();
  }

  countUsage(): void {
    const usage = this.finished?.usage ?? this.decoder?.usage();
    if (!usage || usage.inputTokens + usage.outputTokens === 0) return;
    this.transport.countUsage?.(withCacheLifetime(usage, this.prompt.profile));
  }

  /** Not async, so that nothing of the request stays alive in a suspended frame. */
  private send(): { decoder: Decoder; sent: Promise<UpstreamReply> } {
    const { transport, prompt } = this;
    const { request, createDecoder, followsContinue } = this.prepare(prompt, transport.note ?? IGNORE_NOTES);
    this.decoder ??= createDecoder(this);
    this.followsContinue = followsContinue;
    let { body } = request;
    for (const amend of this.amendments) body = amend(body);
    const sent = transport.send(toUpstreamCall({ ...request, body }, prompt.profile)).catch(throwUnreachable);
    return { decoder: this.decoder, sent };
  }

  private async receive(upstream: UpstreamReply, decoder: Decoder): Promise<void> {
    const { transport, followsContinue } = this;
    const { profile } = this.prompt;
    // The request is built again if an error needs it, so that it is not kept while the reply streams.
    const readSent = (): string => JSON.stringify(this.prepare(this.prompt, IGNORE_NOTES).request.body);
    if (upstream.status >= 300) {
      const failure = await receiveError(upstream, transport.now(), readSent);
      throw upstream.status === 500 && !profile.retry_server_errors ? failure.with({ isFinal: true }) : failure;
    }
    if (this.amendments.length === 0) this.reply.push({ type: "reply-start", profile, followsContinue });
    const hasFinished = (): boolean => this.finished !== undefined;
    const judge = (payload: JsonObject): Failure => classifyError(payload, { now: transport.now(), readSent });
    const deadline = new KeepAliveDeadline(profile.stall_timeout_seconds, () => transport.now());
    const flush = (): Promise<void> | void => {
      this.reply.flush();
      return transport.flush?.();
    };
    try {
      await receiveBody(upstream, { decoder, deadline, hasFinished, judge, flush });
    } finally {
      // Text that came before a failure counts the same wherever the chunks were cut.
      this.reply.flush();
    }
  }
}

function throwUnreachable(error: unknown): never {
  throw networkFailure(error, "unreachable");
}
