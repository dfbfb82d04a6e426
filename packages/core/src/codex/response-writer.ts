import { plainLine } from "../history/notices";
import { asArray, asObject, asString, type JsonObject } from "../json/values";
import type { FinishReason } from "../model/events";
import type { Usage } from "../model/usage";
import { HidingMarks } from "./hiding-marks";
import type { CodexRequest } from "./read-request";
import { responseFields, usageFields } from "./response-fields";
import type { ResponseEvent } from "./serialize-events";
import { StreamedItem, type StreamedKind } from "./streamed-item";

export interface IdsAndClock {
  newId(): string;
  now(): number;
}

const TERMINAL = new Set<unknown>(["response.completed", "response.incomplete"]);

/** Makes the events of one response. One item is open at a time, because Codex gives every delta to the last one. */
export class ResponseWriter {
  /** The finished response, which is also the reply to `stream: false`. */
  finalResponse: JsonObject = {};
  private response: JsonObject;
  private events: ResponseEvent[] = [];
  private hasStarted = false;
  private sequenceNumber = 0;
  private open: StreamedItem | undefined;
  /** Present if the open item is a message. */
  private marks: HidingMarks | undefined;
  /** Set once the open item's text is whole. */
  private settled: { finalText: string | undefined } | undefined;
  private readonly items: JsonObject[] = [];

  constructor(
    private readonly request: Pick<CodexRequest, "body" | "input">,
    private readonly host: IdsAndClock,
  ) {
    this.response = responseFields(request.body, `resp_${host.newId()}`, this.nowInSeconds());
  }

  get hasEnded(): boolean {
    return "status" in this.finalResponse;
  }

  /** All events since the last call. Deltas that came together are one. */
  take(): ResponseEvent[] {
    this.flushDelta();
    const { events } = this;
    this.events = [];
    return events;
  }

  /** A real event, because a comment does not reset Codex's idle timer. */
  heartbeat(): void {
    this.emit({ type: "response.in_progress", response: this.response });
  }

  /** Opens an item whose text streams. One that is still open is ended as it is. */
  begin(kind: StreamedKind, phase?: string): void {
    this.close();
    this.open = new StreamedItem(kind, this.host.newId(), this.items.length, phase);
    this.marks = kind === "message" ? new HidingMarks(this.request) : undefined;
    for (const event of this.open.openingEvents()) this.emit(event);
  }

  /** Shows a line in place of "Working". It is reasoning that never ends, which Codex keeps out of the thread. */
  status(text: string): void {
    this.begin("reasoning");
    // Codex 0.144 shows only a heading in bold.
    this.append(`**${plainLine(text)}**`);
    this.flushDelta();
    this.open = undefined;
  }

  append(text: string): void {
    this.open?.append(this.marks?.add(text) ?? text);
  }

  /** The open item's text is whole, so even a failure closes it. `finalText` replaces deltas that were wrong. */
  settle(finalText?: string): void {
    this.settled = { finalText: finalText && (this.marks?.defuse(finalText) ?? finalText) };
  }

  /** Ends the open item, with more fields for it. */
  close(fields: JsonObject = {}): void {
    const { open, settled } = this;
    if (!open) return;
    open.append(this.marks?.end() ?? "");
    this.flushDelta();
    this.open = undefined;
    this.settled = undefined;
    const { item, events } = open.finish(settled?.finalText);
    for (const event of events) this.emit(event);
    this.finishItem({ ...item, ...fields });
  }

  /** Writes an item that is whole at once. */
  item(idPrefix: string, fields: JsonObject): void {
    this.close();
    const item = { id: `${idPrefix}_${this.host.newId()}`, ...fields };
    const output_index = this.items.length;
    if (fields.type === "function_call") {
      // Clients other than Codex build the arguments from these events.
      const place = { item_id: item.id, output_index };
      const opening = { ...item, status: "in_progress", arguments: "" };
      this.emit({ type: "response.output_item.added", output_index, item: opening });
      this.emit({ type: "response.function_call_arguments.delta", ...place, delta: fields.arguments });
      this.emit({
        type: "response.function_call_arguments.done",
        ...place,
        name: fields.name,
        arguments: fields.arguments,
      });
    } else this.emit({ type: "response.output_item.added", output_index, item });
    this.finishItem(item);
  }

  /** Passes on an event of OpenAI's. It keeps its text, unless events of ours have put its numbers out of step. */
  relay(payload: JsonObject, data: string | undefined): void {
    if (payload.type === "response.created") {
      if (this.hasStarted) return;
      this.hasStarted = true;
      this.response = { ...this.response, id: asString(asObject(payload.response).id) || this.response.id };
    } else if (payload.item || TERMINAL.has(payload.type)) this.start();
    const placed = this.placeAfterOwnItems(payload);
    if (TERMINAL.has(payload.type)) this.finalResponse = asObject(placed.response);
    const isUnchanged = placed === payload && data !== undefined;
    if (isUnchanged && payload.sequence_number === undefined) this.events.push({ payload, data });
    else if (isUnchanged && payload.sequence_number === this.sequenceNumber) {
      this.sequenceNumber++;
      this.events.push({ payload, data });
    } else this.pushNumbered(placed);
  }

  complete(reason: FinishReason, usage: Usage): void {
    this.close();
    const fields = { output: this.items, usage: usageFields(usage) };
    if (reason === "stop") this.end("completed", { ...fields, completed_at: this.nowInSeconds() });
    else this.end("incomplete", { ...fields, incomplete_details: { reason: "max_output_tokens" } });
  }

  /** An item that is not whole stays unfinished, which keeps it out of Codex's history. */
  fail(code: string, message: string): void {
    if (this.hasEnded) return;
    if (this.settled) this.close();
    this.open?.append(this.marks?.end() ?? "");
    this.flushDelta();
    this.end("failed", { error: { code, message } });
  }

  private end(status: string, fields: JsonObject): void {
    this.finalResponse = { ...this.response, status, ...fields };
    this.emit({ type: `response.${status}`, response: this.finalResponse });
  }

  private finishItem(item: JsonObject): void {
    this.emit({ type: "response.output_item.done", output_index: this.items.length, item });
    this.items.push(item);
  }

  private flushDelta(): void {
    const delta = this.open?.takeDelta();
    if (delta) this.emit(delta);
  }

  /** An earlier attempt may have written reasoning, and OpenAI counts its items from zero. */
  private placeAfterOwnItems(payload: JsonObject): JsonObject {
    const { items } = this;
    const { output_index: index } = payload;
    if (items.length === 0) return payload;
    if (typeof index === "number") return { ...payload, output_index: items.length + index };
    if (!TERMINAL.has(payload.type)) return payload;
    const response = asObject(payload.response);
    return { ...payload, response: { ...response, output: [...items, ...asArray(response.output)] } };
  }

  private emit(payload: JsonObject): void {
    this.start();
    this.pushNumbered(payload);
  }

  private start(): void {
    if (!this.hasStarted) this.pushNumbered({ type: "response.created", response: this.response });
    this.hasStarted = true;
  }

  private pushNumbered(payload: JsonObject): void {
    this.events.push({ payload: { ...payload, sequence_number: this.sequenceNumber++ } });
  }

  private nowInSeconds(): number {
    return Math.floor(this.host.now() / 1000);
  }
}
