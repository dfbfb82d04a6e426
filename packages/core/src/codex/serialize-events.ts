import { formatEvent } from "@dragoman/sse";
import { asString, type JsonObject } from "../json/values";

/** An event of the Responses API. */
export interface ResponseEvent {
  payload: JsonObject;
  /** Its text, if it came from OpenAI and is unchanged. */
  data?: string | undefined;
}

/** Events as the text of an event stream. */
export function serializeEvents(events: readonly ResponseEvent[]): string {
  return events.map(serializeEvent).join("");
}

function serializeEvent({ payload, data = stringifyWellFormed(payload) }: ResponseEvent): string {
  return formatEvent({ event: asString(payload.type), data });
}

/** JSON.stringify escapes only surrogates that have no partner, and those make Codex drop the item. */
function stringifyWellFormed(payload: JsonObject): string {
  const text = JSON.stringify(payload);
  if (!text.includes("\\ud")) return text;
  return JSON.stringify(payload, (_key, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value));
}
