import type { Sink } from "@dragoman/sse";
import type { CallGuard, Verdict } from "../guards/call-guard";
import { type Envelope, sealState, sealSummary } from "../history/envelope";
import { rejectedCallItem } from "../history/rejected-call";
import type { JsonObject } from "../json/values";
import type { Profile } from "../providers/profile";
import { CHARACTERS_PER_TOKEN } from "../turn/estimate-tokens";
import { type FinishReason, type ModelCall, NO_USAGE, type ReplyEvent, type Usage } from "../turn/events";
import { type Fault, oneLine } from "../turn/failure";
import type { TakeNote } from "../turn/notes";
import { callItem } from "./call-item";
import type { ResponseWriter } from "./response-writer";

export type Outcome = { usage: Usage; isCut: boolean } | { fault: Fault };

export interface Delivery {
  writer: ResponseWriter;
  profile: Profile;
  /** Absent when nothing is callable. */
  guard: CallGuard | undefined;
  /** Wholly rejected steps since the last user or agent message. */
  rejectedSteps: number;
  wantsCompactionItem: boolean;
  estimatedTokens: number;
  /** The request ended with a "Continue." that Codex does not have. */
  wasProdded: boolean;
  newId(): string;
  note: TakeNote;
}

const MOST_REJECTED_STEPS = 3;

/** The last stage. Text goes out at once; calls wait for the stop reason, because Codex runs each as it arrives. */
export class ReplyDelivery implements Sink<ReplyEvent> {
  outcome: Outcome | undefined;
  /** Calls, and the reasoning between them, in order. */
  private readonly held: ReplyEvent[] = [];
  /** Blank text waits for words, so that it never makes a message of its own. */
  private blank = "";
  /** The open reasoning has its state. It stays open so that a failed attempt can still take it back. */
  private isSealed = false;
  private hasText = false;
  private characters = 0;

  private owesProdMark: boolean;
  private replyId: string | undefined;

  constructor(private readonly delivery: Delivery) {
    this.owesProdMark = delivery.wasProdded;
  }

  push(event: ReplyEvent): void {
    if (this.outcome) return;
    if (this.owesProdMark && event.type !== "fault") {
      this.owesProdMark = false;
      this.writeCarrier("prod");
    }
    if (event.type === "fault") this.outcome = { fault: event.fault };
    else if (event.type === "finish") this.outcome = this.finish(event.reason, event.usage);
    else if (event.type === "call" || (this.held.length > 0 && belongsAfterCalls(event))) this.held.push(event);
    else this.write(event);
  }

  end(): void {
    this.outcome ??= { fault: { code: "stream_cut", detail: "" } };
  }

  private write(event: ReplyEvent): void {
    const { writer } = this.delivery;
    if (event.type === "text") this.writeText(event.text, event.phase);
    else if (event.type === "reasoning" || event.type === "state") {
      const isItsOwn = event.type === "state" && event.signs === "text";
      if (writer.openKind !== "reasoning" || this.isSealed || isItsOwn) {
        writer.begin("reasoning", this.seal("reasoning"));
      }
      this.isSealed = event.type === "state";
      if (event.type === "state") writer.amend(this.seal(event.signs, event.state));
      else writer.append(event.text);
    } else if (event.type === "web-search") {
      writer.item("ws", {
        type: "web_search_call",
        status: "completed",
        action: { type: "search", query: event.query },
      });
    } else if (writer.openKind === "message") {
      if (event.type === "text-restart") writer.restart();
      else writer.close();
    }
  }

  private writeText(text: string, phase: string | undefined): void {
    const { writer, wantsCompactionItem } = this.delivery;
    this.characters += text.length;
    if (writer.openKind === "message") writer.append(text);
    else if (!/\S/.test(text)) this.blank += text;
    else {
      this.hasText = true;
      if (wantsCompactionItem) writer.item("cmp", { type: "compaction", encrypted_content: sealSummary(text) });
      else {
        // Codex drops a message whose phase it does not know.
        writer.begin("message", phase === "commentary" || phase === "final_answer" ? { phase } : {});
        writer.append(this.blank + text);
      }
      this.blank = "";
    }
  }

