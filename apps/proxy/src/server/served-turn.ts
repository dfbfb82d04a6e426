import {
  type AttemptStart,
  type CodexRequest,
  type Describer,
  Failure,
  type Note,
  type Profile,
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
import type { Recorder } from "../observe/traces/recorder";
import { DESCRIBER_ADVICE, describersFor } from "../providers/registry/describer";
import { adviceOn, brokenFallbacks } from "../providers/registry/fallbacks";
import { describePrice } from "../providers/registry/pricing";
import type { Target } from "../providers/registry/registry";
import type { RunJob } from "../services/job";
import { servicesFor } from "../services/services-for";
import { agentModelNotice, tierNotice } from "../spending/notices";
import type { Meter } from "../spending/spending";
import { unpricedNotices } from "../spending/unpriced";
import type { HttpReply } from "../upstream/receive-reply";
import { readWhole } from "../upstream/reply-body";
import type { ClientRequest } from "./client-request";
import type { EventStream } from "./event-stream";
import type { LimitDisplay } from "./limit-display";
import { ProviderLink } from "./provider-link";
import type { ProxyState } from "./proxy-state";
import { jobRunner } from "./run-job";
import { newId, type TurnResponse } from "./turn-response";

/** Besides a plan's limits, Codex needs these of OpenAI's reply headers. */
const RELAYED_HEADERS = ["x-codex-turn-state", "x-reasoning-included"];
/** After one 401 Codex reads its login again, and after the next it renews it. */
const MOST_LOGIN_RENEWALS = 2;

/** A request whose models are known. */
interface RoutedTurn {
  request: CodexRequest;
  targets: Target[];
  meter: Meter;
  response: TurnResponse;
}

/** Joins a turn to the network: providers on one side, Codex on the other. */
export class ServedTurn implements TurnHost {
  readonly signal: AbortSignal;
  readonly memory: ProxyState["memory"];
  readonly now = Date.now;
  readonly newId = newId;
  readonly reference: string;
  readonly describerAdvice: string | undefined;
  readonly services: (profile: Profile) => Services;
  readonly showsNotices: boolean;
  private readonly targets: Target[];
  private readonly link: ProviderLink;
  private readonly turn: Turn;
  private readonly stream: EventStream | undefined;
  private readonly limits: LimitDisplay | undefined;
  private asked: Target | undefined;
  private runJob: RunJob | undefined;

  constructor(
    private readonly client: ClientRequest,
    private readonly state: ProxyState,
    private readonly recorder: Recorder,
    { request, targets, meter, response }: RoutedTurn,
  ) {
    this.targets = targets;
    this.reference = recorder.reference;
    // Another client would take them for part of the model's answer.
    this.showsNotices = client.incoming.headers.originator !== undefined;
    this.describerAdvice = this.showsNotices ? DESCRIBER_ADVICE : undefined;
    this.signal = client.hangUp;
    this.link = new ProviderLink(client, state, recorder, this.signal, meter);
    this.memory = state.memory;
    this.services = servicesFor(state.live.current, targets, client.incoming.headers);
    if (recorder.bodies && targets[0]) recorder.bodies.services = this.services(targets[0].profile);
    const profiles = targets.map((target) => target.profile);
    this.turn = new Turn(request, profiles, this, response.writer);
    const registry = state.live.current;
    const providers = targets.map((target) => target.provider);
    const notices = [
      agentModelNotice(request, targets, registry),
      ...brokenFallbacks(registry, providers),
      ...unpricedNotices(registry, targets),
    ];
    for (const notice of notices) if (notice) this.turn.tell(notice);
    this.stream = response.stream;
    this.limits = response.limits;
    this.stream?.setHeader("x-models-etag", state.catalogTag());
  }

  async run(): Promise<TurnResult> {
    const [first] = this.targets;
    if (first) await this.limits?.show(first.provider);
    return this.turn.run();
  }

  adviceOn(failure: Failure): string | undefined {
    const target = this.targets.find(({ provider }) => provider.id === failure.facts.who);
    return target && adviceOn(failure, target, this.state.live.current);
  }

  isSuccessor(profile: Profile): boolean {
    return this.targetOf(profile)?.standsInAs === "successor";
  }

  renewKey(failure: Failure): Promise<boolean> {
    return this.link.renewKey(failure);
  }

  async send({ body, ...call }: UpstreamCall): Promise<UpstreamReply> {
    const { stream } = this;
    const { profile } = call;
    const target = this.targetOf(profile);
    if (!target) throw new Failure("unknown_model", profile.provider);
    this.asked = target;
    this.announceEnvelopes(profile);
    if (stream) stream.awaitsHeaders = isPassthrough(profile);
    await this.limits?.show(target.provider);
    const reply = await this.link.post(target, call, body, () => {
      void this.turn.showStatus(
        `Waiting in line: ${profile.provider} has max_requests = ${target.provider.maxRequests}`,
      );
    });
    if (this.link.usesLogin) await this.haveCodexRenewLogin(reply);
    if (isPassthrough(profile)) {
      for (const name of RELAYED_HEADERS) stream?.setHeader(name, reply.headers.get(name));
      this.limits?.relay(reply);
    }
    if (stream && reply.status < 300) stream.awaitsHeaders = false;
    return reply;
  }

  /** Codex renews the login that it sent only if it gets the 401, so no other model may take over before that. */
  private async haveCodexRenewLogin({ status, body }: HttpReply): Promise<void> {
    const { client, state } = this;
    const key = JSON.stringify([client.user, this.recorder.trace.threadId]);
    const renewals = state.loginRenewals.get(key) ?? 0;
    if (status < 300) state.loginRenewals.delete(key);
    const canRenew = !state.storedLoginFor(client.incoming) && !client.response.headersSent;
    if (status !== 401 || !canRenew || renewals >= MOST_LOGIN_RENEWALS || this.targets.length === 1) return;
    state.loginRenewals.set(key, renewals + 1);
    // An unread body would hold its connection.
    await readWhole(body);
    throw new Failure("login_expired");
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
    const target = this.targetOf(profile);
    // A description, or a heartbeat while it is made, sends the headers before the model is asked.
    this.announceEnvelopes(profile);
    if (target) void this.limits?.show(target.provider);
    this.runJob ??= jobRunner(client, state, threadId);
    return state.describer.describerFor({
      describers: target ? describersFor(state.live.current, target) : [],
      runJob: this.runJob,
      owner: threadId && JSON.stringify([client.user, threadId]),
    });
  }

  describePrice(profile: Profile): string | undefined {
    const target = this.targetOf(profile);
    return target && describePrice(target);
  }

  private targetOf(profile: Profile): Target | undefined {
    return this.targets.find((each) => slugOf(each.profile) === slugOf(profile));
  }

  redact(text: string): string {
    return this.link.redact(text);
  }

  startAttempt(attempt: AttemptStart): void {
    this.recorder.startAttempt(attempt);
  }

  countUsage(usage: Usage): void {
    this.link.count(usage);
    const notice = this.asked && tierNotice(this.asked, usage);
    if (notice) this.turn.tell(notice);
  }

  countFailure(failure: Failure): void {
    this.recorder.fail(failure, (text) => this.redact(text));
  }

  note(note: Note): void {
    this.recorder.note(note);
  }
}
