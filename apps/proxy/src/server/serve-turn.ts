import { randomUUID } from "node:crypto";
import {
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
import { isPassthrough } from "@dragoman/core/internal";
import { newTraceId, Recorder } from "../observe/traces/recorder";
import { DESCRIBER_ADVICE, describersFor } from "../providers/registry/describer";
import type { Target } from "../providers/registry/registry";
import { siblingAdvice } from "../providers/siblings";
import type { RunJob } from "../services/job";
import { servicesFor } from "../services/services-for";
import { asTriggerRequest, compactedHistory } from "../threads/compact-endpoint";
import type { Declared } from "../threads/last-tools";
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

const RESTORED_TOOLS: Note = {
  kind: "history",
  message: "Codex sent this summary request without tools. Put back the thread's, so that the provider's cache holds.",
};
const UNSEALED_SUMMARY: Note = {
  kind: "dropped",
  message: "Replaced an encrypted summary with a shortened transcript.",
};

/** Serves one `POST /v1/responses`, or its `/compact` form. */
export async function serveTurn(client: ClientRequest, state: ProxyState, isCompact = false): Promise<void> {
  const bodies = { request: client.body, headers: {}, isCompactEndpoint: isCompact, profiles: [], exchanges: [] };
  const recorder = new Recorder(newTraceId(), client.user, state.monitor.bodyBytes > 0 ? bodies : undefined);
  state.monitor.open(recorder);
  let result: TurnResult;
  try {
    const turn = await routeTurn(client, isCompact, state, recorder);
    result = await turn.run();
    if ("response" in result && !client.response.writableEnded) {
      sendJson(
        client.response,
        200,
        isCompact ? compactedHistory(parseBody(client), result.response) : result.response,
      );
    }
  } catch (error) {
    result = { status: "failed", failure: asFailure(error) };
  }
  if (result.status === "failed") sendFailure(client.response, result.failure);
  const stack = "failure" in result ? logInternalError(result.failure, client.incoming, state) : undefined;
  recorder.finish(result, stack);
  state.monitor.close(recorder);
}

/** A function of its own, so that the parsed request is not held while the turn runs. */
async function routeTurn(
  client: ClientRequest,
  isCompact: boolean,
  state: ProxyState,
  recorder: Recorder,
): Promise<ServedTurn> {
  const read = (): CodexRequest => {
    const parsed = readTurn(client, isCompact);
    // A turn that runs alone has nothing to share with.
    return state.monitor.openRequests > 1 ? state.sharedTools.share(parsed) : parsed;
  };
  let request = read();
  recorder.read(request);
  const name = (request.role && state.live.current.config.roles?.[request.role]) || request.model;
  const signal = client.hangUp;
  const registry = await state.live.reach([name], signal);
  const targets = await state.threads.route(request, registry, client.user);
  recorder.route(targets);
  // The body itself is replaced, so that a retry and a report's replay read the same request.
  const replaceBody = (body: Buffer, note: Note): CodexRequest => {
    client.body = body;
    if (recorder.bodies) Object.assign(recorder.bodies, { request: body, isRewritten: true });
    recorder.note(note);
    return read();
  };
  const restored = state.lastTools.restore(request, client.user);
  if (restored) request = replaceBody(restored, RESTORED_TOOLS);
  const unsealed = await state.summaries.unseal(client.body, request, targets);
  if (unsealed) request = replaceBody(unsealed, UNSEALED_SUMMARY);
  const withheld = await state.threads.withhold(request, targets, registry, client.user);
  if (withheld) request = replaceBody(Buffer.from(JSON.stringify(withheld.body)), withheld.note);
  return new ServedTurn(client, isCompact, state, recorder, { request, targets, signal });
}

function readTurn(client: ClientRequest, isCompact: boolean): CodexRequest {
  return isCompact ? asTriggerRequest(parseBody(client)) : parseBody(client);
}

function parseBody({ body, incoming }: ClientRequest): CodexRequest {
  return readRequest(body.toString(), incoming.headers);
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
  private readonly targets: Target[];
  private readonly link: ProviderLink;
  private readonly turn: Turn;
  private readonly stream: EventStream | undefined;
  private readonly declared: Declared | undefined;
  private runJob: RunJob | undefined;

  constructor(
    private readonly client: ClientRequest,
    private readonly isCompact: boolean,
    private readonly state: ProxyState,
    private readonly recorder: Recorder,
    { request, targets, signal }: { request: CodexRequest; targets: Target[]; signal: AbortSignal },
  ) {
    this.targets = targets;
    this.reference = recorder.reference;
    // Another client would take the advice for part of the model's answer.
    this.describerAdvice = client.incoming.headers.originator ? DESCRIBER_ADVICE : undefined;
    this.signal = signal;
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
    this.declared = state.lastTools.remember(request, client.user);
  }

  async run(): Promise<TurnResult> {
    try {
      return await this.turn.run();
    } finally {
      if (this.declared) this.state.lastTools.pack(this.declared);
    }
  }

  adviceOn(failure: Failure): string | undefined {
    const target = this.targets.find(({ provider }) => provider.id === failure.facts.who);
    return target && siblingAdvice(failure, target.provider);
  }

  renewKey(failure: Failure): boolean {
    return this.link.renewKey(failure);
  }

  reread(): CodexRequest {
    return readTurn(this.client, this.isCompact);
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
