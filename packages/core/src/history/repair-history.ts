import { asObject, asString, type JsonObject } from "../json/values";
import type { Content } from "../model/conversation";
import type { TakeNote } from "../model/notes";
import { readCarriedCall, readStoredCall, withoutCarriedCall } from "../tools/stored-call";
import type { ToolTable } from "../tools/table";
import { messageItem } from "../wires/responses/items";
import { restoreMarks } from "./broken-marks";
import { openSummary } from "./envelope";
import { holdsDescriptions } from "./image-descriptions";
import { legalArguments } from "./legal-arguments";
import { isNotice } from "./notices";
import { createCallIds, isCall, isOutput, pairCalls } from "./pair-calls";
import { readOutput } from "./read-output";
import { type Rejection, readRejection } from "./rejected-call";
import { plainOutput } from "./stored-results";

export interface RepairRules {
  table: ToolTable;
  legalCallId: RegExp;
  /** The host knows Codex's dialect, in which two kinds of output need no call of their own. */
  keepsDialect: boolean;
  note: TakeNote;
}

export interface RepairedCall {
  output: JsonObject;
  ending: "answered" | "interrupted" | "rejected";
  /** The call is the model's own, out of one that stood in for it. It has its upstream name already. */
  isUnfolded: boolean;
}

export interface RepairedHistory {
  items: JsonObject[];
  /** For each call among the items. */
  calls: Map<JsonObject, RepairedCall>;
}

const INTERRUPTED = "This call was interrupted and has no result. It may or may not have run.";

/**
 * Codex's items as any host accepts them: each call has legal arguments, a legal id of its own and one output, and
 * Dragoman's scripts, rejected calls and summaries are plain items. Both the translators and the passthrough start from this.
 */
export function repairHistory(input: readonly JsonObject[], rules: RepairRules): RepairedHistory {
  const repair = new Repair(pairCalls(input), rules);
  for (const item of input) repair.add(item);
  repair.endReply();
  return { items: repair.items, calls: repair.calls };
}

class Repair {
  readonly items: JsonObject[] = [];
  readonly calls = new Map<JsonObject, RepairedCall>();
  /** What takes the place of each output whose call was seen. */
  private readonly outputs = new Map<JsonObject, JsonObject>();
  /** Outputs that we made up. They wait for the end of the reply, so that its calls stay together. */
  private readonly missingOutputs: JsonObject[] = [];
  private readonly newIds = new Map<unknown, string>();
  private readonly legalId: (id: unknown) => string;

  constructor(
    private readonly partners: Map<JsonObject, JsonObject>,
    private readonly rules: RepairRules,
  ) {
    this.legalId = createCallIds(rules.legalCallId);
  }

  add(item: JsonObject): void {
    // Descriptions have taken their images' places by now, and notices are for the user.
    if (holdsDescriptions(item) || isNotice(item)) return;
    if (isCall(item)) {
      this.addCall(item);
      return;
    }
    const isModels = item.role === "assistant" || item.type === "reasoning" || item.type === "web_search_call";
    if (!isModels) this.endReply();
    const summary = item.type === "reasoning" ? undefined : openSummary(item.encrypted_content);
    if (summary) this.items.push(restoreMarks(messageItem("user", summary)));
    else if (isOutput(item)) this.items.push(this.outputs.get(item) ?? this.repairStrayOutput(item));
    else this.items.push(item.type === "reasoning" ? item : restoreMarks(item));
  }

  endReply(): void {
    for (const output of this.missingOutputs.splice(0)) this.items.push(output);
  }

  private addCall(item: JsonObject): void {
    const id = this.legalId(item.call_id);
    const given = this.partners.get(item);
    const rejection = readRejection(item);
    const stored = readStoredCall(item);
    const original = rejection ?? (stored && { ...stored, namespace: "" });
    const call = original ? this.unfold(original, id) : withLegalArguments({ ...item, call_id: id });
    // Only a search can be answered with tools, so in the dialect it stays the search that Codex ran.
    if (this.rules.keepsDialect && readCarriedCall(call.arguments))
      call.arguments = withoutCarriedCall(asObject(call.arguments));
    const repaired = {
      ...this.endingOf(call, stored && given ? plainOutput(given) : given, rejection),
      isUnfolded: original !== undefined,
    };
    this.newIds.set(item.call_id, id);
    this.items.push(call);
    this.calls.set(call, repaired);
    if (given) this.outputs.set(given, repaired.output);
    else this.missingOutputs.push(repaired.output);
  }

  private endingOf(
    call: JsonObject,
    given: JsonObject | undefined,
    rejection: Rejection | undefined,
  ): Omit<RepairedCall, "isUnfolded"> {
    const { call_id } = call;
    if (rejection)
      return { ending: "rejected", output: { type: "function_call_output", call_id, output: rejection.error } };
    // Any other tool may show a file, which must be seen as it is.
    const answer = given && (asString(call.name).endsWith("_agent") ? restoreMarks(given) : given);
    if (answer) return { ending: "answered", output: { ...answer, call_id } };
    this.rules.note({ kind: "history", topic: "call", message: "Gave a result to an interrupted call." });
    if (call.type === "tool_search_call" && this.rules.keepsDialect) {
      const output = { type: "tool_search_output", call_id, status: "completed", execution: "client", tools: [] };
      return { ending: "interrupted", output };
    }
    const type = call.type === "custom_tool_call" ? "custom_tool_call_output" : "function_call_output";
    return { ending: "interrupted", output: { type, call_id, output: INTERRUPTED } };
  }

  /** The call that the model made, out of the one that stood in for it. */
  private unfold(call: Omit<Rejection, "error">, id: string): JsonObject {
    const { table } = this.rules;
    const isAsShown = !call.namespace && table.knows(call.name);
    const name = isAsShown ? call.name : table.nameOf({ ...call, kind: "function" });
    return { type: "function_call", call_id: id, name, arguments: legalArguments(call.arguments) };
  }

  /** An output whose call is gone, answered already, or never existed. */
  private repairStrayOutput(item: JsonObject): JsonObject {
    const { table, keepsDialect, note } = this.rules;
    // A host app's output has a name and no call, and a script sends later notifications under its call's id.
    if (keepsDialect && !item.call_id && item.name) return item;
    const scriptId = item.type === "custom_tool_call_output" && this.newIds.get(item.call_id);
    if (keepsDialect && scriptId) return { ...item, call_id: scriptId };
    note({ kind: "history", topic: "tool output", message: "Sent an output that answers no call as user text." });
    const name = [asString(item.namespace), asString(item.name)].filter(Boolean).join(".");
    const label: Content = { type: "text", text: `[Output from ${name || "an earlier tool call"}]` };
    const content = [label, ...readOutput(item, table, { note, refuseImage: () => undefined })];
    return { type: "message", role: "user", content: content.map(toInputPart) };
  }
}

function withLegalArguments(call: JsonObject): JsonObject {
  const legal = typeof call.arguments === "string" ? legalArguments(call.arguments) : call.arguments;
  return legal === call.arguments ? call : { ...call, arguments: legal };
}

function toInputPart(part: Content): JsonObject {
  if (part.type === "text") return { type: "input_text", text: part.text };
  return { type: "input_image", image_url: part.url, detail: part.detail };
}
