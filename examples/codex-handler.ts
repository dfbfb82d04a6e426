import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { authHeaders, Failure, HostMemory, type Profile, readRequest, Turn } from "@dragoman/core";

/** Serves Codex with one model. Mount it at `POST /v1/responses`, behind your own authentication. */
export function codexHandler(profile: Profile, baseUrl: string, key: string) {
  const memory = new HostMemory();
  return async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const hangUp = new AbortController();
    const { signal } = hangUp;
    response.setHeader("content-type", "text/event-stream").once("close", () => hangUp.abort());
    try {
      await new Turn(readRequest(await text(request), request.headers), [profile], {
        send({ path, headers: wireHeaders, body }) {
          const headers = { ...wireHeaders, ...authHeaders(profile, key) };
          return fetch(baseUrl + path, { method: "POST", headers, body, signal, redirect: "manual" });
        },
        write: (events) => void response.write(events),
        redact: (message) => message.replaceAll(key, "***"),
        newId: () => randomBytes(16).toString("hex"),
        now: Date.now,
        sleep,
        signal,
        memory,
      }).run();
      response.end();
    } catch (error) {
      const { status, message } = error instanceof Failure ? error : new Failure("internal_error");
      response.writeHead(status, { "content-type": "text/plain" }).end(message);
    }
  };
}
