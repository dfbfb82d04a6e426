import { asString, isObject, oneLine, parseJson, readTurnMetadata } from "@dragoman/core/internal";
import { Failure, type JsonObject } from "@dragoman/core/model";
import { searchFor, searchWithoutRelay } from "../services/search/back-end";
import { readCommands } from "../services/search/read-commands";
import { runCommands } from "../services/search/run-commands";
import type { Output } from "../services/search/write-findings";
import type { ClientRequest } from "./client-request";
import type { ProxyState } from "./proxy-state";
import { relayToOpenAi } from "./relay-to-openai";
import { jobRunner } from "./run-job";
import { sendJson } from "./send-failure";

export const SEARCH_PATH = "/alpha/search";
const NO_BACK_END = "Dragoman has no web search for this model; the user can add an engine with `dragoman add`.";

/** Serves Codex's `web.run`. A failure is a 200 too, because some versions of Codex tell the model nothing of others. */
export async function serveSearch(client: ClientRequest, state: ProxyState): Promise<void> {
  const { response } = client;
  const body = parseJson(client.body.toString());
  if (!isObject(body)) throw new Failure("bad_request", "the body is not a JSON object");
  const registry = state.live.current;
  const runJob = jobRunner(client, state, asString(body.id) || undefined);
  const caller = { ...readTurnMetadata(client.incoming.headers), rootThreadId: asString(body.id) };
  const model = await state.threads.modelOfSearch(asString(body.model), caller, registry, client.user);
  let backEnd = searchFor(registry, registry.tryResolve(model));
  if (backEnd?.kind === "relay") {
    const call = { target: backEnd.target, path: SEARCH_PATH, fields: body, hasFallback: true };
    try {
      return await runJob("search", (job) => relayToOpenAi(job, call, response));
    } catch (error) {
      if (!(error instanceof Failure && error.code === "not_found")) throw error;
      backEnd = searchWithoutRelay(registry, call.target);
    }
  }
  if (!backEnd || backEnd.kind === "relay") return sendJson(response, 200, { output: NO_BACK_END });
  const outputs = await runCommands({ backEnd, request: readCommands(body), runJob, env: registry.env });
  sendJson(response, 200, asReply(outputs));
}

function asReply(outputs: readonly Output[]): JsonObject {
  const results = outputs
    .flatMap(({ hits = [] }) => hits)
    .map(({ url, title, text }) => ({ type: "text_result", ref_id: url, url, title, snippet: oneLine(text, 300) }));
  // Codex cannot read JSON that holds half a character.
  const output = outputs.map(({ text }) => text.toWellFormed()).join("\n\n");
  return { output, results };
}
