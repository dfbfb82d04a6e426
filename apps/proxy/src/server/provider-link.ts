import { setTimeout as sleep } from "node:timers/promises";
import { Failure, type Profile, type Usage } from "@dragoman/core";
import { hideKeys, WIRES } from "@dragoman/core/internal";
import type { Recorder } from "../observe/traces/recorder";
import { type Login, modelHeaders, refusesKey, secretsOf, withCustomHeaders } from "../providers/credentials";
import { isLocalServer, keyWithheld, wantsWithheldKey } from "../providers/local-server";
import { type Provider, providerUrl } from "../providers/provider";
import { costOf } from "../providers/registry/pricing";
import { type Target, usersStallSeconds } from "../providers/registry/target";
import type { Meter } from "../spending/spending";
import type { HttpCall } from "../upstream/client";
import { maskable, maskSecrets } from "../upstream/mask-secrets";
import type { HttpReply } from "../upstream/receive-reply";
import { readWhole } from "../upstream/reply-body";
import { type Probe, sendWhileAlive } from "../upstream/watch-life";
import type { ClientRequest } from "./client-request";
import type { ProxyState } from "./proxy-state";

/** A header's value may be a common word, and an answer that lost it would not replay. */
const SHORTEST_IN_ANSWER = 16;
const LONGEST_SILENT_QUEUE_MS = 2000;

export interface ProviderCall {
  profile: Profile;
  path: string;
  headers: Record<string, string>;
}

/** JSON, or the bytes of a form with pictures. */
type Body = string | Buffer;

/** Makes one request's calls to providers: it keeps the limits, adds the key, records each attempt, and knows what to mask. */
export class ProviderLink {
  /** Whether the latest call went with Codex's ChatGPT login. */
  usesLogin = false;
  private target: Target | undefined;
  /** The server of the latest call, if it is known to run models itself. */
  private localServer: Provider | undefined;
  private hasSlept = false;
  /** Replaces the latest call's key or login, if this failure refused it and it can be replaced. */
  private renew: ((failure: Failure) => Promise<boolean>) | undefined;
  /** Each gets one new key, because a second would be refused as well. */
  private readonly renewed = new Set<Provider>();
  private isLoginLost = false;
  private readonly secrets = new Set<string | undefined>();

  constructor(
    private readonly client: ClientRequest,
    private readonly state: ProxyState,
    private readonly recorder: Recorder,
    private readonly signal: AbortSignal,
    private readonly meter: Meter,
  ) {}

  /** `onQueued` is called if the call has to wait long for its turn. */
  post(target: Target, call: ProviderCall, body: Body, onQueued?: () => void): Promise<HttpReply> {
    const { id, maxRequests } = target.provider;
    this.renew = undefined;
    this.target = target;
    if (maxRequests === 0) return this.postNow(target, call, body);
    const timer = onQueued && setTimeout(onQueued, LONGEST_SILENT_QUEUE_MS);
    const place = { queue: id, mostAtOnce: maxRequests, signal: this.signal };
    const send = (): Promise<HttpReply> => {
      clearTimeout(timer);
      return this.postNow(target, call, body);
    };
    return this.state.queues.send(place, send).finally(() => clearTimeout(timer));
  }

  /** Takes what the latest call used. */
  count(usage: Usage): void {
    const { target } = this;
    const dollars = target && costOf(usage, target);
    this.recorder.count(usage, dollars);
    if (target && dollars) this.meter.charge(target, dollars);
  }

