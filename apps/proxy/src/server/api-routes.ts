import { LIMITS } from "@dragoman/core/model";
import type { FastifyInstance } from "fastify";
import { BodyBudget, type Share } from "./body-budget";
import { type ClientRequest, hangUpSignal } from "./client-request";
import { logInternalError } from "./internal-error";
import { meteredBody } from "./metered-body";
import { PICTURE_PATHS, servePicture } from "./pictures-endpoint";
import type { ProxyState } from "./proxy-state";
import { SEARCH_PATH, serveSearch } from "./search-endpoint";
import { asFailure, sendFailure } from "./send-failure";
import { serveTurn } from "./serve-turn";

declare module "fastify" {
  interface FastifyRequest {
    hangUp: AbortSignal;
    share: Share | undefined;
  }
}

/** The routes that Codex posts to. `api` must be a scope of their own, because no other route may read a body. */
export function addApiRoutes(api: FastifyInstance, state: ProxyState): void {
  const budget = new BodyBudget();
  api.decorateRequest("hangUp").decorateRequest("share");
  api.removeAllContentTypeParsers();
  api.addContentTypeParser("*", { parseAs: "buffer", bodyLimit: LIMITS.requestBytes }, (_request, body, done) =>
    done(null, body),
  );
  api.addHook("preParsing", async (request, reply) => {
    request.hangUp = hangUpSignal(reply.raw);
    request.share = budget.open(request.hangUp);
    return meteredBody(request.raw, request.share);
  });
  api.addHook("onError", async ({ share }) => share?.shrink(0));

  const post = (path: string, serve: (client: ClientRequest) => Promise<void>): void => {
    api.post<{ Body: Buffer | undefined }>(`/v1${path}`, async (request, reply) => {
      const { body = Buffer.alloc(0), raw: incoming, caller, hangUp, share } = request;
      const response = reply.hijack().raw;
      try {
        await serve({ body, incoming, response, user: caller?.name, hangUp });
      } catch (error) {
        const failure = asFailure(error);
        sendFailure(response, failure);
        logInternalError(failure, incoming, state);
      } finally {
        share?.shrink(0);
      }
    });
  };
  post("/responses", (client) => serveTurn(client, state));
  post("/responses/compact", (client) => serveTurn(client, state, true));
  post(SEARCH_PATH, (client) => serveSearch(client, state));
  for (const path of PICTURE_PATHS) post(path, (client) => servePicture(path, client, state));
}
