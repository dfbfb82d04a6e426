import type { JsonObject } from "../json/values";
import type { Failed, Finished, Outcome } from "../model/ask";
import { ERRORS, type ErrorCode } from "../model/error-catalogue";
import { CHARACTERS_PER_TOKEN } from "../model/estimate-tokens";
import type { ReplyEvent, ReplySink } from "../model/events";
import { Failure } from "../model/failure";
import type { Profile } from "../model/profile";
import type { Usage } from "../model/usage";
import { withCacheLifetime } from "./cache-marks";
import { classifyError } from "./classify-error";
import { DeltaJoiner } from "./join-deltas";
import { KeepAliveDeadline } from "./keep-alive";
import { networkFailure, receiveBody, receiveError } from "./receive";
import { TextEnd } from "./text-end";
import { type Transport, toUpstreamCall, type UpstreamReply } from "./transport";
import type { Amendment, Decoder, LastPart, WireRequest } from "./wire";

/** A prompt as one provider takes it, and the way to read its reply. */
export interface Exchange {
  profile: Profile;
  request: WireRequest;
  createDecoder(reply: ReplySink): Decoder;
  /** In tokens, for when the provider does not say. */
  estimateInput(): number;
  /** The request ends with a "Continue." that Codex does not have. */
  followsContinue: boolean;
  quietCloses?: QuietCloses;
}

/** A host's record of streams that closed cleanly after what seemed a whole reply, with no stop reason. */
export interface QuietCloses {
  /** Counts one, and says whether they are this host's way to end a reply. A doubtful one proves nothing. */
  count(isDoubtful: boolean): boolean;
  /** The host has said that a reply was over, so it can. */
  reset(): void;
}

const MOST_CONTINUATIONS = 8;

/** The innermost call: one attempt, over the network, with no recovery. */
export async function askProvider(transport: Transport, exchange: Exchange, reply: ReplySink): Promise<Outcome> {
  const call = new ProviderCall(transport, exchange, reply);
  let code: ErrorCode | undefined;
  try {
    return await call.run();
  } catch (error) {
    if (error instanceof Failure) code = error.code;
    return failedOutcome(error, exchange.profile, transport);
  } finally {
    call.countUsage(code);
  }
}

/** The outcome of an attempt that threw. Anything but a `Failure` is a bug, and is thrown on. */
export function failedOutcome(
  error: unknown,
  { provider, isPlan, auth }: Profile,
  transport: Pick<Transport, "redact" | "signal" | "countFailure">,
): Failed {
  if (!(error instanceof Failure)) throw error;
  const who = ERRORS[error.code].isOurs ? undefined : provider;
  const code = error.code === "bad_key" && auth === "codex-login" ? "login_refused" : error.code;
  const failure = error.with({ code, who, isPlan, detail: transport.redact?.(error.detail) ?? error.detail });
  if (!transport.signal?.aborted) transport.countFailure?.(failure);
  return { failure };
}

/** One request, and its continuations if the provider pauses its reply. */
class ProviderCall implements ReplySink {
  private readonly reply: DeltaJoiner;
  private readonly amendments: Amendment[] = [];
  private readonly decoder: Decoder;
  private finished: Finished | undefined;
  private hasClosedQuietly = false;
  private lastBlock = new TextEnd();
  /** What the provider is known to have done, for an estimate of its bill. */
  private readonly seen = { isAccepted: false, hasStopped: false, events: 0, characters: 0 };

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
        if (!this.hasClosedQuietly) this.exchange.quietCloses?.reset();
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
    if (event.type === "block-start") this.lastBlock = new TextEnd();
    if (event.type === "block-delta") {
      this.seen.characters += event.text.length;
      this.lastBlock.add(event.text);
    }
    this.seen.hasStopped ||= event.type === "finish";
    this.reply.push(event);
    // A later stage may still refuse the reply, so this comes second.
    if (event.type === "finish") this.finished = { reason: event.reason, usage: event.usage };
  }

  end(): void {
    this.reply.end();
  }

  /** `failure` is how the call ended, if not well. */
  countUsage(failure: ErrorCode | undefined): void {
    const usage = this.finished?.usage ?? this.estimateUsage(failure);
    if (usage.inputTokens + usage.outputTokens === 0) return;
    this.transport.countUsage?.(withCacheLifetime(usage, this.exchange.profile));
  }

  /** A reply that is cut or cancelled is billed, though its counts never come. An error in place of one is not. */
  private estimateUsage(failure: ErrorCode | undefined): Usage {
    const counted = this.decoder.usage();
    const { isAccepted, hasStopped, events, characters } = this.seen;
    const isBrokenOff = this.transport.signal?.aborted || failure === "stream_cut" || failure === "stalled";
    if (hasStopped && counted.inputTokens > 0) return counted;
    if (characters === 0 && !hasStopped && !(isAccepted && isBrokenOff)) return counted;
    // A call's arguments are not seen until it is whole, but each event of them holds a token at least.
    const output = Math.max(events, Math.ceil(characters / CHARACTERS_PER_TOKEN));
    // Some hosts count the prompt at the start, with a token or two of output.
    const isOutputCounted = counted.outputTokens >= output / 2;
    if (counted.inputTokens > 0 && isOutputCounted) return counted;
    const inputTokens = counted.inputTokens || this.exchange.estimateInput();
    return {
      ...counted,
      inputTokens,
      outputTokens: isOutputCounted ? counted.outputTokens : output,
      isEstimated: true,
    };
  }

  private believesClose(last: LastPart): boolean {
    const { profile, quietCloses } = this.exchange;
    this.hasClosedQuietly = true;
    if (profile.ends_without_finish) return true;
    if (!quietCloses?.count(last === "text" && this.lastBlock.breaksOff())) return false;
    const message = "The provider has again closed its stream with no stop reason, so the reply was taken as whole.";
    this.transport.note?.({ kind: "repair", topic: "reply", message });
    return true;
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
    this.seen.isAccepted = true;
    if (this.amendments.length === 0) this.reply.push({ type: "reply-start", profile, followsContinue });
    const hasFinished = (): boolean => this.finished !== undefined;
    const judge = (payload: JsonObject): Failure =>
      classifyError(payload, { now: transport.now(), readSent }).with({ status: upstream.status });
    const deadline = new KeepAliveDeadline(profile.stall_timeout_seconds, () => transport.now());
    const flush = (): Promise<void> | void => {
      this.reply.flush();
      return transport.flush?.();
    };
    const believesClose = (last: LastPart): boolean => this.believesClose(last);
    try {
      await receiveBody(upstream, { decoder, deadline, hasFinished, believesClose, judge, flush, seen: this.seen });
    } finally {
      // Text that came before a failure counts the same wherever the chunks were cut.
      this.reply.flush();
    }
  }
}

function throwUnreachable(error: unknown): never {
  throw networkFailure(error, "unreachable");
}
