import { randomUUID } from "node:crypto";
import {
  type AttemptStart,
  type CodexRequest,
  type Describer,
  Failure,
  type Note,
  type Profile,
  readRequest,
  type Services,
  slugOf,
  Turn,
  type TurnHost,
  type TurnResult,
  type UpstreamCall,
  type UpstreamReply,
  type Usage,
} from "@dragoman/core";
import { isPassthrough, requestFrom } from "@dragoman/core/internal";
import { newTraceId, Recorder } from "../observe/traces/recorder";
import { DESCRIBER_ADVICE, describersFor } from "../providers/registry/describer";
import type { Target } from "../providers/registry/registry";
import { siblingAdvice } from "../providers/siblings";
import type { RunJob } from "../services/job";
import { servicesFor } from "../services/services-for";
import type { ChangedBody } from "../threads/changed-body";
import { asTriggerRequest, compactedHistory } from "../threads/compact-endpoint";
import type { ClientRequest } from "./client-request";
import { EventStream } from "./event-stream";
import { logInternalError } from "./internal-error";
import { ProviderLink } from "./provider-link";
import type { ProxyState } from "./proxy-state";
import { jobRunner } from "./run-job";
import { asFailure, sendFailure, sendJson } from "./send-failure";

const newId = (): string => randomUUID().replaceAll("-", "");

/** Of OpenAI's reply headers, Codex needs the turn's routing state and the subscription's limits. */
const RELAYED_HEADER = /^x-(?:codex-(?:turn-state|primary-|secondary-|credits-)|reasoning-included)/;

/** Serves one `POST /v1/responses`, or its `/compact` form. */
export async function serveTurn(client: ClientRequest, state: ProxyState, isCompact = false): Promise<void> {
  const bodies = { request: client.body, headers: {}, isCompactEndpoint: isCompact, profiles: [], exchanges: [] };
  const recorder = new Recorder(newTraceId(), client.user, state.monitor.bodyBytes > 0 ? bodies : undefined);
  state.monitor.open(recorder);
  let result: TurnResult;
  try {
    const { request, targets } = await routeTurn(client, isCompact, state, recorder);
    result = await new ServedTurn(client, state, recorder, request, targets).run();
    if ("response" in result && !client.response.writableEnded) {
      sendJson(client.response, 200, isCompact ? compactedHistory(request, result.response) : result.response);
    }
  } catch (error) {
    result = { status: "failed", failure: asFailure(error) };
  }
  if (result.status === "failed") sendFailure(client.response, result.failure);
  const stack = "failure" in result ? logInternalError(result.failure, client.incoming, state) : undefined;
  recorder.finish(result, stack);
  state.monitor.close(recorder);
}

/** Reads the request, finds its models, and changes it where they need that. */
async function routeTurn(
  { body, incoming, user, hangUp }: ClientRequest,
  isCompact: boolean,
  state: ProxyState,
  recorder: Recorder,
): Promise<{ request: CodexRequest; targets: Target[] }> {
  const asTurn = (read: CodexRequest): CodexRequest => (isCompact ? asTriggerRequest(read) : read);
  let request = asTurn(readRequest(body.toString(), incoming.headers));
  recorder.read(request);
  const name = (request.role && state.live.current.config.roles?.[request.role]) || request.model;
  const registry = await state.live.reach([name], hangUp);
  const targets = await state.threads.route(request, registry, user);
  recorder.route(targets);
  const apply = (changed: ChangedBody | undefined): void => {
    if (!changed) return;
    request = asTurn(requestFrom(changed.body, incoming.headers));
    recorder.rewrite(changed.body);
    recorder.note(changed.note);
  };
  apply(state.lastTools.restore(request, user));
  apply(await state.summaries.unseal(request, targets));
  apply(await state.threads.withhold(request, targets, registry, user));
  state.lastTools.remember(request, user);
  return { request, targets };
}

/** Joins a turn to the network: providers on one side, Codex on the other. */
class ServedTurn implements TurnHost {
  readonly signal: AbortSignal;
  readonly memory: ProxyState["memory"];
  readonly now = Date.now;
  readonly newId = newId;
  readonly reference: string;
  readonly describerAdvice: string | undefined;
  readonly services: (profile: Profile) => Services;
  private readonly link: ProviderLink;
  private readonly turn: Turn;
  private readonly stream: EventStream | undefined;
  private runJob: RunJob | undefined;

