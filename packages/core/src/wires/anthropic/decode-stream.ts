import { parseExact } from "../../json/exact";
import { asCount, asObject, asObjects, asString, type JsonObject } from "../../json/values";
import { Blocks } from "../../model/blocks";
import type { ReplySink } from "../../model/events";
import type { Effort, Profile } from "../../model/profile";
import type { Usage } from "../../model/usage";
import { type GrowingCall, HeldCalls } from "../held-calls";
import { asText, isFilled, withExactNumbers } from "../read-text";
import type { ReplyNotes } from "../reply-notes";
import { Sources } from "../sources";
import { judgeStop } from "../stop-reason";
import type { Amendment, Decoder, Ending, LastPart } from "../wire";
import { appendAssistant } from "./encode-request";
import { AnthropicUsage } from "./read-usage";

/** Blocks that are kept whole, to go back to the provider. */
const KEPT_BLOCK = /^(?:redacted_thinking|server_tool_use|web_search_tool_result)$/;
const KNOWN_DELTA = new Set<unknown>([
  "text_delta",
  "thinking_delta",
  "signature_delta",
  "input_json_delta",
  "citations_delta",
  undefined,
]);

interface OpenBlock {
  block: JsonObject;
  /** Collects the input of a client's or a hosted tool. */
  call: GrowingCall | undefined;
}

export class AnthropicDecoder implements Decoder {
  private readonly blocks: Blocks;
  private readonly sources = new Sources();
  private readonly calls: HeldCalls;
  private readonly counts: AnthropicUsage;
  private readonly open = new Map<number, OpenBlock>();
  /** This request's blocks, to send back if the reply is paused. */
  private content: JsonObject[] = [];
  /** Calls for the client that have begun and are not emitted yet, in order. */
  private readonly waiting: GrowingCall[] = [];
  /** The content of `message_start`. A gateway that does not really stream puts the whole answer there. */
  private opening: unknown;
  private reason = "";
  private explanation = "";

  constructor(
    private readonly reply: ReplySink,
    profile: Profile,
    private readonly notes: ReplyNotes,
    /** Saved with the thinking, so that later requests can tell where the effort changed. */
    private readonly effort?: Effort,
  ) {
    this.calls = new HeldCalls(notes);
    this.blocks = new Blocks(reply);
    this.counts = new AnthropicUsage(profile.context_window);
  }

  push(given: JsonObject, data?: string): void {
    const { text, partial_json: fragment } = asObject(given.delta);
    const payload = typeof (text ?? fragment) === "number" ? withExactNumbers(given, data) : given;
    const index = asCount(payload.index);
    if (payload.type === "content_block_delta") this.delta(index, asObject(payload.delta));
    else if (payload.type === "content_block_start") this.start(index, asObject(payload.content_block));
    else if (payload.type === "content_block_stop") this.stop(index);
    else if (payload.type === "message_start") this.startMessage(asObject(payload.message));
    else if (payload.type === "message_delta") this.readStop(asObject(payload.delta), payload.usage);
    else if (payload.type === "message_stop") {
      // Gateways leave out the reason. That is safe to pass over unless a call might be cut.
      if (this.calls.all.length === 0) this.reason ||= "end_turn";
      this.end();
    } else if (payload.type === "message" || (payload.type === undefined && payload.content)) {
      this.readContent(payload.content);
      this.readStop(payload, payload.usage);
    } else if (payload.type !== "ping") this.notes.dropped("an event of type", asString(payload.type));
  }

  end(ending?: Ending): void {
    if (ending === "believed") this.reason = "end_turn";
    if (!this.reason) return;
    if (this.content.length === 0 && isFilled(this.opening)) this.readContent(this.opening);
    for (const index of [...this.open.keys()]) this.stop(index);
    if (this.reason === "pause_turn") return;
    const content = { hasText: this.blocks.hasText, hasCalls: this.calls.all.length > 0 };
    const finish = judgeStop({ reason: this.reason, explanation: this.explanation, ...content }, this.notes);
    this.blocks.end();
    this.reply.push({ type: "finish", ...finish, usage: this.usage(), ...this.sources.fields });
  }

