import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type CodexRequest,
  Failure,
  readRequest,
  Turn,
  type TurnHost,
  type TurnResult,
  type UpstreamCall,
  type UpstreamReply,
} from "@dragoman/core";
import { asObjects } from "@dragoman/core/internal";
import { providerUrl } from "../registry/provider";
import type { Target } from "../registry/registry";
import type { Trace } from "../traces/trace";
import { maskSecrets } from "../upstream/mask-secrets";
import { providerHeaders } from "../upstream/provider-headers";
import { asTriggerRequest, compactedHistory } from "./compact-endpoint";
import { EventStream } from "./event-stream";
import { sendFailure, sendJson } from "./send-failure";
import { hangUpSignal, type Services, type Visit } from "./services";

const newId = (): string => randomUUID().replaceAll("-", "");

/** Of OpenAI's reply headers, Codex needs the turn's routing state and the subscription's limits. */
const RELAYED_HEADER = /^x-(?:codex-(?:turn-state|primary-|secondary-|credits-)|reasoning-included)/;

/** Serves one `POST /v1/responses`, or its `/compact` form. */
export async function serveTurn(visit: Visit, services: Services, isCompact = false): Promise<void> {
  const trace: Trace = {
    id: newId().slice(0, 10),
    startedAt: Date.now(),
    model: "",
    outcome: "failed",
    durationMs: 0,
    notes: [],
    calls: 0,
  };
  let result: TurnResult;
  try {
    const request = readRequest(visit.body.toString(), visit.incoming.headers);
    trace.model = request.model;
    trace.role = request.role;
    result = await new ServedTurn(isCompact ? asTriggerRequest(request) : request, visit, services, trace).run();
    if ("response" in result && !visit.response.writableEnded) {
      sendJson(visit.response, 200, isCompact ? compactedHistory(request, result.response) : result.response);
    }
  } catch (error) {
    result = { status: "failed", failure: error instanceof Failure ? error : new Failure("internal_error") };
  }
  if (result.status === "failed") sendFailure(visit.response, result.failure);
  trace.outcome = result.status;
  trace.durationMs = Date.now() - trace.startedAt;
  if ("response" in result) trace.calls = asObjects(result.response.output).filter((item) => item.call_id).length;
  if ("usage" in result) trace.usage = result.usage;
  if ("failure" in result) trace.error = { code: result.failure.code, message: result.failure.message };
  services.onTrace(trace);
}

/** Joins a turn to the network: providers on one side, Codex on the other. */
class ServedTurn implements TurnHost {
  readonly signal: AbortSignal;
  readonly memory: Services["memory"];
  readonly now = Date.now;
  readonly newId = newId;
  private readonly targets: Target[];
  private readonly threadId: string | undefined;
  private readonly turn: Turn;
  private readonly stream: EventStream | undefined;
  private usesLogin = false;

  constructor(
    request: CodexRequest,
    private readonly visit: Visit,
    private readonly services: Services,
    private readonly trace: Trace,
  ) {
    this.targets = services.live.current.resolveRequest(request, services.standIn);
    this.threadId = request.threadId;
    this.signal = hangUpSignal(visit.response);
    this.memory = services.memory;
    this.turn = new Turn(
      request,
      this.targets.map((target) => target.profile),
      this,
    );
    this.stream = request.stream ? new EventStream(visit.response, () => this.turn.heartbeat()) : undefined;
    this.stream?.setHeader("x-models-etag", services.catalogTag());
  }

  run(): Promise<TurnResult> {
    return this.turn.run();
  }

  async send({ profile, path, headers, body }: UpstreamCall): Promise<UpstreamReply> {
    const { services, stream, signal } = this;
    const provider = this.targets.find((target) => target.provider.id === profile.provider)?.provider;
    if (!provider) throw new Failure("unknown_model", profile.provider);
    this.usesLogin = profile.auth === "codex-login";
    const caller = { threadId: this.threadId, login: () => services.loginOf(this.visit.incoming) };
    // Our envelopes are large and mostly not read by the model. Without this, Codex counts them as context.
    if (profile.wire !== "native") stream?.setHeader("x-reasoning-included", "true");
    const reply = await services.client.send({
      url: providerUrl(provider, profile, path),
      headers: { ...headers, ...providerHeaders(provider, profile, caller) },
      body,
      stallMs: profile.stall_timeout_seconds * 1000,
      signal,
    });
    for (const name of profile.wire === "native" ? Object.keys(reply.headers.all) : []) {
      if (RELAYED_HEADER.test(name)) stream?.setHeader(name, reply.headers.get(name));
    }
    return reply;
  }

  write(text: string): Promise<void> | undefined {
    const { result } = this.turn;
    if (!result) return this.stream?.write(text);
    const status = result.status === "failed" ? result.failure.status : 200;
    // Codex shows a 400 as it is, and renews its login after a 401. Both are sent as HTTP errors while they can be.
    const needsStatus = status === 400 || (status === 401 && this.usesLogin);
    if (!needsStatus || this.visit.response.headersSent) this.stream?.end(text);
    return undefined;
  }

  /** With some jitter, so that requests that failed together do not all come back together. */
  sleep(milliseconds: number): Promise<void> {
    return sleep(milliseconds * (1 + Math.random() / 5), undefined, { signal: this.signal }).catch(() => {});
  }

  redact(text: string): string {
    const login = this.usesLogin
      ? this.services.loginOf(this.visit.incoming)?.authorization?.split(" ").at(-1)
      : undefined;
    return maskSecrets(text, [login, ...this.targets.map((target) => target.provider.key)]);
  }

  note(note: Trace["notes"][number]): void {
    this.trace.notes.push(note);
  }
}