  constructor(
    private readonly client: ClientRequest,
    private readonly state: ProxyState,
    private readonly recorder: Recorder,
    request: CodexRequest,
    private readonly targets: Target[],
  ) {
    this.reference = recorder.reference;
    // Another client would take the advice for part of the model's answer.
    this.describerAdvice = client.incoming.headers.originator ? DESCRIBER_ADVICE : undefined;
    this.signal = client.hangUp;
    this.link = new ProviderLink(client, state, recorder, this.signal);
    this.memory = state.memory;
    this.services = servicesFor(state.live.current, targets, client.incoming.headers);
    if (recorder.bodies && targets[0]) recorder.bodies.services = this.services(targets[0].profile);
    this.turn = new Turn(
      request,
      this.targets.map((target) => target.profile),
      this,
    );
    this.stream = request.stream ? new EventStream(client.response, () => this.turn.heartbeat()) : undefined;
    this.stream?.setHeader("x-models-etag", state.catalogTag());
  }

  run(): Promise<TurnResult> {
    return this.turn.run();
  }

  adviceOn(failure: Failure): string | undefined {
    const target = this.targets.find(({ provider }) => provider.id === failure.facts.who);
    return target && siblingAdvice(failure, target.provider);
  }

  renewKey(failure: Failure): Promise<boolean> {
    return this.link.renewKey(failure);
  }

  async send({ body, ...call }: UpstreamCall): Promise<UpstreamReply> {
    const { stream } = this;
    const { profile } = call;
    const provider = this.targets.find((target) => target.provider.id === profile.provider)?.provider;
    if (!provider) throw new Failure("unknown_model", profile.provider);
    this.announceEnvelopes(profile);
    if (stream) stream.awaitsHeaders = isPassthrough(profile);
    const reply = await this.link.post(provider, call, body);
    if (isPassthrough(profile)) {
      const relayed = Object.keys(reply.headers.all).filter((name) => RELAYED_HEADER.test(name));
      for (const name of relayed) stream?.setHeader(name, reply.headers.get(name));
    }
    if (stream && reply.status < 300) stream.awaitsHeaders = false;
    return reply;
  }

  /** Our envelopes are large and mostly not read by the model. Without this, Codex counts them as context. */
  private announceEnvelopes(profile: Profile): void {
    if (!isPassthrough(profile)) this.stream?.setHeader("x-reasoning-included", "true");
  }

  write(text: string): Promise<void> | undefined {
    const { result } = this.turn;
    this.recorder.wrote(text);
    if (!result) return this.stream?.write(text);
    const status = result.status === "failed" ? result.failure.status : 200;
    // Codex shows a 400 as it is, and renews its login after a 401. Both are sent as HTTP errors while they can be.
    const needsStatus = status === 400 || (status === 401 && this.link.usesLogin);
    if (!needsStatus || this.client.response.headersSent) this.stream?.end(text);
    return undefined;
  }

  sleep(milliseconds: number): Promise<void> {
    return this.link.sleep(milliseconds);
  }

  shrinkImage(url: string, side: number): Promise<string> {
    return this.signal.aborted ? Promise.resolve(url) : this.state.images.shrink(url, side);
  }

  describerFor(profile: Profile): Describer | undefined {
    const { client, state } = this;
    const { threadId } = this.recorder.trace;
    const target = this.targets.find((each) => slugOf(each.profile) === slugOf(profile));
    // A description, or a heartbeat while it is made, sends the headers before the model is asked.
    this.announceEnvelopes(profile);
    this.runJob ??= jobRunner(client, state, threadId);
    return state.describer.describerFor({
      describers: target ? describersFor(state.live.current, target) : [],
      runJob: this.runJob,
      owner: threadId && JSON.stringify([client.user, threadId]),
    });
  }

  redact(text: string): string {
    return this.link.redact(text);
  }

  startAttempt(attempt: AttemptStart): void {
    this.recorder.startAttempt(attempt);
  }

  countUsage(usage: Usage): void {
    this.recorder.count(usage);
  }

  countFailure(failure: Failure): void {
    this.recorder.fail(failure);
  }

  note(note: Note): void {
    this.recorder.note(note);
  }
}
