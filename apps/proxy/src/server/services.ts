import type { IncomingMessage, ServerResponse } from "node:http";
import type { HostMemory } from "@dragoman/core";
import type { Observatory } from "../traces/observatory";
import type { UpstreamClient } from "../upstream/client";
import type { Login } from "../upstream/provider-headers";
import type { LiveRegistry } from "./live-registry";

/** What all requests to one proxy share. */
export interface Services {
  live: LiveRegistry;
  client: UpstreamClient;
  memory: HostMemory;
  /** The model for side jobs that Codex gives a bare name. */
  standIn: string | undefined;
  /** The catalog's ETag. Codex fetches the catalog again when a reply names another. */
  catalogTag(): string | undefined;
  loginOf(incoming: IncomingMessage): Login | undefined;
  traces: Observatory;
}

/** One HTTP request, with its body read and decompressed. */
export interface Visit {
  body: Buffer;
  incoming: IncomingMessage;
  response: ServerResponse;
  user: string | undefined;
}

/** Aborts when the client goes away before it has its answer. */
export function hangUpSignal(response: ServerResponse): AbortSignal {
  const hangUp = new AbortController();
  if (response.destroyed) hangUp.abort();
  response.once("close", () => response.writableEnded || hangUp.abort());
  return hangUp.signal;
}
