import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { Failure } from "@dragoman/core/model";
import Fastify, { type FastifyInstance } from "fastify";
import type { ProxyStatus } from "../home/challenge";
import type { Access } from "./access";
import { BodyBudget } from "./body-budget";
import { type ClientRequest, hangUpSignal } from "./client-request";
import { guardRoutes, needs } from "./guard-routes";
import { addInspectorRoutes } from "./inspector-routes";
import { logInternalError } from "./internal-error";
import { type Endpoints, loadEndpoints, PICTURE_PATHS, SEARCH_PATH } from "./load-endpoints";
import type { ProxyState } from "./proxy-state";
import { readBody } from "./read-body";
import { asFailure, sendFailure } from "./send-failure";
import type { CatalogEndpoint } from "./serve-catalog";
import { addStopRoute, type StopRequests } from "./stop-route";

interface AppOptions {
  /** One that is listening already, and whose owner hands the app its requests. */
  server: Server | undefined;
  inspectorFolder: string | undefined;
  stopRequests: StopRequests | undefined;
}

/** Left to itself, Fastify loads two schema compilers at start-up. */
function noSchemas(): never {
  throw new Error("No route has a schema.");
}

/** Everything that the proxy answers over HTTP. */
export function createApp(
  state: ProxyState,
  access: Access,
  catalog: CatalogEndpoint,
  { server, inspectorFolder, stopRequests }: AppOptions,
): FastifyInstance {
  const app = Fastify({
    ...(server && { serverFactory: () => server }),
    routerOptions: { ignoreTrailingSlash: true },
    schemaController: { compilersFactory: { buildValidator: noSchemas, buildSerializer: noSchemas } },
  });
  app.removeAllContentTypeParsers();
  // A route that needs a body reads it itself, within the budget.
  app.addContentTypeParser("*", (_request, _body, done) => done(null));
  guardRoutes(app, access, state.live);
  app.setNotFoundHandler((_request, reply) => {
    reply.code(404).send({ error: { message: "Dragoman serves POST /v1/responses. The base URL must end in /v1." } });
  });
  const fail = (incoming: IncomingMessage, response: ServerResponse, failure: Failure): void => {
    sendFailure(response, failure);
    logInternalError(failure, incoming, state);
  };
  app.setErrorHandler((error, request, reply) => {
    const isClientError = error instanceof Error && "statusCode" in error && Number(error.statusCode) < 500;
    fail(request.raw, reply.hijack().raw, isClientError ? new Failure("bad_request", error.message) : asFailure(error));
  });

  const budget = new BodyBudget();
  const post = (path: string, serve: (endpoints: Endpoints, client: ClientRequest) => Promise<void>): void => {
    app.post(`/v1${path}`, async ({ raw: incoming, caller }, reply) => {
      const response = reply.hijack().raw;
      const hangUp = hangUpSignal(response);
      const share = budget.open(hangUp);
      try {
        const client = { body: await readBody(incoming, share), incoming, response, user: caller?.name, hangUp };
        await serve(await loadEndpoints(), client);
      } catch (error) {
        fail(incoming, response, asFailure(error));
      } finally {
        share.shrink(0);
      }
    });
  };
  post("/responses", ({ serveTurn }, client) => serveTurn(client, state));
  post("/responses/compact", ({ serveTurn }, client) => serveTurn(client, state, true));
  post(SEARCH_PATH, ({ serveSearch }, client) => serveSearch(client, state));
  for (const path of PICTURE_PATHS) post(path, ({ servePicture }, client) => servePicture(path, client, state));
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
    };
  });
  app.get("/v1/models", async (_request, reply) => {
    const registry = state.live.current;
    const body = await catalog.body(registry);
    return reply.header("etag", catalog.tag(registry)).send(body);
  });
  addInspectorRoutes(app, state, access, inspectorFolder);
  if (stopRequests) addStopRoute(app, stopRequests);
  return app;
}
