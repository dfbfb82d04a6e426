import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Failure, Profile } from "@dragoman/core";
import { hideKeys } from "@dragoman/core/internal";
import type { Recorder } from "../observe/traces/recorder";
import {
  type Login,
  modelHeaders,
  refusesKey,
  secretsOf,
  withCredentials,
  withCustomHeaders,
} from "../providers/credentials";
import { isLocalServer, keyWithheld, wantsWithheldKey } from "../providers/local-server";
import { type Provider, providerUrl } from "../providers/provider";
import type { HttpCall } from "../upstream/client";
import { HttpError } from "../upstream/fetch-json";
import { maskable, maskSecrets } from "../upstream/mask-secrets";
import type { HttpReply } from "../upstream/receive-reply";
import { readWhole } from "../upstream/reply-body";
import type { ClientRequest } from "./client-request";
import { postWithLogin } from "./post-with-login";
import type { ProxyState } from "./proxy-state";
import { sendToLocal } from "./send-to-local";

/** A header's value may be a common word, and an answer that lost it would not replay. */
const SHORTEST_IN_ANSWER = 16;

export interface ProviderCall {
  profile: Profile;
  path: string;
  headers: Record<string, string>;
}

/** JSON, or the bytes of a form with pictures. */
type Body = string | Buffer;

/** A call whose key came from a command. */
interface RenewableCall {
  provider: Provider;
  recorded: ReturnType<Recorder["attempt"]>;
  forget(): void;
}

/** Makes one request's calls to providers: it adds the key, records each attempt, and knows what to mask. */
export class ProviderLink {
  /** Whether the latest call went with Codex's ChatGPT login. */
  usesLogin = false;
  /** The server of the latest call, if it is known to run models itself. */
  private localServer: Provider | undefined;
  private hasSlept = false;
  /** The latest call, unless it was already the second try. */
  private renewable: RenewableCall | undefined;
  /** A call whose key was refused inside its reply, until it is made again. */
  private refused: RenewableCall | undefined;
  private readonly secrets = new Set<string | undefined>();

  constructor(
    private readonly client: ClientRequest,
    private readonly state: ProxyState,
    private readonly recorder: Recorder,
    private readonly signal: AbortSignal,
  ) {}

  post(provider: Provider, call: ProviderCall, body: Body): Promise<HttpReply> {
    this.usesLogin = call.profile.auth === "codex-login";
    if (!this.usesLogin) return this.postAs(undefined, provider, call, body);
    return postWithLogin(this.client.incoming, this.state, (login) => this.postAs(login, provider, call, body));
  }

  private postAs(login: Login | undefined, provider: Provider, call: ProviderCall, given: Body): Promise<HttpReply> {
    const { profile, path, headers } = call;
    const { recorder, signal } = this;
    // A sub-agent's prompt begins as its parent's does, so it belongs where that is cached.
    const sessionId = this.client.incoming.headers["session-id"]?.toString();
    const caller = { threadId: sessionId || recorder.trace.threadId, login };
    this.secrets.add(login?.authorization?.split(" ").at(-1));
    let recorded = this.refused?.provider === provider ? this.refused.recorded : undefined;
    this.refused = undefined;
    this.renewable = undefined;
    return withCredentials(this.usesLogin ? { key: undefined } : provider, signal, async ({ key, forget }) => {
      const isRenewable = forget && !recorded;
      for (const secret of secretsOf(provider)) this.secrets.add(secret);
      // Only now has a key command printed its key.
      const body = typeof given === "string" ? Buffer.from(hideKeys(given, this.keys())) : given;
      const all = withCustomHeaders(provider, { ...headers, ...modelHeaders(profile, key, caller) });
      // A replay has no key to renew, so both tries are one attempt.
      if (recorded) {
        recorder.note({ kind: "retry", message: "The key was refused, so its command was run again." });
        recorded.reply?.clear();
        recorded.attempt.failure = undefined;
      }
      recorded ??= recorder.attempt(profile, path, body);
      const { attempt, reply: recording } = recorded;
      const url = providerUrl(provider, profile, path);
      const stallMs = profile.stall_timeout_seconds * 1000;
      const reply = await this.send(provider, profile, { url, headers: all, body, recording, stallMs, signal });
      attempt.status = reply.status;
      if (recording) recording.secrets = maskable(this.secrets, reply.status < 300 ? SHORTEST_IN_ANSWER : undefined);
      if (wantsWithheldKey(provider, reply.status)) {
        // An unread body would hold its connection.
        await readWhole(reply.body);
        throw keyWithheld(provider);
      }
      if (!isRenewable) return reply;
      const accepted = await throwIfKeyRefused(reply);
      this.renewable = { provider, recorded, forget };
      return accepted;
    });
  }

  /** Some hosts refuse a key inside a 200 or a stream. Says whether the next call gets a new one. */
  renewKey(failure: Failure): boolean {
    this.refused = refusesKey(failure) ? this.renewable : undefined;
    this.renewable = undefined;
    this.refused?.forget();
    return this.refused !== undefined;
  }

  private send(provider: Provider, profile: Profile, call: HttpCall): Promise<HttpReply> {
    const { upstream, retries } = this.state;
    const isRetry = this.hasSlept && this.localServer === provider;
    this.hasSlept = false;
    // Without a preset it may be a gateway, which takes many requests at once.
    this.localServer = provider.preset?.isLocal ? provider : undefined;
    if (!isLocalServer(provider)) return upstream.send(call);
    const send = (): Promise<HttpReply> => sendToLocal(upstream, { provider, profile }, call);
    return isRetry ? retries.send(call.url.origin, send) : send();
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

/** Only the body tells a refused key from a refused request, so any other reply gets its body back. */
async function throwIfKeyRefused(reply: HttpReply): Promise<HttpReply> {
  if (reply.status < 400 || reply.status >= 500) return reply;
  const bytes = await readWhole(reply.body);
  const error = new HttpError(reply.status, bytes.toString());
  if (refusesKey(error)) throw error;
  return { ...reply, body: Readable.from([bytes]) };
}
