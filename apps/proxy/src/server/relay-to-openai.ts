import type { ServerResponse } from "node:http";
import { asObject, classifyHttpError, isObject, parseJson, readCounts } from "@dragoman/core/internal";
import { Failure, type JsonObject } from "@dragoman/core/model";
import type { Target } from "../providers/registry/registry";
import type { Job } from "../services/job";
import { readWhole } from "../upstream/reply-body";

export interface RelayedCall {
  target: Target;
  path: string;
  /** Codex's request. */
  fields: JsonObject;
  /** The caller has another way. If the host has no such endpoint, the job fails with `not_found` and nothing is sent. */
  hasFallback?: boolean;
}

/** Passes a call of one of Codex's own tools on to OpenAI, and its reply back as it is. A refusal also fails the job. */
export async function relayToOpenAi(job: Job, call: RelayedCall, response: ServerResponse): Promise<void> {
  const { status, bytes } = await job.withFirst([call.target], () => send(job, call)).catch(asReply);
  if (call.hasFallback && (status === 404 || status === 405)) {
    throw new Failure("not_found", call.path, { who: call.target.provider.id, status });
  }
  const isRefused = status >= 300;
  const { usage } = asObject(parseJson(bytes.toString()));
  if (isObject(usage)) job.count(readCounts(usage));
  response.writeHead(status, { "content-type": "application/json" });
  response.end(isRefused ? job.redact(bytes.toString()) : bytes);
  if (isRefused)
    throw new Failure("provider_refused_request", `HTTP ${status}`, { who: call.target.provider.id, status });
}

interface WholeReply {
  status: number;
  bytes: Buffer;
}

/** A refusal is thrown, so that a refused key or login is renewed. It keeps its reply as its cause. */
async function send(job: Job, { target, path, fields }: RelayedCall): Promise<WholeReply> {
  const { client_metadata: _, ...passed } = fields;
  try {
    const { status, headers, body } = await job.post(
      target,
      path,
      JSON.stringify({ ...passed, model: target.profile.model }),
    );
    const reply = { status, bytes: await readWhole(body) };
    if (status < 300) return reply;
    throw classifyHttpError(status, reply.bytes.toString(), headers, Date.now()).with({ status, cause: reply });
  } catch (error) {
    throw error instanceof Failure ? error : new Failure("unreachable");
  }
}

function asReply(error: unknown): WholeReply {
  if (error instanceof Failure && error.facts.status && error.cause) return error.cause as WholeReply;
  throw error;
}
