import { messageItem, typeOf } from "../../codex/items";
import { isOpenAiCiphertext, openSummary } from "../../history/envelope";
import { createCallIds, INTERRUPTED, isCall, isOutput, pairCalls } from "../../history/pair-calls";
import { legalArguments, readCall, readOutput, strayOutputLabel } from "../../history/read-call";
import { PROD } from "../../history/read-history";
import { readRejection } from "../../history/rejected-call";
import { asArray, asObjects, asString, type JsonObject, own, without } from "../../json/values";
import type { ToolTable } from "../../tools/table";
import { textOf } from "../../turn/prompt";
import type { NativeSource } from "./encode-request";

/** OpenAI checks an item's id against its type. */
const ID_PREFIXES: Record<string, string> = {
  message: "msg_",
  reasoning: "rs_",
  function_call: "fc_",
  function_call_output: "fco_",
  custom_tool_call: "ctc_",
  custom_tool_call_output: "ctco_",
  tool_search_call: "tsc_",
  tool_search_output: "tso_",
  web_search_call: "ws_",
  agent_message: "amsg_",
  compaction: "cmp_",
};

/** The history without what other providers and Dragoman left in it, and with every call paired. */
export function cleanHistory({ request, adjustments, note }: NativeSource, table: ToolTable): JsonObject[] {
  const partners = pairCalls(request.input);
  const callId = createCallIds(/^[!-~]{1,64}$/);
  const outputs = new Map<JsonObject | undefined, JsonObject>();
  const answered = new Map<unknown, string>();
  const rules = { note, refuseImage: (): string => "its call is gone" };

  const cleanCall = (item: JsonObject): JsonObject[] => {
    const id = callId(item.call_id);
    const output = partners.get(item);
    answered.set(item.call_id, id);
    if (readRejection(item)) {
      const { name, arguments: text, result } = readCall(item, output, table, rules);
      const call = { type: "function_call", call_id: id, name, arguments: text };
      const error = { type: "function_call_output", call_id: id, output: textOf(result) };
      outputs.set(output, error);
      return output ? [call] : [call, error];
    }
    const legal = item.type === "function_call" && { arguments: legalArguments(asString(item.arguments)) };
    if (output) outputs.set(output, { ...output, call_id: id });
    else note({ kind: "history", message: "Gave a result to an interrupted call." });
    return [{ ...item, call_id: id, ...legal }, ...(output ? [] : [interruptedOutput(item, id)])];
  };

  const cleanOutput = (item: JsonObject): JsonObject => {
    const paired = outputs.get(item);
    // Two kinds belong to the dialect: a host app's output with no call, and a script's later notifications.
    if (paired || (!item.call_id && item.name)) return paired ?? item;
    const id = item.type === "custom_tool_call_output" && answered.get(item.call_id);
    if (id) return { ...item, call_id: id };
    note({ kind: "history", message: "Sent an output that answers no call as user text." });
    return messageItem("user", `${strayOutputLabel(item)}\n${textOf(readOutput(item, table, rules))}`);
  };

  const clean = (item: JsonObject): JsonObject[] => {
    if (isCall(item)) return cleanCall(item);
    if (isOutput(item)) return [cleanOutput(item)];
    if (item.type === "agent_message") return [{ ...item, content: asObjects(item.content).map(readablePart) }];
    if (item.type === "reasoning") {
      if (mayBeOpenAis(item) && adjustments.replays(asString(item.encrypted_content))) return [item];
      note({ kind: "dropped", message: "Left out another provider's reasoning." });
      return [];
    }
    const summary = openSummary(item.encrypted_content);
    return [summary ? messageItem("user", summary) : item];
  };

  const input = request.input.flatMap(clean).map((item) => (hasLegalId(item) ? item : without(item, "id")));
  const lastWord = adjustments.nudge || (input.length === 0 && PROD);
  return lastWord ? [...input, messageItem("user", lastWord)] : input;
}

function hasLegalId(item: JsonObject): boolean {
  const id = asString(item.id);
  return item.id === undefined || (/^[\w-]{1,64}$/.test(id) && id.startsWith(own(ID_PREFIXES, typeOf(item)) ?? ""));
}

/** Another provider's blob that passes this test is refused by OpenAI, and then left out on the retry. */
function mayBeOpenAis(item: JsonObject): boolean {
  return /^[\w+/=-]+$/.test(asString(item.encrypted_content)) && asArray(item.content).length === 0 && hasLegalId(item);
}

/** A parent on another provider leaves plain text where OpenAI expects its own ciphertext. */
function readablePart(part: JsonObject): JsonObject {
  const isPlain = part.type === "encrypted_content" && !isOpenAiCiphertext(part.encrypted_content);
  return isPlain ? { type: "input_text", text: part.encrypted_content } : part;
}

function interruptedOutput(call: JsonObject, id: string): JsonObject {
  if (call.type === "tool_search_call") {
    return { type: "tool_search_output", call_id: id, status: "completed", execution: "client", tools: [] };
  }
  const type = call.type === "custom_tool_call" ? "custom_tool_call_output" : "function_call_output";
  return { type, call_id: id, output: INTERRUPTED };
}
