import type { JsonObject } from "../json/values";

/** What differs between the two kinds of item that stream their text. */
const FORMS = {
  message: {
    idPrefix: "msg",
    partIndex: "content_index",
    partEvent: "response.content_part",
    textEvent: "response.output_text",
    textFields: { logprobs: [] },
    part: (text: string): JsonObject => ({ type: "output_text", text, annotations: [], logprobs: [] }),
  },
  reasoning: {
    idPrefix: "rs",
    partIndex: "summary_index",
    partEvent: "response.reasoning_summary_part",
    textEvent: "response.reasoning_summary_text",
    textFields: {},
    part: (text: string): JsonObject => ({ type: "summary_text", text }),
  },
};

export type StreamedKind = keyof typeof FORMS;

/** A message or a piece of reasoning that is being written, and the events that say so. */
export class StreamedItem {
  private readonly form: (typeof FORMS)[StreamedKind];
  private readonly id: string;
  private readonly place: JsonObject;
  private sent = "";
  private unsent = "";

  constructor(
    private readonly kind: StreamedKind,
    uniqueId: string,
    private readonly outputIndex: number,
    private readonly phase: string | undefined,
  ) {
    this.form = FORMS[kind];
    this.id = `${this.form.idPrefix}_${uniqueId}`;
    this.place = { item_id: this.id, output_index: outputIndex, [this.form.partIndex]: 0 };
  }

  openingEvents(): JsonObject[] {
    return [
      { type: "response.output_item.added", output_index: this.outputIndex, item: this.item([], "in_progress") },
      { type: `${this.form.partEvent}.added`, ...this.place, part: this.form.part("") },
    ];
  }

  append(text: string): void {
    this.unsent += text;
  }

  /** One event for all that was appended since the last, if anything was. */
  takeDelta(): JsonObject | undefined {
    // Half of a surrogate pair waits for its other half: Codex drops an event that holds one.
    const last = this.unsent.charCodeAt(this.unsent.length - 1);
    const delta = last >= 0xd800 && last < 0xdc00 ? this.unsent.slice(0, -1) : this.unsent;
    this.unsent = this.unsent.slice(delta.length);
    this.sent += delta;
    const { form, place } = this;
    return delta ? { type: `${form.textEvent}.delta`, ...place, ...form.textFields, delta } : undefined;
  }

  /** The finished item, and the events that end its part. */
  finish(text: string = this.sent + this.unsent): { item: JsonObject; events: JsonObject[] } {
    const { form, place } = this;
    const part = form.part(text);
    const events = [
      { type: `${form.textEvent}.done`, ...place, text, ...form.textFields },
      { type: `${form.partEvent}.done`, ...place, part },
    ];
    return { item: this.item([part], "completed"), events };
  }

  private item(parts: JsonObject[], status: string): JsonObject {
    const { id, kind: type, phase } = this;
    if (type === "reasoning") return { id, type, summary: parts };
    return { id, type, role: "assistant", status, content: parts, ...(phase && { phase }) };
  }
}
