import { asObject, parseJson, readTurnMetadata } from "@dragoman/core/internal";
import { Failure, type JsonObject } from "@dragoman/core/model";
import { picturesFor } from "../providers/registry/pictures-for";
import { makePicture } from "../services/pictures/make-picture";
import type { ClientRequest } from "./client-request";
import type { ProxyState } from "./proxy-state";
import { relayToOpenAi } from "./relay-to-openai";
import { jobRunner } from "./run-job";
import { asFailure, sendJson } from "./send-failure";

export const PICTURE_PATHS = ["/images/generations", "/images/edits"];

/** Serves Codex's image tool. */
export async function servePicture(path: string, client: ClientRequest, state: ProxyState): Promise<void> {
  const { response } = client;
  const fields = asObject(parseJson(client.body.toString()));
  try {
    await serve(path, fields, client, state);
  } catch (error) {
    if (response.headersSent) return;
    // Codex shows the model the body. After another status it may ask again, and each picture is paid for.
    response.writeHead(400, { "content-type": "text/plain; charset=utf-8", "x-content-type-options": "nosniff" });
    response.end(asFailure(error).message);
  }
}

function serve(path: string, fields: JsonObject, client: ClientRequest, state: ProxyState): Promise<void> {
  const registry = state.live.current;
  const { threadId } = readTurnMetadata(client.incoming.headers);
  const runJob = jobRunner(client, state, threadId || undefined);
  return runJob("image", async (job) => {
    const role = registry.config.roles?.image;
    const models = await state.threads.modelsOf(threadId, client.user);
    const threadTargets = models.flatMap((model) => registry.tryResolve(model));
    const [first = picturesFor(registry, threadTargets), ...others] = role === undefined ? [] : registry.resolve(role);
    if (!first) throw new Failure("unsupported_endpoint", "pictures need roles.image in Dragoman's config");
    if (first.profile.auth === "codex-login")
      return relayToOpenAi(job, { target: first, path, fields }, client.response);
    const picture = await makePicture(job, [first, ...others], fields, registry.env);
    // Codex cannot decode most vendors' own replies.
    const data = [{ b64_json: picture.toString("base64") }];
    sendJson(client.response, 200, { created: Math.floor(Date.now() / 1000), data });
  });
}
