import { joinTexts, typeOf } from "../codex/items";
import type { CodexRequest } from "../codex/read-request";
import { asString, type JsonObject } from "../json/values";
import type { Profile } from "../providers/profile";
import type { ToolTable } from "../tools/table";
import { FaultError } from "../turn/failure";
import { type AssistantPart, type Content, type Step, textContent, textOf, type UserStep } from "../turn/prompt";
import { openState, openSummary } from "./envelope";
import { createCallIds, isCall, isOutput, pairCalls } from "./pair-calls";
import { readCall, readOutput, strayOutputLabel } from "./read-call";
import { type ContentRules, readAgentMessage, readContent } from "./read-content";

export interface HistoryRules extends ContentRules {
  profile: Profile;
  table: ToolTable;
  legalCallId: RegExp;
  /** Whether to replay this envelope's state. The provider may have refused it before. */
  replays(envelope: string): boolean;
}

/** Hosts refuse a history that ends with the assistant's text, or treat it as the start of the answer. */
export const PROD = "Continue.";

/** Items that tell the model nothing, or that are read elsewhere. */
const SILENT = new Set(["additional_tools", "configuration_update", "compaction_trigger", "web_search_call"]);

/** Codex's items as steps. Each item is read by what came before it, so a longer history only adds steps. */
export function readHistory(request: CodexRequest, rules: HistoryRules): { system: string; steps: Step[] } {
  const history = new History(request.input, rules);
  for (const item of request.input) history.add(item);
  const system = [asString(request.body.instructions), ...history.system].filter(Boolean).join("\n\n");
  // Reasoning that led to nothing is refused by several hosts.
  const steps = history.steps.filter(
    (step) => step.role !== "assistant" || step.parts.some((part) => part.type !== "reasoning"),
  );
  if (steps[0]?.role === "assistant") steps.unshift({ role: "user", content: textContent("(Earlier work follows.)") });
  return { system, steps };
}

class History {
  readonly system: string[] = [];
  readonly steps: Step[] = [];
  /** The parts of the reply being read. Text, reasoning and calls stay one step, as the model wrote them. */
  private reply: AssistantPart[] | undefined;
  private replyId = "";
  private nextCallState: JsonObject | undefined;
  private readonly partners: Map<JsonObject, JsonObject>;
  private readonly callId: (id: unknown) => string;

  constructor(
    input: readonly JsonObject[],
    private readonly rules: HistoryRules,
  ) {
    this.partners = pairCalls(input);
    this.callId = createCallIds(rules.legalCallId);
  }

  add(item: JsonObject): void {
    const { rules } = this;
    const type = typeOf(item);
    if (type === "message") this.addMessage(item);
    else if (isCall(item)) this.addCall(item);
    else if (isOutput(item)) this.addOutput(item);
    else if (type === "reasoning") this.addReasoning(item);
    else if (type === "agent_message") this.addUser("user", readAgentMessage(item, rules));
    else if (/compaction(_summary)?$/.test(type)) this.addSummary(item);
    else if (!SILENT.has(type)) rules.note({ kind: "dropped", message: `Left out an item of type ${type}.` });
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

  private addCall(item: JsonObject): void {
    const call = readCall(item, this.partners.get(item), this.rules.table, this.rules);
    this.addPart({ type: "call", id: this.callId(item.call_id), state: this.nextCallState, ...call });
    this.nextCallState = undefined;
  }

  private addOutput(item: JsonObject): void {
    this.reply = undefined;
    if (this.partners.has(item)) return;
    this.rules.note({ kind: "history", message: "Sent an output that answers no call as user text." });
    this.addUser("user", [...textContent(strayOutputLabel(item)), ...readOutput(item, this.rules.table, this.rules)]);
  }

  private addReasoning(item: JsonObject): void {
    const { profile, note, replays } = this.rules;
    const envelope = openState(item.encrypted_content);
    if (!envelope) {
      // Raw text with no state came straight from some gateway, and is nobody's secret.
      const text = item.encrypted_content ? "" : joinTexts(item.content);
      if (text) this.addPart({ type: "reasoning", text, state: undefined });
      else note({ kind: "dropped", message: "Left out reasoning that this model did not issue." });
      return;
    }
    const { issuer, signs } = envelope;
    if (signs === "prod") {
      if (this.reply?.some((part) => part.type === "text")) this.addUser("user", textContent(PROD));
      return;
    }
    // Reasoning that another reply follows is from an attempt that broke off.
    while (envelope.reply !== this.replyId && this.reply?.at(-1)?.type === "reasoning") this.reply.pop();
    this.replyId = envelope.reply;
    if (issuer.provider !== profile.provider) {
      note({ kind: "dropped", message: "Left out another provider's reasoning." });
      return;
    }
    // One gateway serves many vendors, so opaque state goes back only to the very model that issued it.
    const isOwn = issuer.model === profile.model && issuer.wire === profile.wire;
    const state = isOwn && envelope.state && replays(asString(item.encrypted_content)) ? envelope.state : undefined;
    const text = joinTexts(item.summary);
    if (signs === "call") this.nextCallState = state;
    else if (text || state) this.addPart({ type: "reasoning", text, state });
  }

  private addSummary(item: JsonObject): void {
    const summary = openSummary(item.encrypted_content);
    if (summary) this.addUser("user", textContent(summary));
    else if (item.encrypted_content) throw new FaultError("foreign_ciphertext", "the summary of this thread");
  }

  private addUser(role: UserStep["role"], content: Content[]): void {
    if (!content.some((part) => part.type === "image" || /\S/.test(part.text))) return;
    this.reply = undefined;
    this.nextCallState = undefined;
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
