import type { AddressInfo } from "node:net";
import { HostMemory, LIMITS } from "@dragoman/core";
import Fastify from "fastify";
import type { Registry } from "../registry/registry";
import { hasCode, SetupError } from "../setup/setup-error";
import { logLine, type Trace } from "../traces/trace";
import { UpstreamClient } from "../upstream/client";
import { Access } from "./access";
import { type Services, serveTurn } from "./serve-turn";

export interface ProxyOptions {
  registry: Registry;
  token: string;
  /** 0 picks a free port. */
  port?: number | undefined;
  host?: string | undefined;
  log?: ((line: string) => void) | undefined;
  onTrace?: ((trace: Trace) => void) | undefined;
}

export interface RunningProxy {
  url: string;
  /** Stops taking requests, and waits for those under way. */
  close(): Promise<void>;
}

export async function startProxy(options: ProxyOptions): Promise<RunningProxy> {
  const { registry, port = 7878, host = "127.0.0.1" } = options;
  const hostName = host.includes(":") ? `[${host}]` : host;
  const access = new Access(options.token, [hostName]);
  const services: Services = {
    registry,
    client: new UpstreamClient(registry.env),
    memory: new HostMemory(),
    onTrace(trace) {
      options.log?.(logLine(trace));
      options.onTrace?.(trace);
    },
  };
  const app = Fastify({ bodyLimit: LIMITS.requestBytes, forceCloseConnections: "idle" });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, (_request, body, done) => done(null, body));
  app.addHook("onRequest", (request, reply, done) => {
    if (access.isForeign(request.headers)) {
      reply.code(403).send({ error: { message: "Dragoman does not serve this Host or Origin." } });
    } else if (request.routeOptions.url !== "/healthz" && !access.admits(request.headers)) {
      reply.code(401).send({ error: { message: "Dragoman needs its token as Authorization: Bearer TOKEN." } });
    } else done();
  });
  app.get("/healthz", () => ({ status: "ok" }));
  app.get("/v1/models", () => registry.catalog());
  app.post<{ Body: Buffer | undefined }>("/v1/responses", (request, reply) => {
    reply.hijack();
    return serveTurn(request.body ?? Buffer.alloc(0), request.raw, reply.raw, services);
  });
  await app.listen({ port, host }).catch((error: unknown) => {
    if (hasCode(error, "EADDRINUSE")) throw new SetupError(`Port ${port} is in use. Pick another with --port.`);
    throw error;
  });
  return {
    url: `http://${hostName}:${(app.server.address() as AddressInfo).port}`,
    async close() {
      await app.close();
      await services.client.close();
    },
  };
}
