import { asArray, asObject, asObjects, asString, type JsonObject } from "../../json/values";
import { Blocks } from "../../model/blocks";
import type { ReplySink } from "../../model/events";
import { Failure } from "../../model/failure";
import type { Profile } from "../../model/profile";
import { NO_USAGE, type Usage } from "../../model/usage";
import { HeldCalls } from "../held-calls";
import { asText, withExactNumbers } from "../read-text";
import type { ReplyNotes } from "../reply-notes";
import { Sources } from "../sources";
import { judgeStop, meaningOf } from "../stop-reason";
import { type Decoder, type Ending, isWholeWithoutReason, type LastPart } from "../wire";
import { kindOf, type Slot, Slots } from "./item-slots";
import { joinTexts } from "./items";
import { finalResponse, readStopReason, readUsage } from "./read-response";

/** Any event may be missing. Deltas are shown as they come, and the finished item has the last word. */
export class ResponsesDecoder implements Decoder {
  private readonly blocks: Blocks;
  private readonly sources = new Sources();
  private readonly slots = new Slots();
  private readonly calls: HeldCalls;
  private refusal = "";
  private counts = NO_USAGE;

  constructor(
    private readonly reply: ReplySink,
    private readonly profile: Profile,
    private readonly notes: ReplyNotes,
  ) {
    this.calls = new HeldCalls(notes);
    this.blocks = new Blocks(reply);
  }

  push(given: JsonObject, data?: string): void {
    const payload = typeof given.delta === "number" ? withExactNumbers(given, data) : given;
    switch (payload.type) {
      case "response.output_text.delta":
        this.text(this.slots.of("message", payload), asText(payload.delta));
        break;
      case "response.output_text.done": {
        const slot = this.slots.of("message", payload);
        if (!slot.text) this.text(slot, asText(payload.text));
        break;
      }
      case "response.reasoning_summary_text.delta":
        this.reasoning(this.slots.of("reasoning", payload), "summary", asText(payload.delta), payload.summary_index);
        break;
      case "response.reasoning_text.delta":
      case "response.reasoning.delta":
        this.reasoning(this.slots.of("reasoning", payload), "content", asText(payload.delta), undefined);
        break;
      case "response.function_call_arguments.delta":
      case "response.function_call_arguments.done":
      case "response.custom_tool_call_input.done":
        this.callArguments(this.slots.of("call", payload), payload);
        break;
      case "response.output_item.added":
      case "response.output_item.done":
        this.item(payload);
        break;
      case "response.output_text.annotation.added":
        this.sources.addAnnotations([payload.annotation]);
        break;
      case "response.refusal.delta":
        this.refusal = (this.refusal + asText(payload.delta)).slice(0, 2000);
        break;
      default: {
        const response = finalResponse(payload);
        if (response) this.finish(response);
      }
    }
  }

  end(ending: Ending): void {
    const hasOpenCall = this.slots.all.some((slot) => slot.kind === "call" && !slot.isDone);
    if (isWholeWithoutReason(ending, this.profile) && !hasOpenCall) this.finish({ status: "completed" });
  }

  /** A stream may be cut between two items too. After reasoning, a search or commentary, more was surely to come. */
  unconfirmedEnd(ending: Ending): LastPart | undefined {
    if (ending !== "closed" || !this.slots.all.every(({ isDone }) => isDone)) return undefined;
    const last = this.slots.all.at(-1);
    if (last?.kind === "call") return "call";
    return last?.kind === "message" && last.phase !== "commentary" ? "text" : undefined;
  }

  usage(): Usage {
    return this.counts;
  }

  private item(payload: JsonObject): void {
    const item = asObject(payload.item);
    const kind = kindOf(item);
    if (!kind) {
      this.notes.dropped("an item of type", asString(item.type));
      return;
    }
    const isDone = payload.type === "response.output_item.done";
    const slot = isDone ? this.slots.of(kind, payload) : this.slots.open(kind, payload);
    if (isDone) this.finishItem(slot, item);
    else if (kind === "call") this.readCall(slot, item);
    else slot.phase = asString(item.phase) || undefined;
  }

