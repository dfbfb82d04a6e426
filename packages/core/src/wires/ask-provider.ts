import type { JsonObject } from "../json/values";
import type { Failed, Finished, Outcome } from "../model/ask";
import { ERRORS } from "../model/error-catalogue";
import type { ReplyEvent, ReplySink } from "../model/events";
import { Failure } from "../model/failure";
import type { Profile } from "../model/profile";
import { withCacheLifetime } from "./cache-marks";
import { classifyError } from "./classify-error";
import { DeltaJoiner } from "./join-deltas";
import { KeepAliveDeadline } from "./keep-alive";
import { networkFailure, receiveBody, receiveError } from "./receive";
import { type Transport, toUpstreamCall, type UpstreamReply } from "./transport";
import type { Amendment, Decoder, WireRequest } from "./wire";

/** A prompt as one provider takes it, and the way to read its reply. */
export interface Exchange {
  profile: Profile;
  request: WireRequest;
  createDecoder(reply: ReplySink): Decoder;
  /** The request ends with a "Continue." that Codex does not have. */
  followsContinue: boolean;
}

const MOST_CONTINUATIONS = 8;

/** The innermost call: one attempt, over the network, with no recovery. */
export async function askProvider(transport: Transport, exchange: Exchange, reply: ReplySink): Promise<Outcome> {
  const call = new ProviderCall(transport, exchange, reply);
  try {
    return await call.run();
  } catch (error) {
    return failedOutcome(error, exchange.profile, transport);
  } finally {
    call.countUsage();
  }
}

/** The outcome of an attempt that threw. Anything but a `Failure` is a bug, and is thrown on. */
export function failedOutcome(
  error: unknown,
  { provider }: Profile,
  transport: Pick<Transport, "redact" | "signal" | "countFailure">,
): Failed {
  if (!(error instanceof Failure)) throw error;
  const who = ERRORS[error.code].isOurs ? undefined : provider;
  const failure = error.with({ who, detail: transport.redact?.(error.detail) ?? error.detail });
  if (!transport.signal?.aborted) transport.countFailure?.(failure);
  return { failure };
}

/** One request, and its continuations if the provider pauses its reply. */
class ProviderCall implements ReplySink {
  private readonly reply: DeltaJoiner;
  private readonly amendments: Amendment[] = [];
  private readonly decoder: Decoder;
  private finished: Finished | undefined;

  constructor(
    private readonly transport: Transport,
    private readonly exchange: Exchange,
    reply: ReplySink,
  ) {
    this.reply = new DeltaJoiner(reply);
    this.decoder = exchange.createDecoder(this);
  }

  async run(): Promise<Finished> {
    const { transport, amendments, decoder } = this;
    while (amendments.length <= MOST_CONTINUATIONS && !transport.signal?.aborted) {
      await this.receive(await this.send());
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
    const usage = this.finished?.usage ?? this.decoder.usage();
    if (usage.inputTokens + usage.outputTokens === 0) return;
    this.transport.countUsage?.(withCacheLifetime(usage, this.exchange.profile));
  }

  private send(): Promise<UpstreamReply> {
    const { request, profile } = this.exchange;
    let { body } = request;
    for (const amend of this.amendments) body = amend(body);
    return this.transport.send(toUpstreamCall({ ...request, body }, profile)).catch(throwUnreachable);
  }

  private async receive(upstream: UpstreamReply): Promise<void> {
    const { transport, decoder } = this;
    const { profile, request, followsContinue } = this.exchange;
    const readSent = (): string => JSON.stringify(request.body);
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
