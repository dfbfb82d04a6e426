import { asArray, asObject, asObjects, asString, isObject, type JsonObject } from "../../json/values";
import { Blocks } from "../../model/blocks";
import type { ReplySink } from "../../model/events";
import { Failure } from "../../model/failure";
import type { Profile } from "../../model/profile";
import { NO_USAGE, type Usage } from "../../model/usage";
import { ReportedError } from "../read-error";
import { asText, isFilled, withExactNumbers } from "../read-text";
import { readCounts } from "../read-usage";
import type { ReplyNotes } from "../reply-notes";
import { Sources } from "../sources";
import { judgeStop, meaningOf } from "../stop-reason";
import { type Decoder, type Ending, isWholeWithoutReason, type LastPart } from "../wire";
import { CallFragments } from "./call-fragments";
import { OtherChoices } from "./other-choices";
import { ReasoningDetails } from "./reasoning-details";
import { ThinkingBlocks } from "./thinking-blocks";

/** Fields of a delta that are read, or that hold nothing of the answer. */
const KNOWN_FIELDS = new Set(
  `content role tool_calls function_call refusal reasoning reasoning_content reasoning_details reasoning_text thinking
   thinking_blocks provider_specific_fields annotations index name channel token_id`.split(/\s+/),
);

export class ChatDecoder implements Decoder {
  private readonly blocks: Blocks;
  private readonly sources = new Sources();
  private readonly calls: CallFragments;
  private readonly others = new OtherChoices();
  private readonly details: ReasoningDetails;
  private readonly thinking = new ThinkingBlocks();
  /** The field in which the open reasoning came. */
  private reasoningField = "";
  /** Some hosts end a stream with the whole message once more. */
  private hasStreamed = false;
  private refusal = "";
  private reason = "";
  private counts = NO_USAGE;

  constructor(
    private readonly reply: ReplySink,
    private readonly profile: Profile,
    private readonly notes: ReplyNotes,
  ) {
    this.blocks = new Blocks(reply);
    this.calls = new CallFragments(notes);
    this.details = new ReasoningDetails(profile.cumulative_reasoning);
  }

  push(given: JsonObject, data?: string): void {
    const payload = hasNumberAsText(given) ? withExactNumbers(given, data) : given;
    const choices = asArray(payload.choices);
    const usage =
      payload.usage ?? asObject(choices[0]).usage ?? asObject(payload.x_groq).usage ?? payload.usageMetadata;
    if (isObject(usage)) this.readUsage(usage);
    for (const url of asArray(payload.citations)) this.sources.add({ url });
    for (let position = 0; position < choices.length; position++) {
      const choice = asObject(choices[position]);
      if (this.others.isMain(choice, position)) this.readChoice(choice);
      else if (!this.reason) for (const each of this.others.takeContinuation(false)) this.readChoice(each);
    }
  }

  end(ending: Ending): void {
    this.readOtherChoices();
    const { reason, reply } = this;
    if (!reason && !isWholeWithoutReason(ending, this.profile)) return;
    if (this.refusal) throw new Failure("model_refused", this.refusal);
    const content = { hasText: this.blocks.hasText, hasCalls: this.calls.hasAny };
    const finish = judgeStop({ reason: reason || "stop", ...content }, this.notes);
    const details = this.details.all;
    if (details.length > 0) this.blocks.endReasoning({ details });
    else if (this.thinking.all.length > 0) this.blocks.endReasoning({ thinking_blocks: this.thinking.all });
    else this.endReasoning();
    this.blocks.end();
    for (const call of this.calls.whole(reason !== "")) reply.push({ type: "call", call });
    reply.push({ type: "finish", ...finish, usage: this.counts, ...this.sources.fields });
  }

  unconfirmedEnd(ending: Ending): LastPart | undefined {
    if (ending !== "closed" || this.reason || !this.calls.areWhole()) return undefined;
    if (this.calls.hasAny) return "call";
    return this.blocks.hasText ? "text" : undefined;
  }

  usage(): Usage {
    return this.counts;
  }

  private readUsage(usage: JsonObject): void {
    const counts = readCounts(usage);
    // A later chunk may carry zeros.
    if (counts.inputTokens + counts.outputTokens > 0) this.counts = { ...this.counts, ...counts };
    else if (counts.charge?.amount) this.counts = { ...this.counts, charge: counts.charge };
  }

