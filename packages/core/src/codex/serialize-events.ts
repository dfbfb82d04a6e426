import { formatEvent } from "@dragoman/sse";
import { asString, type JsonObject } from "../json/values";

/** An event of the Responses API. */
export type ResponseEvent = WholeEvent | DeltaEvent;

export interface WholeEvent {
  payload: JsonObject;
  /** Its text, if it came from OpenAI and is unchanged. */
  data?: string | undefined;
}

/** One piece of an item's text. */
interface DeltaEvent {
  form: DeltaForm;
  sequenceNumber: number;
  delta: string;
}

/** What all the deltas of one item have in common. Deltas are many, so it is serialized only once. */
export interface DeltaForm {
  readonly opening: string;
}

export function deltaForm(type: string, fields: JsonObject): DeltaForm {
  const unclosed = JSON.stringify({ type, ...fields }).slice(0, -1);
  return { opening: ["event: ", type, "\ndata: ", unclosed].join("") };
}

/** Events as the text of an event stream. */
export function serializeEvents(events: readonly ResponseEvent[]): string {
  let text = "";
  for (const event of events) text += "form" in event ? serializeDelta(event) : serializeWhole(event);
  return text;
}

function serializeDelta({ form, sequenceNumber, delta }: DeltaEvent): string {
  return `${form.opening},"sequence_number":${sequenceNumber},"delta":${JSON.stringify(delta.toWellFormed())}}\n\n`;
}

function serializeWhole({ payload, data = stringifyWellFormed(payload) }: WholeEvent): string {
  return formatEvent({ event: asString(payload.type), data });
}

/** JSON.stringify escapes only surrogates that have no partner, and those make Codex drop the item. */
function stringifyWellFormed(payload: JsonObject): string {
  const text = JSON.stringify(payload);
  if (!text.includes("\\ud")) return text;
  return JSON.stringify(payload, (_key, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value));
}
