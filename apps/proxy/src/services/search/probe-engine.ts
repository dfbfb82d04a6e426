import { Failure } from "@dragoman/core/model";
import type { Environment } from "../../home/paths";
import type { SearchEngine } from "../../providers/search-engine";
import { UpstreamClient } from "../../upstream/client";
import { ApiClient } from "./api-client";
import { SEARCH_APIS } from "./apis";

const PROBE_MS = 10_000;

/** Makes one search, and gives its failure if it has one. */
export async function probeEngine(engine: SearchEngine, env: Environment): Promise<Failure | undefined> {
  const upstream = new UpstreamClient(env);
  const signal = AbortSignal.timeout(PROBE_MS);
  const client = new ApiClient(SEARCH_APIS[engine.id], engine, {
    signal,
    send: (_service, call) => upstream.send({ ...call, stallMs: PROBE_MS, signal }),
  });
  try {
    await client.search({ text: "weather", domains: [], days: 0 });
    return undefined;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  } finally {
    await upstream.close();
  }
}
