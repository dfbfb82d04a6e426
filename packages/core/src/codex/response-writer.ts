import type { JsonObject } from "../json/values";
import { ERRORS } from "../turn/error-catalogue";
import type { FinishReason, Usage } from "../turn/events";
import type { Failure } from "../turn/failure";

interface OpenItem {
  kind: "message" | "reasoning";
  id: string;
  text: string;
  /** Text that has not gone out as a delta yet. */
  unsent: string;
  /** The start of a delta event, up to its text. Empty once deltas would repeat what the user saw. */
  deltaHead: string;
  /** `phase` or `encrypted_content`. */
  fields: JsonObject;
}

/** Writes Codex's events. One item is open at a time, because Codex gives every delta to the item added last. */
export class ResponseWriter {
  /** The finished response, which is also the reply to `stream: false`. */
  response: JsonObject | undefined;
  /** Something has gone out that asking again would repeat. */
  hasAnswered = false;
  private output = "";
  private hasStarted = false;
  private open: OpenItem | undefined;
  private readonly items: JsonObject[] = [];
  private readonly head: JsonObject;

  constructor(
    model: string,
    private readonly newId: () => string,
  ) {
    this.head = { id: `resp_${newId()}`, object: "response", model };
  }

  get openKind(): OpenItem["kind"] | undefined {
    return this.open?.kind;
  }

  /** All that was written since the last call. Deltas that came together go out as one. */
  take(): string {
    this.flushDelta();
    const { output } = this;
    this.output = "";
    return output;
  }

  /** A real event, because a comment does not reset Codex's idle timer. */
  heartbeat(): string {
    this.event({ type: "response.in_progress", response: { ...this.head, status: "in_progress" } });
    return this.take();
  }

  begin(kind: OpenItem["kind"], fields: JsonObject): void {
    this.close();
    const isMessage = kind === "message";
    const id = `${isMessage ? "msg" : "rs"}_${this.newId()}`;
    const place = { item_id: id, output_index: this.items.length, [isMessage ? "content_index" : "summary_index"]: 0 };
    const type = isMessage ? "response.output_text.delta" : "response.reasoning_summary_text.delta";
    const deltaHead = `event: ${type}\ndata: ${JSON.stringify({ type, ...place }).slice(0, -1)},"delta":`;
    this.open = { kind, id, text: "", unsent: "", deltaHead, fields };
    this.hasAnswered ||= isMessage;
    this.event({ type: "response.output_item.added", output_index: this.items.length, item: itemOf(this.open, false) });
    const partType = isMessage ? "response.content_part.added" : "response.reasoning_summary_part.added";
    this.event({ type: partType, ...place, part: partOf(kind, "") });
  }

  append(text: string): void {
    if (this.open) this.open.unsent += text;
  }

  /** Voids the open item's text. What is appended next reaches Codex only with the finished item. */
  restart(): void {
    this.flushDelta();
    if (this.open) Object.assign(this.open, { text: "", unsent: "", deltaHead: "" });
  }

  amend(fields: JsonObject): void {
    if (this.open) this.open.fields = fields;
  }

  close(): void {
    const { open } = this;
    if (!open) return;
    this.flushDelta();
    this.open = undefined;
    this.finishItem(itemOf(open, true));
  }

  /** Ends the reasoning of a failed attempt without its envelope, so that it is never replayed. */
  disown(): void {
    this.amend({});
    this.close();
  }

  /** Writes an item that has no deltas. */
  item(prefix: string, fields: JsonObject): void {
    this.close();
    const item = { id: `${prefix}_${this.newId()}`, ...fields };
    this.hasAnswered ||= fields.type !== "reasoning";
    this.event({ type: "response.output_item.added", output_index: this.items.length, item });
    this.finishItem(item);
  }

  /** Passes on an event that is already in Codex's dialect, in place of our own `response.created` too. */
  relay(text: string): void {
    this.hasStarted = true;
    this.output += text;
  }

  complete(reason: FinishReason, usage: Usage): void {
    this.close();
    const fields = { output: this.items, usage: usageOf(usage) };
    if (reason === "stop") this.end("completed", fields);
    else this.end("incomplete", { ...fields, incomplete_details: { reason: "max_output_tokens" } });
  }

  /** Codex shows `invalid_prompt` and stops; any code that it does not know, it retries. */
  fail(failure: Failure, canRetry: boolean): void {
    // The open item stays unfinished, which keeps it out of Codex's history.
    this.flushDelta();
    const code = canRetry ? (ERRORS[failure.code].codexCode ?? "server_error") : "invalid_prompt";
    this.end("failed", { output: [], error: { code, message: failure.message } });
  }

  private end(status: string, fields: JsonObject): void {
    this.response = { ...this.head, status, ...fields };
    this.event({ type: `response.${status}`, response: this.response });
  }

  private finishItem(item: JsonObject): void {
    this.event({ type: "response.output_item.done", output_index: this.items.length, item });
    this.items.push(item);
  }

  private flushDelta(): void {
    const { open } = this;
    if (!open?.unsent) return;
    // Half of a surrogate pair waits for its other half: Codex drops an event that holds one.
    const last = open.unsent.charCodeAt(open.unsent.length - 1);
    const whole = last >= 0xd800 && last < 0xdc00 ? open.unsent.slice(0, -1) : open.unsent;
    open.unsent = open.unsent.slice(whole.length);
    open.text += whole;
    if (whole && open.deltaHead) this.output += `${open.deltaHead}${JSON.stringify(whole.toWellFormed())}}\n\n`;
  }

  private event(payload: JsonObject & { type: string }): void {
    if (!this.hasStarted) {
      this.hasStarted = true;
      this.event({ type: "response.created", response: { ...this.head, status: "in_progress", output: [] } });
    }
    this.output += `event: ${payload.type}\ndata: ${stringifyWellFormed(payload)}\n\n`;
  }
}

/** JSON.stringify escapes only surrogates that have no partner, and those make Codex drop the item. */
function stringifyWellFormed(payload: JsonObject): string {
  const text = JSON.stringify(payload);
  if (!text.includes("\\ud")) return text;
  return JSON.stringify(payload, (_key, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value));
}

function partOf(kind: OpenItem["kind"], text: string): JsonObject {
  return kind === "message" ? { type: "output_text", text, annotations: [] } : { type: "summary_text", text };
}

function itemOf({ kind, id, text, unsent, fields }: OpenItem, isDone: boolean): JsonObject {
  const parts = isDone ? [partOf(kind, text + unsent)] : [];
  if (kind === "reasoning") return { id, type: kind, summary: parts, ...(isDone && fields) };
  return { id, type: kind, role: "assistant", status: isDone ? "completed" : "in_progress", content: parts, ...fields };
}

function usageOf(usage: Usage): JsonObject {
  return {
    input_tokens: usage.inputTokens,
    input_tokens_details: {
      cached_tokens: usage.cachedTokens,
      cache_write_tokens: usage.cacheWriteTokens || undefined,
    },
    output_tokens: usage.outputTokens,
    output_tokens_details: { reasoning_tokens: usage.reasoningTokens },
    total_tokens: usage.inputTokens + usage.outputTokens,
  };
}
