import type { ServerEvent } from "./read-events";

/** The event as wire text. Line breaks in its fields cannot start another field or event. */
export function formatEvent({ event, id, data }: ServerEvent): string {
  return `${field("event", event)}${field("id", id)}data: ${data.replace(/\r\n?|\n/g, "\ndata: ")}\n\n`;
}

function field(name: string, value: string | undefined): string {
  return value === undefined ? "" : `${name}: ${value.replace(/[\r\n]/g, " ")}\n`;
}