  private finish(response: JsonObject): void {
    this.counts = readUsage(response);
    const reason = readStopReason(response);
    const output = asObjects(response.output);
    const hasText =
      this.blocks.hasText || output.some((item) => item.type === "message" && joinTexts(item.content, ""));
    const hasCalls = this.calls.all.length > 0 || output.some((item) => kindOf(item) === "call");
    const finish = judgeStop({ reason, hasText, hasCalls }, this.notes);
    // The provider did say that the response is incomplete, though not why in words that we know.
    if (meaningOf(reason) === undefined && response.status === "incomplete") finish.reason = "length";
    for (const item of output) if (!kindOf(item)) this.notes.dropped("an item of type", asString(item.type));
    for (const [slot, item] of this.slots.match(output)) {
      if (slot.isDone && slot.kind === "reasoning") this.addLateBlob(slot, item);
      else this.finishItem(slot, item);
    }
    if (this.refusal) throw new Failure("model_refused", this.refusal);
    for (const slot of this.slots.all) if (slot.kind === "reasoning") this.finishItem(slot, {});
    this.blocks.end();
    for (const { call, isDone } of this.slots.all) {
      // With nothing to say that it ended, a call with no arguments may just have lost them.
      if (!call) continue;
      const isCut = call.isCut || !(isDone || call.arguments);
      this.reply.push({ type: "call", call: { ...this.calls.read(call), isCut } });
    }
    this.reply.push({ type: "finish", ...finish, usage: this.counts, ...this.sources.fields });
  }

  private finishItem(slot: Slot, item: JsonObject): void {
    if (slot.isDone) return;
    if (slot.kind === "message") this.finishMessage(slot, item);
    else if (slot.kind === "reasoning") this.finishReasoning(slot, item);
    else if (slot.kind === "call") this.readCall(slot, item);
    else {
      const { query, queries, url, sources } = asObject(item.action);
      this.sources.addAnnotations(sources);
      this.blocks.end();
      this.reply.push({ type: "web-search", query: asString(query ?? asArray(queries)[0] ?? url) });
    }
    slot.isDone = true;
  }

  private finishMessage(slot: Slot, item: JsonObject): void {
    const refusal = asObjects(item.content).find((part) => part.type === "refusal");
    if (refusal) throw new Failure("model_refused", asString(refusal.refusal));
    for (const part of asObjects(item.content)) {
      if (part.text === undefined) this.notes.dropped("a part of type", asString(part.type));
      this.sources.addAnnotations(part.annotations);
    }
    slot.phase ??= asString(item.phase) || undefined;
    const text = asText(item.content) || joinTexts(item.content, "") || slot.text;
    const extendsDeltas = text.startsWith(slot.text);
    if (extendsDeltas) this.text(slot, text.slice(slot.text.length));
    this.blocks.endText(extendsDeltas ? undefined : text);
  }

  private finishReasoning(slot: Slot, item: JsonObject): void {
    const texts = { summary: joinTexts(item.summary), content: joinTexts(item.content, "") };
    const form = slot.form ?? (texts.content && !texts.summary ? "content" : "summary");
    if (texts[form].startsWith(slot.text)) this.reasoning(slot, form, texts[form].slice(slot.text.length), slot.part);
    const encrypted = asString(item.encrypted_content) || undefined;
    slot.hasBlob = encrypted !== undefined;
    const content = (form === "summary" && texts.content) || undefined;
    // Raw text with nothing beside it is replayed the same way without any state.
    if (encrypted || (slot.text && form === "summary")) {
      this.blocks.endReasoning({ form, content, encrypted });
    }
  }

  /** Azure may give the blob only in the final response. Codex has the item by then, so the blob gets one of its own. */
  private addLateBlob(slot: Slot, item: JsonObject): void {
    const encrypted = asString(item.encrypted_content);
    if (slot.hasBlob || !encrypted) return;
    this.blocks.end();
    this.blocks.endReasoning({ encrypted, lateFor: slot.text ? "text" : "nothing" });
  }

  private text(slot: Slot, text: string): void {
    if (!text || slot.isDone) return;
    slot.text += text;
    this.blocks.text(text, slot.phase);
  }

  private reasoning(slot: Slot, form: "summary" | "content", delta: string, part: unknown): void {
    if (!delta || slot.isDone) return;
    slot.form ??= form;
    if (slot.form !== form) return;
    const text = slot.text && part !== slot.part ? `\n\n${delta}` : delta;
    slot.part = part;
    slot.text += text;
    this.blocks.reasoning(text);
  }

  private callArguments(slot: Slot, payload: JsonObject): void {
    if (slot.isDone) return;
    slot.call ??= this.calls.start();
    slot.call.name ||= asString(payload.name);
    const whole = payload.input ? { input: payload.input } : payload.arguments;
    if (whole) this.calls.replace(slot.call, whole);
    else this.calls.append(slot.call, payload.delta);
  }

  private readCall(slot: Slot, item: JsonObject): void {
    slot.call ??= this.calls.start();
    const { call } = slot;
    call.id = asString(item.call_id) || call.id;
    call.name = asString(item.name) || call.name || (item.type === "tool_search_call" ? "tool_search" : "");
    call.namespace = asString(item.namespace) || call.namespace;
    call.isCut = item.status === "incomplete";
    const text = item.type === "custom_tool_call" && item.input ? { input: item.input } : item.arguments;
    if (text) this.calls.replace(call, text);
  }
}