  private async postNow(target: Target, { profile, path, headers }: ProviderCall, given: Body): Promise<HttpReply> {
    const { recorder, signal } = this;
    const { provider } = target;
    await this.meter.admit(target);
    this.usesLogin = profile.auth === "codex-login";
    const login = this.usesLogin ? await this.findLogin(provider) : undefined;
    const key = this.usesLogin ? undefined : await this.findKey(provider);
    for (const secret of [...secretsOf(provider), login?.authorization?.split(" ").at(-1)]) this.secrets.add(secret);
    // A sub-agent's prompt begins as its parent's does, so it belongs where that is cached.
    const threadId = this.client.incoming.headers["session-id"]?.toString() || recorder.trace.threadId;
    const all = withCustomHeaders(provider, { ...headers, ...modelHeaders(profile, key, { threadId, login }) });
    const body = typeof given === "string" ? Buffer.from(hideKeys(given, this.keys())) : given;
    const { attempt, reply: recording } = recorder.send(profile, path, body);
    const url = providerUrl(provider, profile, path);
    const stallMs = profile.stall_timeout_seconds * 1000;
    const reply = await this.send(provider, profile, { url, headers: all, body, recording, stallMs, signal });
    attempt.status = reply.status;
    if (recording) recording.secrets = maskable(this.secrets, reply.status < 300 ? SHORTEST_IN_ANSWER : undefined);
    if (!wantsWithheldKey(provider, reply.status)) return reply;
    // An unread body would hold its connection.
    await readWhole(reply.body);
    throw keyWithheld(provider);
  }

  /** Says whether the failure refused a key or a login that the next call has a new one for. */
  async renewKey(failure: Failure): Promise<boolean> {
    const { renew } = this;
    this.renew = undefined;
    return renew?.(failure) ?? false;
  }

  private async findKey(provider: Provider): Promise<string | undefined> {
    const { key, keyCommand } = provider;
    if (key || !keyCommand) return key;
    const printed = await keyCommand.read(this.signal);
    this.allowRenewal(provider, refusesKey, () => keyCommand.forget(printed));
    return printed.key;
  }

  /** A Codex that sent its login renews it after a 401. One that sent none does not, so the stored one is renewed here. */
  private async findLogin(provider: Provider): Promise<Login | undefined> {
    const { incoming } = this.client;
    const stored = this.state.storedLoginFor(incoming);
    if (!stored) return this.state.loginOf(incoming);
    if (this.isLoginLost)
      throw new Failure("missing_login", "OpenAI refused the stored one, and Codex could not renew it");
    const login = await stored.find();
    if (!login) return undefined;
    const renew = async (): Promise<void> => {
      this.isLoginLost = !(await stored.renew(login));
    };
    this.allowRenewal(provider, ({ facts }) => facts.status === 401, renew);
    const agent = incoming.headers["user-agent"];
    return agent ? { ...login, "user-agent": agent } : login;
  }

  private allowRenewal(provider: Provider, isRefusal: (failure: Failure) => boolean, renew: () => unknown): void {
    this.renew = async (failure) => {
      if (this.renewed.has(provider) || !isRefusal(failure)) return false;
      this.renewed.add(provider);
      await renew();
      return true;
    };
  }

  private send(provider: Provider, profile: Profile, call: HttpCall): Promise<HttpReply> {
    const { upstream, queues } = this.state;
    const isRetry = this.hasSlept && this.localServer === provider;
    this.hasSlept = false;
    // Without a preset it may be a gateway, which takes many requests at once.
    this.localServer = provider.preset?.isLocal ? provider : undefined;
    if (!isLocalServer(provider)) return upstream.send(call);
    const usersLimit = usersStallSeconds({ provider, profile });
    const probe = (): Probe => ({
      url: providerUrl(provider, profile, WIRES[profile.wire].modelList.path),
      headers: call.headers,
    });
    // Unless the user set a limit, a local server is waited for while it is silent but alive.
    const send = (): Promise<HttpReply> =>
      usersLimit === undefined ? sendWhileAlive(upstream, call, probe) : upstream.send(call);
    // Requests that filled its context together would otherwise do so again.
    return isRetry ? queues.send({ queue: call.url.origin, mostAtOnce: 1, signal: this.signal }, send) : send();
  }

  /**
   * With some jitter, so that requests that failed together do not all come back together. A local server is slow
   * to read a prompt, so its requests must be further apart.
   */
  sleep(milliseconds: number): Promise<void> {
    this.hasSlept = true;
    const jitter = Math.random() * (this.localServer ? 2 : 0.2);
    const waitMs = milliseconds * (1 + jitter);
    this.recorder.wait(waitMs);
    return sleep(waitMs, undefined, { signal: this.signal }).catch(() => {});
  }

  redact(text: string): string {
    return maskSecrets(text, [...this.secrets, ...this.keys()]);
  }

  private keys(): string[] {
    return this.state.keysToHide(this.client.incoming);
  }
}
