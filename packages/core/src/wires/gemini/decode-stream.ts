import { parseExact } from "../../json/exact";
import { asArray, asObject, asObjects, asString, isObject, type JsonObject } from "../../json/values";
import { Blocks } from "../../model/blocks";
import type { ReplySink } from "../../model/events";
import { Failure } from "../../model/failure";
import { NO_USAGE, type Usage } from "../../model/usage";
import { HeldCalls } from "../held-calls";
import { asText, isFilled } from "../read-text";
import { readCounts } from "../read-usage";
import type { ReplyNotes } from "../reply-notes";
import { Sources } from "../sources";
import { judgeStop } from "../stop-reason";
import type { Amendment, Decoder, Ending, LastPart } from "../wire";

const TEXT_FIELDS = new Set(["text", "thought", "thoughtSignature"]);

export class GeminiDecoder implements Decoder {
  /** Arguments come as objects, and a 64-bit id among them must keep its digits. */
  readonly parse = parseExact;
  private readonly blocks: Blocks;
  private readonly sources = new Sources();
  private readonly calls: HeldCalls;
  private readonly queries = new Set<string>();
  /** Where in the open message each signed part lies. They are saved when it ends, so that it stays one message. */
  private spans: JsonObject[] = [];
  private textLength = 0;
  private mainIndex: unknown;
  private last: JsonObject = {};
  private counts: JsonObject = {};
  /** Usage of the requests before a continuation. */
  private earlier: Usage | undefined;

  constructor(
    private readonly reply: ReplySink,
    private readonly notes: ReplyNotes,
  ) {
    this.calls = new HeldCalls(notes);
    this.blocks = new Blocks(reply);
  }

  push(payload: JsonObject): void {
    const candidates = asObjects(payload.candidates);
    this.mainIndex ??= candidates[0] && (candidates[0].index ?? 0);
    const main = candidates.find((each) => (each.index ?? 0) === this.mainIndex);
    if (candidates.length > (main ? 1 : 0)) this.notes.dropped("more than one candidate");
    const candidate = asObject(main);
    const usage = payload.usageMetadata ?? payload.usage_metadata ?? payload.usage;
    const blocked = asString(asObject(payload.promptFeedback).blockReason);
    if (isObject(usage)) this.counts = { ...this.counts, ...usage };
    if (blocked) throw new Failure("model_refused", `the prompt was blocked: ${blocked}`);
    for (const part of asObjects(asObject(candidate.content).parts)) this.readPart(part);
    if (candidate.groundingMetadata) this.readGrounding(asObject(candidate.groundingMetadata));
    if (candidate.citationMetadata) this.notes.dropped("citations");
    if (candidate.finishReason) this.last = candidate;
  }

  end(ending: Ending): void {
    const reason = ending === "believed" ? "STOP" : asString(this.last.finishReason);
    if (!reason || (reason === "CONTINUATION" && this.last.continuationToken)) return;
    const content = { hasText: this.blocks.hasText, hasCalls: this.calls.all.length > 0 };
    const finish = judgeStop({ reason, explanation: asString(this.last.finishMessage), ...content }, this.notes);
    this.endText();
    this.blocks.end();
    for (const query of this.queries) this.reply.push({ type: "web-search", query });
    this.reply.push({ type: "finish", ...finish, usage: this.usage(), ...this.sources.fields });
  }

  unconfirmedEnd(): LastPart | undefined {
    if (this.last.finishReason || !this.calls.areWhole()) return undefined;
    if (this.calls.all.length > 0) return "call";
    return this.blocks.hasText ? "text" : undefined;
  }

  resume(): Amendment | undefined {
    const { finishReason, continuationToken } = this.last;
    if (finishReason !== "CONTINUATION") return undefined;
    this.earlier = this.usage();
    this.counts = {};
    this.last = {};
    return (body) => ({ ...body, continuationToken });
  }

  /** A page's address is a redirect of Google's, and its title is its host. */
  private readGrounding({ webSearchQueries, groundingChunks, groundingSupports }: JsonObject): void {
    for (const query of asArray(webSearchQueries)) this.queries.add(asString(query));
    const pages = asObjects(groundingChunks).map((chunk) => asObject(chunk.web));
    for (const { uri, title, domain } of pages) {
      const isRedirect = asString(uri).includes("/grounding-api-redirect/");
      this.sources.add({ url: uri, title, site: isRedirect && (domain ?? title) });
    }
    for (const { segment, groundingChunkIndices } of asObjects(groundingSupports)) {
      for (const index of asArray(groundingChunkIndices)) {
        this.sources.add({ url: pages[Number(index)]?.uri, text: asObject(segment).text });
      }
    }
  }

  private readPart(part: JsonObject): void {
    const text = asText(part.text);
    const signature = asString(part.thoughtSignature);
    if (isObject(part.functionCall)) this.readCall(part.functionCall, signature);
    else if (part.toolCall || part.toolResponse) {
      this.endText();
      this.blocks.endReasoning({ part });
    } else if (part.thought === true) {
      if (text || signature) this.endText();
      this.blocks.reasoning(text);
      if (signature) this.blocks.endReasoning({ signature, length: text.length });
    } else {
      if (signature) this.spans.push({ from: this.textLength, length: text.length, signature });
      this.textLength += text.length;
      this.blocks.text(text);
      for (const field in part) {
        if (!TEXT_FIELDS.has(field) && isFilled(part[field])) this.notes.dropped("a part of type", field);
      }
    }
  }

  private readCall(given: JsonObject, signature: string): void {
    this.endText();
    // Arguments in pieces are never asked for, so a call that has them is not whole.
    const isCut = Boolean(given.partialArgs || given.willContinue);
    const state = signature ? { signature } : undefined;
    const call = this.calls.start({ id: asString(given.id), name: asString(given.name), isCut, state });
    this.calls.append(call, given.args ?? "{}");
    this.reply.push({ type: "call", call: { ...call } });
  }

  private endText(): void {
    const { spans } = this;
    const followsCalls = (this.calls.all.length > 0 && this.textLength === 0) || undefined;
    // A signature with no answer to sit beside cannot be replayed.
    if (spans.length > 0 && (followsCalls || this.textLength > 0)) {
      this.blocks.end();
      this.reply.push({ type: "text-state", state: { spans, followsCalls } });
    }
    this.spans = [];
    this.textLength = 0;
  }

  /** A continuation counts the reply so far as prompt, so the first request's count is the size of the context. */
  usage(): Usage {
    const { earlier = NO_USAGE } = this;
    // The total also holds what hosted tools read, and thoughts are always counted beside the answer.
    const { totalTokenCount, thoughtsTokenCount, ...rest } = this.counts;
    const isComplete = rest.promptTokenCount && (rest.candidatesTokenCount || rest.toolUsePromptTokenCount);
    const counts = readCounts(isComplete ? rest : this.counts);
    const thoughts = readCounts({ thoughtsTokenCount }).reasoningTokens;
    return {
      inputTokens: earlier.inputTokens || counts.inputTokens,
      cachedTokens: this.earlier ? earlier.cachedTokens : counts.cachedTokens,
      cacheWriteTokens: 0,
      outputTokens: earlier.outputTokens + counts.outputTokens + (isComplete ? thoughts : 0),
      reasoningTokens: earlier.reasoningTokens + thoughts,
      ...(!this.earlier && counts.charge && { charge: counts.charge }),
    };
  }
}
