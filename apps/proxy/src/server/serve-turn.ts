import { type CodexRequest, readRequest, type TurnResult } from "@dragoman/core";
import { requestFrom } from "@dragoman/core/internal";
import { newTraceId, Recorder } from "../observe/traces/recorder";
import type { Target } from "../providers/registry/registry";
import type { ChangedBody } from "../threads/changed-body";
import { asTriggerRequest, compactedHistory } from "../threads/compact-endpoint";
import type { ClientRequest } from "./client-request";
import { logInternalError } from "./internal-error";
import type { ProxyState } from "./proxy-state";
import { asFailure, sendFailure, sendJson } from "./send-failure";
import { ServedTurn } from "./served-turn";
import { TurnResponse } from "./turn-response";

/** Serves one `POST /v1/responses`, or its `/compact` form. */
export async function serveTurn(client: ClientRequest, state: ProxyState, isCompact = false): Promise<void> {
  const bodies = { request: client.body, headers: {}, isCompactEndpoint: isCompact, profiles: [], exchanges: [] };
  const recorder = new Recorder(newTraceId(), client.user, state.monitor.bodyBytes > 0 ? bodies : undefined);
  state.monitor.open(recorder);
  let result: TurnResult;
  let response: TurnResponse | undefined;
  const respond = (request: CodexRequest): TurnResponse => (response ??= new TurnResponse(request, client, state));
  try {
    const { request, targets } = await routeTurn(client, isCompact, state, recorder, respond);
    const meter = await state.spending.meterForTurn(request, client.user, recorder.trace.id);
    result = await new ServedTurn(client, state, recorder, {
      request,
      targets,
      meter,
      response: respond(request),
    }).run();
    if ("response" in result && !client.response.writableEnded) {
      sendJson(client.response, 200, isCompact ? compactedHistory(request, result.response) : result.response);
    }
  } catch (error) {
    result = { status: "failed", failure: asFailure(error) };
    if (client.response.headersSent) response?.fail(result.failure);
  }
  if (result.status === "failed") sendFailure(client.response, result.failure);
  const stack = "failure" in result ? logInternalError(result.failure, client.incoming, state) : undefined;
  recorder.finish(result, stack);
  state.monitor.close(recorder);
}

/** Reads the request, finds its models, and changes it where they need that. */
async function routeTurn(
  { body, incoming, user, hangUp }: ClientRequest,
  isCompact: boolean,
  state: ProxyState,
  recorder: Recorder,
  respond: (request: CodexRequest) => TurnResponse,
): Promise<{ request: CodexRequest; targets: Target[] }> {
  const asTurn = (read: CodexRequest): CodexRequest => (isCompact ? asTriggerRequest(read) : read);
  let request = asTurn(readRequest(body.toString(), incoming.headers));
  recorder.read(request);
  state.live.checkConfig();
  const name = (request.role && state.live.current.config.roles?.[request.role]) || request.model;
  let announced: Promise<void> | undefined;
  const registry = await state.live.reach([name], hangUp, (server) => {
    if (incoming.headers.originator) announced = respond(request).showLoading(server);
  });
  await announced?.then(() => respond(request).endLoading());
  const targets = await state.threads.route(request, registry, user);
  recorder.route(targets);
  const apply = (changed: ChangedBody | undefined): void => {
    if (!changed) return;
    request = asTurn(requestFrom(changed.body, incoming.headers));
    recorder.rewrite(changed.body);
    recorder.note(changed.note);
  };
  apply(state.lastTools.restore(request, user));
  apply(await state.summaries.unseal(request, targets));
  apply(await state.threads.withhold(request, targets, registry, user));
  state.lastTools.remember(request, user);
  return { request, targets };
}
