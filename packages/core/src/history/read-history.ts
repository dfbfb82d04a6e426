import { asString, type JsonObject } from "../json/values";
import {
  type AssistantPart,
  type Content,
  callsOf,
  type Step,
  textContent,
  textOf,
  type UserStep,
} from "../model/conversation";
import { Failure } from "../model/failure";
import type { Profile } from "../model/profile";
import type { ToolTable } from "../tools/table";
import { joinTexts, typeOf } from "../wires/responses/items";
import { type Envelope, openState } from "./envelope";
import { describeSearches } from "./hosted-searches";
import { markLoops } from "./mark-loops";
import { isOutput } from "./pair-calls";
import { readCall } from "./read-call";
import { type ContentRules, readAgentMessage, readContent } from "./read-content";
import { type RepairedCall, repairHistory } from "./repair-history";
import { splitCallId } from "./signed-call-id";

export interface HistoryRules extends ContentRules {
  profile: Profile;
  table: ToolTable;
  legalCallId: RegExp;
  /** Whether to replay this envelope's state. The provider may have refused it before. */
  replays(envelope: string): boolean;
  /** Whether this state gives the model its own hosted search back, so that no word of ours is needed. */
  replaysSearch(state: JsonObject): boolean;
}

export interface ReadHistory {
  system: string;
  steps: Step[];
  /** The model spoke last, and made no call. */
  awaitsUser: boolean;
}

/** Hosts refuse a history that ends with the assistant's text, or treat it as the start of the answer. */
export const CONTINUE = "Continue.";

/** Items that tell the model nothing, or that are read elsewhere. */
const SILENT = new Set(["additional_tools", "configuration_update", "compaction_trigger"]);

/** Codex's items as steps. Each item is read by what came before it, so a longer history only adds steps. */
export function readHistory(input: readonly JsonObject[], rules: HistoryRules): ReadHistory {
  const { items, calls } = repairHistory(input, { ...rules, keepsDialect: false });
  const history = new History(rules);
  for (const item of items) {
    const call = calls.get(item);
    if (call) history.addCall(item, call);
    else history.add(item);
  }
  const endsInSearch = history.endReply();
  const system = history.system.filter(Boolean).join("\n\n");
  // Reasoning that led to nothing is refused by several hosts.
  const steps = history.steps.filter(
    (step) => step.role !== "assistant" || step.parts.some((part) => part.type !== "reasoning"),
  );
  if (steps[0]?.role === "assistant") steps.unshift({ role: "user", content: textContent("(Earlier work follows.)") });
  markLoops(steps, (step) => step.role === "user" && textOf(step.content) !== CONTINUE, rules.note);
  const last = steps.at(-1);
  return { system, steps, awaitsUser: endsInSearch || (last?.role === "assistant" && callsOf(last).length === 0) };
}

class History {
  readonly system: string[] = [];
  readonly steps: Step[] = [];
  /** The parts of the reply being read. Text, reasoning and calls stay one step, as the model wrote them. */
  private reply: AssistantPart[] | undefined;
  private replyId = "";
  /** The hosted searches of that reply. */
  private readonly searches: JsonObject[] = [];
  /** What this model needs back with the call that comes next. */
  private nextCall: Envelope | undefined;
  private readonly signedIds = new Set<string>();

  constructor(private readonly rules: HistoryRules) {}

  add(item: JsonObject): void {
    const { rules } = this;
    const type = typeOf(item);
    if (type === "message") this.addMessage(item);
    // An output is read with its call, and here it only ends the reply.
    else if (isOutput(item)) this.endReply();
    else if (type === "web_search_call") this.searches.push(item);
    else if (type === "reasoning") this.addReasoning(item);
    else if (type === "agent_message") this.addUser("user", readAgentMessage(item, rules));
    else if (/compaction(_summary)?$/.test(type)) refuseForeignSummary(item);
    else if (!SILENT.has(type))
      rules.note({ kind: "dropped", topic: "item", message: `Left out an item of type ${type}.` });
  }

  addCall(item: JsonObject, repaired: RepairedCall): void {
    const {
      id,
      name,
      arguments: given,
      result,
      isError,
      found,
    } = readCall(item, repaired, this.rules.table, this.rules);
    const state = this.nextCall?.state;
    // A spread here would be among the dearest steps in reading a long thread.
    this.addPart({ type: "call", id: this.withSignature(id), name, arguments: given, result, isError, found, state });
    this.nextCall = undefined;
  }