  private finish(reason: FinishReason, reported: Usage | undefined): Outcome {
    const { writer, guard, profile } = this.delivery;
    const held = withoutRepeats(this.held);
    const calls = held.flatMap((event) => (event.type === "call" ? [event.call] : []));
    const usage = reported?.inputTokens ? reported : this.estimateUsage(reported);
    if (calls.length === 0) {
      // Some hosts report an overflow only by stopping at once.
      const isFull = reason === "length" && usage.inputTokens >= 0.95 * profile.context_window;
      if (!this.hasText && isFull) return { fault: { code: "context_overflow", detail: "no room for an answer" } };
      if (!this.hasText) return { fault: { code: reason === "stop" ? "empty_reply" : "out_of_output", detail: "" } };
      writer.complete(reason, usage);
      return { usage, isCut: reason === "length" };
    }
    if (!guard) return { fault: { code: "malformed_call", detail: "it called a tool, and this request allows none" } };
    const verdicts = calls.map((call) => guard.judge(reason === "length" ? { ...call, isCut: true } : call));
    if (this.delivery.rejectedSteps >= MOST_REJECTED_STEPS && verdicts.every(({ type }) => type === "reject")) {
      const detail = [...new Set(calls.map((call) => oneLine(call.name, 80)))].join(", ");
      return { fault: { code: "undeclared_tool_call", detail } };
    }
    const ids = new Set<string>();
    let written = 0;
    for (const event of held) {
      const verdict = event.type === "call" && verdicts[written++];
      if (verdict) this.writeCall(event.call, verdict, ids);
      else this.write(event);
    }
    writer.complete("stop", usage);
    return { usage, isCut: false };
  }

  private writeCall(call: ModelCall, verdict: Verdict, ids: Set<string>): void {
    const { writer, note, newId } = this.delivery;
    const id = call.id && !ids.has(call.id) ? call.id : `call_${newId()}`;
    ids.add(id);
    const common = { call_id: id, status: "completed" };
    const before = `${call.namespace ? `${call.namespace}.` : ""}${call.name} ${call.arguments}`;
    if (call.state) this.writeCarrier("call", call.state);
    if (verdict.type === "reject") {
      note({
        kind: "rejection",
        message: `Rejected a call to ${oneLine(call.name, 80)}.`,
        before,
        after: verdict.error,
      });
      writer.item("fc", { ...rejectedCallItem(call, verdict.error), ...common });
      return;
    }
    const { tool, text, repairs } = verdict;
    if (repairs.length > 0) {
      const message = oneLine(`Repaired a call: ${[...new Set(repairs)].join(", ")}.`, 300);
      note({ kind: "repair", message, before, after: `${tool.upstreamName} ${text}` });
    }
    const { prefix, fields } = callItem(tool, text);
    writer.item(prefix, { ...fields, ...common });
  }

  private seal(signs: Envelope["signs"], state?: JsonObject): JsonObject {
    this.replyId ??= this.delivery.newId().slice(-8);
    return { encrypted_content: sealState(this.delivery.profile, { signs, state, reply: this.replyId }) };
  }

  private writeCarrier(signs: Envelope["signs"], state?: JsonObject): void {
    this.delivery.writer.item("rs", { type: "reasoning", summary: [], ...this.seal(signs, state) });
  }

  /** With no count at all, Codex would never compact. */
  private estimateUsage(reported: Usage | undefined): Usage {
    this.delivery.note({ kind: "downgrade", message: "The provider counted no input tokens, so they are estimated." });
    const outputTokens = reported?.outputTokens || Math.ceil(this.characters / CHARACTERS_PER_TOKEN);
    return { ...NO_USAGE, ...reported, inputTokens: this.delivery.estimatedTokens, outputTokens };
  }
}

/** A call that comes twice under one id is one call. */
function withoutRepeats(events: readonly ReplyEvent[]): ReplyEvent[] {
  const seen = new Map<string, ModelCall>();
  return events.filter((event) => {
    if (event.type !== "call" || !event.call.id) return true;
    const { id, name, arguments: text } = event.call;
    const earlier = seen.get(id);
    seen.set(id, event.call);
    return earlier?.name !== name || earlier.arguments !== text;
  });
}

/** Signed reasoning must be replayed in its place among the calls. */
function belongsAfterCalls(event: ReplyEvent): boolean {
  return event.type === "reasoning" || (event.type === "state" && event.signs === "reasoning");
}