  unconfirmedEnd(): LastPart | undefined {
    if (this.reason || this.open.size > 0 || !this.calls.areWhole()) return undefined;
    const last = this.content.at(-1)?.type;
    if (last === "tool_use") return "call";
    return last === "text" ? "text" : undefined;
  }

  usage(): Usage {
    return this.counts.total();
  }

  resume(): Amendment | undefined {
    if (this.reason !== "pause_turn") return undefined;
    const content = this.content.filter((block) => block.type !== "text" || /\S/.test(asString(block.text)));
    this.content = [];
    this.reason = "";
    return (body) => appendAssistant(body, content);
  }

  private readStop(fields: JsonObject, usage: unknown): void {
    this.counts.update(usage);
    this.reason = asString(fields.stop_reason) || this.reason;
    this.explanation = asString(asObject(fields.stop_details).explanation);
  }

  private startMessage(message: JsonObject): void {
    this.counts.start(message.usage);
    this.opening = message.content;
  }

  private readContent(content: unknown): void {
    const blocks = Array.isArray(content) ? asObjects(content) : [{ type: "text", text: content }];
    for (const block of blocks) this.start(0, block);
  }

  private start(index: number, given: JsonObject): OpenBlock {
    const repeated = this.open.get(index);
    if (repeated && given.id && repeated.block.id === given.id) return repeated;
    this.stop(index);
    const block = { ...given };
    const isCall = asString(block.type).endsWith("tool_use");
    const call = isCall ? this.calls.start({ id: asString(block.id), name: asString(block.name) }) : undefined;
    const opened = { block, call };
    this.open.set(index, opened);
    this.content.push(block);
    if (block.type === "text") this.blocks.text(asText(block.text));
    if (block.type === "thinking") this.blocks.reasoning(asText(block.thinking));
    if (call && block.type === "tool_use") this.waiting.push(call);
    if (block.type === "server_tool_use") this.counts.countStep();
    return opened;
  }

  private delta(index: number, delta: JsonObject): void {
    const implied = delta.type === "text_delta" ? "text" : delta.type === "input_json_delta" ? "tool_use" : "thinking";
    const { block, call } = this.open.get(index) ?? this.start(index, { type: implied });
    if (call) this.calls.append(call, delta.partial_json);
    if (delta.citation) this.readSources([delta.citation]);
    if (!KNOWN_DELTA.has(delta.type)) this.notes.dropped("a delta of type", delta.type);
    for (const field of ["text", "thinking", "signature"]) {
      const text = asText(delta[field]);
      if (!text) continue;
      block[field] = asString(block[field]) + text;
      if (field === "text") this.blocks.text(text);
      if (field === "thinking") this.blocks.reasoning(text);
    }
  }

  private stop(index: number): void {
    const { block, call } = this.open.get(index) ?? {};
    if (!block) return;
    this.open.delete(index);
    if (call) {
      if (!call.arguments) this.calls.append(call, asObject(block.input));
      block.input = asObject(parseExact(this.calls.read(call).arguments));
      this.emitWholeCalls();
    }
    if (block.type === "thinking") {
      this.blocks.endReasoning({ signature: asString(block.signature), ...(this.effort && { effort: this.effort }) });
    } else if (KEPT_BLOCK.test(asString(block.type))) {
      this.blocks.end();
      if (block.name === "web_search") {
        this.reply.push({ type: "web-search", query: asString(asObject(block.input).query) });
      }
      this.readSources(block.content);
      this.blocks.endReasoning({ block });
    } else if (block.type !== "text" && block.type !== "tool_use") {
      this.notes.dropped("a block of type", asString(block.type));
    } else this.readSources(block.citations);
  }

  private readSources(resultsOrCitations: unknown): void {
    for (const { url, title, cited_text, page_age } of asObjects(resultsOrCitations)) {
      this.sources.add({ url, title, text: cited_text, date: page_age });
    }
  }

  /** Calls go out in the order in which they began, so one that is whole may wait for an earlier one. */
  private emitWholeCalls(): void {
    const arriving = new Set([...this.open.values()].map(({ call }) => call));
    while (this.waiting[0] && !arriving.has(this.waiting[0])) {
      this.reply.push({ type: "call", call: this.calls.read(this.waiting[0]) });
      this.waiting.shift();
    }
  }
}
