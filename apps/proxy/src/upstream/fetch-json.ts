import type { JsonObject } from "@dragoman/core";
import { parseJson } from "@dragoman/core/internal";
import type { Environment } from "../home/paths";
import { UpstreamClient } from "./client";
import { readWhole } from "./reply-body";

/** A GET, or a POST if there is a body. Throws an `HttpError` unless the reply is a success. */
export type FetchJson = (url: URL, headers: Record<string, string>, body?: JsonObject) => Promise<unknown>;

export class HttpError extends Error {
  constructor(
    readonly status: number,
    readonly body: string,
  ) {
    super(`HTTP ${status}`);
  }
}

/** Runs `work` with connections of its own, which are closed afterwards so that they keep no process alive. */
export async function withFetchJson<Result>(
  env: Environment,
  signal: AbortSignal,
  work: (fetchJson: FetchJson) => Promise<Result>,
): Promise<Result> {
  const client = new UpstreamClient(env);
  try {
    return await work(async (url, given, body) => {
      const headers = body ? { ...given, "content-type": "application/json" } : given;
      const reply = await client.send({ url, headers, body: body && JSON.stringify(body), stallMs: 30_000, signal });
      const text = (await readWhole(reply.body)).toString();
      if (reply.status >= 300) throw new HttpError(reply.status, text);
      return parseJson(text);
    });
  } catch (error) {
    throw signal.aborted ? new Error("no answer in time") : error;
  } finally {
    await client.close();
  }
}
