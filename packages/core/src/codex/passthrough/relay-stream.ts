import { chain, type Stage } from "@dragoman/sse";
import { isCall } from "../../history/pair-calls";
import { rejectedCallItem } from "../../history/rejected-call";
import { asObject, asObjects, asString, type JsonObject } from "../../json/values";
import type { ReplySink } from "../../model/events";
import { objectToHiddenKey } from "../../model/hidden-keys";
import type { Profile } from "../../model/profile";
import { NO_USAGE } from "../../model/usage";
import { finalResponse, isPreamble, readFinishReason, readUsage } from "../../wires/responses/read-response";
import type { Decoder } from "../../wires/wire";
import type { ResponseEvent } from "../serialize-events";
import { restoreAgentCall } from "./agent-messages";

const ITEM_DONE = "response.output_item.done";

/** Passes OpenAI's events on as they are. Only a failure takes our own form, so that it can be retried. */
export function relayDecoder(reply: ReplySink, profile: Profile): Decoder {
  const stages = [
    dropCutCalls,
    rejectHiddenKeys,
    ...(profile.plain_agent_messages ? [restoreAgentCalls] : []),
    listOutput,
    holdPreamble,
  ];
  const events = chain(
    unfoldOutput,
    ...stages,
  )({
    push: (event) => reply.push({ type: "passthrough", ...event }),
    end() {},
  });
  let usage = NO_USAGE;
  return {
    push(payload, data) {
      const response = finalResponse(payload);
      if (!response) return events.push({ payload, data });
      usage = readUsage(response);
      const reason = readFinishReason(response);
      events.push({
        payload: { type: `response.${response.status}`, response, sequence_number: payload.sequence_number },
      });
      events.end();
      reply.push({ type: "finish", reason, usage });
    },
    end() {},
    usage: () => usage,
  };
}

function isTerminal({ type }: JsonObject): boolean {
  return type === "response.completed" || type === "response.incomplete";
}

/** Codex takes items only from their own events, and a JSON reply has none. */
const unfoldOutput: Stage<ResponseEvent> = (next) => {
  let hasItems = false;
  return {
    push(event) {
      const { payload } = event;
      hasItems ||= payload.type === ITEM_DONE;
      const unannounced = !hasItems && isTerminal(payload) ? asObjects(asObject(payload.response).output) : [];
      for (const [output_index, item] of unannounced.entries()) {
        next.push({ payload: { type: ITEM_DONE, output_index, item } });
      }
      next.push(event);
    },
    end: () => next.end(),
  };
};

/** Codex would run a call that was cut off. */
const dropCutCalls: Stage<ResponseEvent> = (next) => ({
  push(event) {
    const item = asObject(event.payload.item);
    if (!(isCall(item) && item.status === "incomplete")) next.push(event);
  },
  end: () => next.end(),
});

const rejectHiddenKeys: Stage<ResponseEvent> = (next) => ({
  push(event) {
    const item = asObject(event.payload.item);
    const text = event.payload.type === ITEM_DONE && isCall(item) ? asString(item.arguments ?? item.input) : "";
    const error = objectToHiddenKey(text);
    if (!error) return next.push(event);
    const [id, name, namespace] = [asString(item.call_id), asString(item.name), asString(item.namespace)];
    const rejected = { ...rejectedCallItem({ id, name, namespace, arguments: text }, error), id: item.id, call_id: id };
    next.push({ payload: { ...event.payload, item: rejected } });
  },
  end: () => next.end(),
});

const restoreAgentCalls: Stage<ResponseEvent> = (next) => ({
  push(event) {
    const given = asObject(event.payload.item);
    const item = restoreAgentCall(given);
    next.push(item === given ? event : { payload: { ...event.payload, item } });
  },
  end: () => next.end(),
});

/** The final response lists the items as Codex got them. */
const listOutput: Stage<ResponseEvent> = (next) => {
  const output: unknown[] = [];
  return {
    push(event) {
      const { payload } = event;
      if (payload.type === ITEM_DONE) output.push(payload.item);
      if (!isTerminal(payload)) next.push(event);
      else next.push({ payload: { ...payload, response: { ...asObject(payload.response), output } } });
    },
    end: () => next.end(),
  };
};

/** The opening events wait for real output, because a retry would send them again. */
const holdPreamble: Stage<ResponseEvent> = (next) => {
  /** By type, so that a long run of keep-alives takes no room. */
  const held = new Map<unknown, ResponseEvent>();
  return {
    push(event) {
      if (isPreamble(event.payload)) {
        held.set(event.payload.type, event);
        return;
      }
      for (const each of held.values()) next.push(each);
      held.clear();
      next.push(event);
    },
    end: () => next.end(),
  };
};
