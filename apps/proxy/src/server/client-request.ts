import type { IncomingMessage, ServerResponse } from "node:http";

/** One HTTP request, with its body read and decompressed. */
export interface ClientRequest {
  body: Buffer;
  incoming: IncomingMessage;
  response: ServerResponse;
  user: string | undefined;
  /** See `hangUpSignal`. */
  hangUp: AbortSignal;
}

/** Aborts when the client goes away before it has its answer. */
export function hangUpSignal(response: ServerResponse): AbortSignal {
  const hangUp = new AbortController();
  if (response.destroyed) hangUp.abort();
  response.once("close", () => {
    if (!response.writableEnded) hangUp.abort();
  });
  return hangUp.signal;
}
