import { parseExact } from "../json/exact";
import { isObject, type JsonObject } from "../json/values";

const MOST_BYTES = 64 * 1024;
const STREAM_LINE = /^(?:data|event|id|retry)?:.*$/gm;

/** What an event stream ends with that is no event. Hosts write an error there, as bare JSON or as plain text. */
export class StrayText {
  /** From the chunk that held the last event on. */
  private chunks: Uint8Array[] = [];
  private bytes = 0;
  private hasEvents = false;

  sawEvent(): void {
    this.hasEvents = true;
    this.bytes = 0;
  }

  add(chunk: Uint8Array): void {
    if (this.bytes === 0) this.chunks = [chunk];
    else if (this.bytes < MOST_BYTES) this.chunks.push(chunk);
    this.bytes += chunk.length;
  }

  payloads(): JsonObject[] {
    const decoder = new TextDecoder();
    const all = this.chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join("");
    // The first line may be the end of an event.
    const text = (this.hasEvents ? all.replace(/^.*/, "") : all).replace(STREAM_LINE, "").trim();
    const document = parseExact(text);
    if (typeof document === "object") return [document].flat().filter(isObject);
    // A single word may be a field's name, cut short.
    const isMessage = !this.hasEvents && text !== "" && !["data", "event"].some((field) => field.startsWith(text));
    return isMessage ? [{ type: "error", message: text }] : [];
  }
}
