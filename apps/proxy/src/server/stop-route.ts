import { createHash, timingSafeEqual } from "node:crypto";
import type { FastifyInstance } from "fastify";
import { needs } from "./guard-routes";

/** Lets another process ask the proxy to stop. On Windows, any signal would end it at once. */
export interface StopRequests {
  /** Needed beside the token, which a whole team may share. */
  key: string;
  onRequest(): void;
}

export function addStopRoute(app: FastifyInstance, { key, onRequest }: StopRequests): void {
  app.post("/api/stop", needs("owner"), ({ headers }, reply) => {
    if (!timingSafeEqual(digest(String(headers["x-stop-key"])), digest(key))) {
      return reply.code(403).send({ error: { message: "Run `dragoman stop` on the proxy's own machine." } });
    }
    reply.raw.once("close", onRequest);
    return { isStopping: true };
  });
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
