import { readCodexProgram } from "@dragoman/core/internal";
import { Failure } from "@dragoman/core/model";
import Fastify, { errorCodes, type FastifyInstance } from "fastify";
import type { ProxyStatus } from "../home/challenge";
import type { Access } from "./access";
import { addApiRoutes } from "./api-routes";
import { bodyTooLarge } from "./body-budget";
import { guardRoutes, needs } from "./guard-routes";
import { addInspectorRoutes } from "./inspector-routes";
import { logInternalError } from "./internal-error";
import type { ProxyState } from "./proxy-state";
import { asFailure, sendFailure } from "./send-failure";
import type { CatalogEndpoint } from "./serve-catalog";
import { addStopRoute, type StopRequests } from "./stop-route";

interface AppOptions {
  inspectorFolder?: string | undefined;
  stopRequests?: StopRequests | undefined;
}

/** Left to itself, Fastify loads two schema compilers that nothing here uses. */
function noSchemas(): never {
  throw new Error("No route has a schema.");
}

/** Everything that the proxy answers over HTTP. */
export function createApp(
  state: ProxyState,
  access: Access,
  catalog: CatalogEndpoint,
  { inspectorFolder, stopRequests }: AppOptions,
): FastifyInstance {
  const app = Fastify({
    routerOptions: { ignoreTrailingSlash: true },
    schemaController: { compilersFactory: { buildValidator: noSchemas, buildSerializer: noSchemas } },
  });
  app.removeAllContentTypeParsers();
  // Only the API's routes read a body, within their budget.
  app.addContentTypeParser("*", (_request, _body, done) => done(null));
  guardRoutes(app, access, state.live);
  app.setNotFoundHandler((_request, reply) => {
    reply.code(404).send({ error: { message: "Dragoman serves POST /v1/responses. The base URL must end in /v1." } });
  });
  app.setErrorHandler((error, request, reply) => {
    const failure = failureOf(error);
    sendFailure(reply.hijack().raw, failure);
    logInternalError(failure, request.raw, state);
  });

  app.register(async (api) => addApiRoutes(api, state));
  app.get<{ Querystring: { challenge?: string } }>("/healthz", needs("nobody"), ({ query: { challenge }, socket }) => ({
    status: "ok",
    proof: challenge && access.prove(socket.localPort ?? 0, challenge),
  }));
  const startedAt = Date.now();
  app.get("/api/status", needs("owner"), (): ProxyStatus => {
    const { live, monitor } = state;
    return {
      pid: process.pid,
      startedAt,
      openRequests: monitor.openRequests,
      providers: [...live.current.providers.keys()],
      configError: live.error,
      hasConfig: live.hasConfig,
    };
  });
  app.get("/v1/models", async (request, reply) => {
    // Codex would keep an empty list in its cache.
    state.live.checkConfig();
    const registry = state.live.current;
    const body = await catalog.body(registry, readCodexProgram(request.headers));
    return reply.header("etag", catalog.tag(registry)).header("vary", "user-agent").send(body);
  });
  addInspectorRoutes(app, state, access, inspectorFolder);
  if (stopRequests) addStopRoute(app, stopRequests);
  return app;
}

function failureOf(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof errorCodes.FST_ERR_CTP_BODY_TOO_LARGE) return bodyTooLarge();
  const isClientError = error instanceof Error && "statusCode" in error && Number(error.statusCode) < 500;
  return isClientError ? new Failure("bad_request", error.message) : asFailure(error);
}
