import { type Envelope, sealState, sealSummary } from "../history/envelope";
import { rejectedCallItem } from "../history/rejected-call";
import { splitCallId } from "../history/signed-call-id";
import type { JsonObject } from "../json/values";
import type { ModelCall, ReplyEvent, ReplySink, Verdict } from "../model/events";
import type { Profile } from "../model/profile";
import { callItem } from "./call-item";
import type { ResponseWriter } from "./response-writer";

export interface DeliveryOptions {
  /** Codex wants the reply's text as a compaction item. */
  isCompaction: boolean;
  newId(): string;
}

type EventOf<Type> = Extract<ReplyEvent, { type: Type }>;
type Content = Exclude<ReplyEvent, EventOf<"reply-start" | "passthrough">>;

/** The last sink of a turn: guarded reply events in, Codex's items out. It takes one attempt after another. */
export function deliverReply(writer: ResponseWriter, options: DeliveryOptions): ReplySink {
  let delivery: Delivery | undefined;
  return {
    push(event) {
      if (event.type === "passthrough") writer.relay(event.payload, event.data);
      else if (event.type !== "reply-start") delivery?.write(event);
      else {
        delivery?.closeMessage();
        // Reasoning that a failed attempt left open gets no envelope, so it is never replayed.
        writer.close();
        delivery = new Delivery(writer, options, event);
      }
    },
    end: () => delivery?.end(),
  };
}

/** Writes one attempt's reply. */
class Delivery {
  private readonly profile: Profile;
  /** The same in all envelopes of this reply. */
  private replyId: string | undefined;
  private needsContinueMark: boolean;
  private block: { kind: "message" | "reasoning" | "summary"; summary: string; hasPhase?: boolean } | undefined;
  /** Present while an ended message may still prove to be the answer. These events came after it, and show nothing. */
  private afterMessage: Content[] | undefined;
  /** Ended reasoning is closed only by what follows it, so that an attempt that then fails can take it back. */
  private endedReasoning: { state: JsonObject | undefined } | undefined;
  private finish: EventOf<"finish"> | undefined;
  private readonly callIds = new Set<string>();

  constructor(
    private readonly writer: ResponseWriter,
    private readonly options: DeliveryOptions,
    start: EventOf<"reply-start">,
  ) {
    this.profile = start.profile;
    this.needsContinueMark = start.followsContinue;
  }

  write(event: Content): void {
    if (this.afterMessage && showsNothing(event)) {
      this.afterMessage.push(event);
      return;
    }
    const isAnswer = event.type === "finish" && event.reason === "stop" && this.callIds.size === 0;
    // A sub-agent that is forked from the thread gets only the messages with this phase.
    this.closeMessage(isAnswer ? { phase: "final_answer" } : {});
    switch (event.type) {
      case "block-start":
        this.startBlock(event);
        break;
      case "block-delta":
        if (this.block?.kind === "summary") this.block.summary += event.text;
        else this.writer.append(event.text);
        break;
      case "block-end":
        this.endBlock(event);
        break;
      case "text-state":
        this.beforeItem();
        this.writer.begin("reasoning");
        this.writer.close(this.seal("text", event.state));
        break;
      case "web-search":
        this.writeItem("ws", {
          type: "web_search_call",
          status: "completed",
          action: { type: "search", query: event.query },
        });
        break;
      case "judged-call":
        this.writeCall(event.call, event.verdict);
        break;
      case "call":
        throw new Error("A call reached Codex's side without passing the call guard.");
      case "finish":
        this.finish = event;
    }
  }

  end(): void {
    // OpenAI's own terminal event has been passed on already.
    if (!this.finish || this.writer.hasEnded) return;
    this.beforeItem();
    this.writer.complete(this.finish.reason, this.finish.usage);
  }

  closeMessage(fields: JsonObject = {}): void {
    const held = this.afterMessage;
    if (!held) return;
    this.afterMessage = undefined;
    this.writer.close(fields);
    for (const event of held) this.write(event);
  }

  private startBlock({ kind, phase }: EventOf<"block-start">): void {
    this.beforeItem();
    if (kind === "text" && this.options.isCompaction) {
      this.block = { kind: "summary", summary: "" };
      return;
    }
    const itemKind = kind === "text" ? "message" : "reasoning";
    // Codex drops a message whose phase it does not know.
    const hasPhase = phase === "commentary" || phase === "final_answer";
    this.block = { kind: itemKind, summary: "", hasPhase };
    this.writer.begin(itemKind, hasPhase ? phase : undefined);
  }

  private endBlock({ state, finalText }: EventOf<"block-end">): void {
    const { block } = this;
    this.block = undefined;
    if (block?.kind === "reasoning") this.endedReasoning = { state };
    else if (block?.kind === "summary") {
      this.writeItem("cmp", { type: "compaction", encrypted_content: sealSummary(finalText ?? block.summary) });
    } else if (block) {
      this.writer.settle(finalText);
      if (block.hasPhase) this.writer.close();
      else this.afterMessage = [];
    }
  }

  private writeCall(call: ModelCall, verdict: Verdict): void {
    const given = splitCallId(call.id);
    const id = given.id && !this.callIds.has(given.id) ? given.id : `call_${this.options.newId()}`;
    this.callIds.add(id);
    const signedId = given.signature ? call.id : undefined;
    if (call.state || signedId) this.writeEnvelope("call", call.state, signedId);
    const { prefix, fields } =
      verdict.type === "run"
        ? callItem(verdict.tool, verdict.text)
        : { prefix: "fc", fields: rejectedCallItem(call, verdict.error) };
    this.writeItem(prefix, { ...fields, call_id: id, status: "completed" });
  }

  /** A reasoning item that shows nothing and only carries state. */
  private writeEnvelope(signs: Envelope["signs"], state?: JsonObject, signedId?: string): void {
    this.writeItem("rs", { type: "reasoning", summary: [], ...this.seal(signs, state, signedId) });
  }

  private writeItem(idPrefix: string, fields: JsonObject): void {
    this.beforeItem();
    this.writer.item(idPrefix, fields);
  }

  private beforeItem(): void {
    if (this.endedReasoning) this.writer.close(this.seal("reasoning", this.endedReasoning.state));
    this.endedReasoning = undefined;
    if (!this.needsContinueMark) return;
    this.needsContinueMark = false;
    this.writeEnvelope("continue");
  }

  private seal(signs: Envelope["signs"], state?: JsonObject, signedId?: string): JsonObject {
    this.replyId ??= this.options.newId().slice(-8);
    return { encrypted_content: sealState(this.profile, { signs, state, reply: this.replyId, signedId }) };
  }
}

/** A signature may follow the answer, in a block of reasoning with no text. */
function showsNothing(event: Content): boolean {
  if (event.type === "block-start") return event.kind === "reasoning";
  return event.type === "block-end" || event.type === "text-state";
}
