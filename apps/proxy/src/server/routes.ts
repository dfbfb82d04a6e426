import { Failure, LIMITS } from "@dragoman/core";
import Fastify, { type FastifyInstance } from "fastify";
import type { ProxyStatus } from "../setup/challenge";
import { hasCode } from "../setup/setup-error";
import type { Access } from "./access";
import { bodyTooLarge, decompress } from "./read-body";
import { RELAYED_PATHS, relayEndpoint } from "./relay-endpoint";
import { sendFailure } from "./send-failure";
import type { CatalogEndpoint } from "./serve-catalog";
import { serveTurn } from "./serve-turn";
import type { Services, Visit } from "./services";

/** Everything that the proxy answers over HTTP. */
export function createApp(services: Services, access: Access, catalog: CatalogEndpoint): FastifyInstance {
  const app = Fastify({ bodyLimit: LIMITS.requestBytes, routerOptions: { ignoreTrailingSlash: true } });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, (_request, body, done) => done(null, body));
  app.addHook("onRequest", (_request, _reply, done) => {
    const reloading = services.live.catchUp();
    if (reloading) reloading.then(() => done());
    else done();
  });
  app.addHook("onRequest", (request, reply, done) => {
    if (access.isForeign(request.headers)) {
      reply.code(403).send({ error: { message: "Dragoman does not serve this Host or Origin." } });
    } else if (request.headers.upgrade?.toLowerCase() === "websocket") {
      // With any other status, Codex spends five retries before it falls back to HTTP.
      reply
        .code(426)
        .header("connection", "close")
        .send({ error: { message: "Dragoman serves HTTP only." } });
    } else if (request.routeOptions.url !== "/healthz" && !access.admits(request.headers)) {
      reply.code(401).send({ error: { message: "Dragoman needs its token as Authorization: Bearer TOKEN." } });
    } else done();
  });
  app.setNotFoundHandler((_request, reply) => {
    reply.code(404).send({ error: { message: "Dragoman serves POST /v1/responses. The base URL must end in /v1." } });
  });
  app.setErrorHandler((error, _request, reply) => {
    const isTooLarge = hasCode(error, "FST_ERR_CTP_BODY_TOO_LARGE");
    const isClients = error instanceof Error && "statusCode" in error && Number(error.statusCode) < 500;
    const unexpected = isClients ? new Failure("bad_request", error.message) : new Failure("internal_error");
    sendFailure(reply.hijack().raw, error instanceof Failure ? error : isTooLarge ? bodyTooLarge() : unexpected);
  });

  const post = (path: string, serve: (visit: Visit) => Promise<void>): void => {
    app.post<{ Body: Buffer | undefined }>(`/v1${path}`, async (request, reply) => {
      const body = await decompress(request.body ?? Buffer.alloc(0), request.headers["content-encoding"]);
      const response = reply.hijack().raw;
      services.openRequests++;
      await serve({ body, incoming: request.raw, response }).catch((error: unknown) =>
        sendFailure(response, error instanceof Failure ? error : new Failure("internal_error")),
      );
      services.openRequests--;
    });
  };
  post("/responses", (visit) => serveTurn(visit, services));
  post("/responses/compact", (visit) => serveTurn(visit, services, true));
  for (const path of RELAYED_PATHS) post(path, (visit) => relayEndpoint(path, visit, services));
  app.get<{ Querystring: { challenge?: string } }>("/healthz", ({ query: { challenge }, socket }) => ({
    status: "ok",
    proof: challenge && access.prove(socket.localPort ?? 0, challenge),
  }));
  const startedAt = Date.now();
  app.get("/api/status", (): ProxyStatus => {
    const { live, openRequests } = services;
    return {
      pid: process.pid,
      startedAt,
      openRequests,
      providers: [...live.current.providers.keys()],
      configError: live.error,
    };
  });
  app.get("/v1/models", async (_request, reply) => {
    const registry = services.live.current;
    const body = await catalog.body(registry);
    return reply.header("etag", catalog.tag(registry)).send(body);
  });
  return app;
}
