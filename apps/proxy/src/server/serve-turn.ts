import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure, type HostMemory, readRequest, Turn, type TurnResult } from "@dragoman/core";
import { endpointUrl } from "../registry/base-url";
import type { Registry } from "../registry/registry";
import type { Trace } from "../traces/trace";
import type { UpstreamClient } from "../upstream/client";
import { maskSecrets } from "../upstream/mask-secrets";
import { providerHeaders } from "../upstream/provider-headers";
import { EventStream } from "./event-stream";
import { sendFailure, sendJson } from "./send-failure";

export interface Services {
  registry: Registry;
  client: UpstreamClient;
  memory: HostMemory;
  onTrace(trace: Trace): void;
}

const newId = (): string => randomUUID().replaceAll("-", "");

/** Serves one `POST /v1/responses`. */
export async function serveTurn(
  body: Buffer,
  incoming: IncomingMessage,
  response: ServerResponse,
  services: Services,
): Promise<void> {
  const trace: Trace = {
    id: newId().slice(0, 10),
    startedAt: Date.now(),
    model: "",
    outcome: "failed",
    durationMs: 0,
    notes: [],
  };
  const result = await runTurn(body, incoming, response, services, trace).catch((error: unknown): TurnResult => {
    const failure = error instanceof Failure ? error : new Failure("internal_error");
    if (response.headersSent) response.destroy();
    else sendFailure(response, failure);
    return { status: "failed", failure };
  });
  trace.outcome = result.status;
  trace.durationMs = Date.now() - trace.startedAt;
  if ("usage" in result) trace.usage = result.usage;
  if ("failure" in result) trace.error = { code: result.failure.code, message: result.failure.message };
  services.onTrace(trace);
}

async function runTurn(
  body: Buffer,
  incoming: IncomingMessage,
  response: ServerResponse,
  { registry, client, memory }: Services,
  trace: Trace,
): Promise<TurnResult> {
  const request = readRequest(body.toString(), incoming.headers);
  trace.model = request.model;
  const targets = registry.resolve(request.model);
  const hangUp = new AbortController();
  const { signal } = hangUp;
  response.once("close", () => response.writableEnded || hangUp.abort());
  const stream = request.stream ? new EventStream(response, () => turn.heartbeat()) : undefined;
  const turn: Turn = new Turn(
    request,
    targets.map((target) => target.profile),
    {
      send({ profile, path, headers, body }) {
        const provider = registry.providers.get(profile.provider);
        if (!provider) throw new Failure("unknown_model", profile.provider);
        const url = endpointUrl(provider.baseUrl, profile.wire, path);
        const all = { ...headers, ...providerHeaders(provider, profile, request.threadId) };
        return client.send({ url, headers: all, body, stallMs: 300_000, signal });
      },
      write(text) {
        if (!turn.result) return stream?.write(text);
        const isRefusal = turn.result.status === "failed" && turn.result.failure.status === 400;
        if (!isRefusal || response.headersSent) stream?.end(text);
      },
      sleep: (milliseconds) => sleep(milliseconds, undefined, { signal }).catch(() => {}),
      now: Date.now,
      newId,
      signal,
      memory,
      redact: (text) =>
        maskSecrets(
          text,
          targets.map((target) => target.provider.key),
        ),
      note: (note) => trace.notes.push(note),
    },
  );
  const result = await turn.run();
  if (result.status === "cancelled" || response.writableEnded) return result;
  if (result.status === "failed") sendFailure(response, result.failure);
  else sendJson(response, 200, result.response);
  return result;
}
