import { parseJson } from "../json/parse";
import { asObject, asString, type JsonObject } from "../json/values";
import type { ModelCall } from "../model/events";
import { resultsOf } from "../tools/collect";
import { readCarriedCall, readStoredCall } from "../tools/stored-call";
import { joinTexts } from "../wires/responses/items";
import { isCall, isOutput, pairCalls } from "./pair-calls";

const NAMESPACE = "dragoman";
const NAME = "rejected_call";

/** A call that must not run, with the reason. Threads keep these, so version 1 must always open. */
export interface Rejection {
  name: string;
  namespace: string;
  arguments: string;
  error: string;
}

/** The fields of a call that Codex cannot run. It answers "unsupported call" and asks the model again. */
export function rejectedCallItem(call: ModelCall, error: string): JsonObject {
  const record = { version: 1, name: call.name, namespace: call.namespace, arguments: call.arguments, error };
  return { type: "function_call", namespace: NAMESPACE, name: NAME, arguments: JSON.stringify(record) };
}

export function readRejection(item: JsonObject): Rejection | undefined {
  if (item.name !== NAME || item.namespace !== NAMESPACE) return undefined;
  const record = asObject(parseJson(asString(item.arguments)));
  return {
    name: asString(record.name) || "unnamed_tool",
    namespace: asString(record.namespace),
    arguments: asString(record.arguments),
    error: asString(record.error) || "This call was not run.",
  };
}

/** How many replies since the last user or agent message held nothing but rejected calls. */
export function countRejectedSteps(input: readonly JsonObject[]): number {
  // An output with no call is how a host app starts a turn.
  const start =
    input.findLastIndex(
      (item) => item.role === "user" || item.type === "agent_message" || (isOutput(item) && !item.call_id),
    ) + 1;
  let steps = 0;
  let allRejected: boolean | undefined;
  const items = input.slice(start);
  const outputs = pairCalls(items);
  for (const item of items) {
    if (isCall(item)) allRejected = allRejected !== false && wasRejected(item, outputs.get(item) ?? {});
    else if (isOutput(item)) {
      if (allRejected) steps++;
      allRejected = undefined;
    }
  }
  return steps;
}

/** A call that became a search for its tool is rejected once that finds nothing. */
function wasRejected(call: JsonObject, output: JsonObject): boolean {
  if (readCarriedCall(call.arguments)?.error) return resultsOf(call, output).length === 0;
  const error = readStoredCall(call)?.error;
  if (error) return (asString(output.output) || joinTexts(output.output)).includes(error);
  return call.name === NAME && call.namespace === NAMESPACE;
}