  private readChoice(choice: JsonObject): void {
    if (isFilled(choice.error)) throw new ReportedError(choice);
    const delta = asObject(choice.delta);
    this.hasStreamed ||= asText(delta.content) !== "" || isFilled(delta.content) || isFilled(delta.tool_calls);
    if (this.hasStreamed) this.readDelta(delta);
    else if (isFilled(choice.message) && !delta.reasoning_content && !delta.reasoning) {
      this.readDelta(asObject(choice.message));
    } else {
      this.readDelta(delta);
      this.text(choice.text);
    }
    if (choice.finish_reason) this.readReason(asString(choice.finish_reason), asString(choice.native_finish_reason));
  }

  private readDelta(delta: JsonObject): void {
    const fromDetails = delta.reasoning_details ? this.details.add(delta.reasoning_details) : "";
    const fromBlocks = delta.thinking_blocks ? this.thinking.add(delta.thinking_blocks) : "";
    const reasoning = asText(delta.reasoning) || fromDetails;
    if (asText(delta.reasoning_content)) this.reasoning("reasoning_content", delta.reasoning_content);
    else if (reasoning) this.reasoning("reasoning", reasoning);
    else this.blocks.reasoning(fromBlocks || asString(delta.reasoning_text ?? delta.thinking));
    if (Array.isArray(delta.content)) for (const part of delta.content) this.readPart(part);
    else this.readPart(delta.content);
    this.readCalls(delta);
    if (delta.annotations) this.sources.addAnnotations(delta.annotations);
    if (delta.refusal) this.refusal = (this.refusal + asString(delta.refusal)).slice(0, 2000);
    for (const field in delta) {
      if (!KNOWN_FIELDS.has(field) && isFilled(delta[field])) this.notes.dropped("the field", field);
    }
  }

  private readCalls({ tool_calls: fragments, function_call: older }: JsonObject): void {
    if (isFilled(fragments)) for (const fragment of asObjects([fragments].flat())) this.calls.add(fragment);
    else if (isObject(older)) this.calls.add({ function: older });
  }

  private readPart(part: unknown): void {
    if (!isObject(part)) this.text(part);
    else if (part.type === "thinking" || part.type === "reasoning") {
      const thinking = part.thinking ?? part.text;
      for (const each of [thinking].flat()) this.reasoning("content", isObject(each) ? each.text : each);
    } else if (part.type === "refusal") this.refusal ||= asString(part.refusal);
    else if (part.text !== undefined) this.text(part.text);
    else this.notes.dropped("a part of type", asString(part.type));
  }

  /** `native` is the backend's own reason, which a router may have flattened to "stop" or "error". */
  private readReason(given: string, native: string): void {
    if (/^(?:null|none)?$/i.test(given)) return;
    const nativeMeaning = native && meaningOf(native);
    const isNativeClearer = nativeMeaning === "malformed_call" || nativeMeaning === "model_refused";
    const reason = isNativeClearer && !this.calls.hasAny ? native : given;
    // A gateway may add a plain "stop" after the model's own reason.
    const before = this.reason ? meaningOf(this.reason) : "whole";
    if (before === "whole" || (before === "call" && meaningOf(reason) !== "whole")) this.reason = reason;
  }

  private readOtherChoices(): void {
    if (!this.reason) for (const choice of this.others.takeContinuation(true)) this.readChoice(choice);
    const { held } = this.others;
    if (held.length === 0) return;
    // Some gateways put an answer's text in one choice and its calls in the next.
    if (meaningOf(this.reason) === "call" && !this.calls.hasAny) {
      for (const choice of held) this.readCalls(asObject(choice.message ?? choice.delta));
    } else this.notes.dropped("more than one choice");
  }

  private reasoning(field: string, given: unknown): void {
    const text = asText(given);
    if (!text) return;
    this.reasoningField = field;
    this.blocks.reasoning(text);
  }

  private text(given: unknown): void {
    const text = asText(given);
    if (!text) return;
    this.endReasoning();
    this.blocks.text(text);
  }

  private endReasoning(): void {
    if (!this.reasoningField) return;
    this.blocks.endReasoning({ field: this.reasoningField });
    this.reasoningField = "";
  }
}

function hasNumberAsText({ choices }: JsonObject): boolean {
  const { content, tool_calls: calls } = asObject(asObject(asArray(choices)[0]).delta);
  if (typeof content === "number") return true;
  return Array.isArray(calls) && typeof asObject(asObject(calls[0]).function).arguments === "number";
}