  /**
   * Word of the reply's hosted searches follows it, so that it stays as it was signed. The word joins the last result if
   * there is one, since a user's message would end the model's line of thought. True if it became a step of its own.
   */
  endReply(): boolean {
    const parts = this.reply ?? [];
    this.reply = undefined;
    if (this.searches.length === 0) return false;
    const searches = this.searches.splice(0);
    if (parts.some((part) => part.type === "reasoning" && part.state && this.rules.replaysSearch(part.state)))
      return false;
    this.rules.note({ kind: "history", topic: "item", message: "Told the model of its earlier web search." });
    const content = textContent(describeSearches(searches));
    const call = parts.findLast((part) => part.type === "call");
    if (call) call.result = [...call.result, ...content];
    else this.steps.push({ role: "user", content });
    return !call;
  }

  /** The wire's rule for ids does not hold for a signed one, which only its issuer gets. */
  private withSignature(legalId: string): string {
    const signedId = this.nextCall?.signedId;
    if (!signedId) return legalId;
    if (this.signedIds.has(signedId)) return legalId + splitCallId(signedId).signature;
    this.signedIds.add(signedId);
    return signedId;
  }

  private addMessage(item: JsonObject): void {
    const content = readContent(item.content, this.rules);
    if (item.role === "assistant") {
      const text = textOf(content, "");
      if (/\S/.test(text)) this.addPart({ type: "text", text, phase: asString(item.phase) || undefined });
    } else if (item.role !== "developer" && item.role !== "system") this.addUser("user", content);
    else if (content.some((part) => part.type === "image")) this.addUser("user", content);
    // A later notice stays in its place: moving it into the system prompt would lose the whole cache.
    else if (this.steps.length > 0) this.addUser("developer", content);
    else this.system.push(textOf(content, "\n\n"));
  }

  private addReasoning(item: JsonObject): void {
    const { profile, note, replays } = this.rules;
    const envelope = openState(item.encrypted_content);
    if (!envelope) {
      // Raw text with no state came straight from some gateway, and is nobody's secret.
      const text = item.encrypted_content ? "" : joinTexts(item.content);
      if (text) this.addPart({ type: "reasoning", text, state: undefined });
      else note({ kind: "dropped", topic: "reasoning", message: "Left out reasoning that this model did not issue." });
      return;
    }
    const { issuer, signs } = envelope;
    if (signs === "continue") {
      const hasSpoken = this.searches.length > 0 || this.reply?.some((part) => part.type === "text");
      if (hasSpoken) this.addUser("user", textContent(CONTINUE));
      return;
    }
    // Reasoning that another reply follows is from an attempt that broke off.
    while (envelope.reply !== this.replyId && this.reply?.at(-1)?.type === "reasoning") this.reply.pop();
    this.replyId = envelope.reply;
    if (issuer.provider !== profile.provider) {
      note({ kind: "dropped", topic: "reasoning", message: "Left out another provider's reasoning." });
      return;
    }
    // One gateway serves many vendors, so opaque state goes back only to the very model that issued it.
    const isOwn = issuer.model === profile.model && issuer.wire === profile.wire;
    const hasState = envelope.state !== undefined || envelope.signedId !== undefined;
    const replayed = isOwn && hasState && replays(asString(item.encrypted_content)) ? envelope : undefined;
    const state = replayed?.state;
    const text = joinTexts(item.summary);
    if (signs === "call") this.nextCall = replayed;
    else if (text || state) this.addPart({ type: "reasoning", text, state });
  }

  private addUser(role: UserStep["role"], content: Content[]): void {
    if (!content.some((part) => part.type === "image" || /\S/.test(part.text))) return;
    this.endReply();
    this.nextCall = undefined;
    this.steps.push({ role, content });
  }

  private addPart(part: AssistantPart): void {
    if (!this.reply) {
      this.reply = [];
      this.steps.push({ role: "assistant", parts: this.reply });
    }
    this.reply.push(part);
  }
}

/** Our own summaries are messages by now. */
function refuseForeignSummary(item: JsonObject): void {
  if (item.encrypted_content) throw new Failure("foreign_ciphertext", "the summary of this thread");
}
