import { isOpenAiCiphertext } from "../../history/envelope";
import { CONTINUE } from "../../history/read-history";
import { repairHistory } from "../../history/repair-history";
import { asArray, asObjects, asString, type JsonObject, own, without } from "../../json/values";
import { staleStatesOf } from "../../recovery/form";
import { WIRES } from "../../wires";
import { messageItem, typeOf } from "../../wires/responses/items";
import type { RequestSource } from "../read-conversation";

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

/** The repaired history, without what other providers left in it. */
export function cleanHistory({ request, profile, table, form, note }: RequestSource): JsonObject[] {
  const { legalCallId } = WIRES[profile.wire];
  const { items } = repairHistory(request.input, { table, legalCallId, keepsDialect: true, note });
  const stale = staleStatesOf(form);
  const replays = (item: JsonObject): boolean =>
    profile.signatures && mayBeOpenAis(item) && !stale.has(asString(item.encrypted_content));
  const input: JsonObject[] = [];
  for (const item of items) {
    if (item.type === "reasoning" && !replays(item)) {
      note({ kind: "dropped", topic: "reasoning", message: "Left out another provider's reasoning." });
      continue;
    }
    const readable =
      item.type === "agent_message" ? { ...item, content: asObjects(item.content).map(readablePart) } : item;
    input.push(hasLegalId(readable) ? readable : without(readable, "id"));
  }
  if (form.nudge) input.push(messageItem("user", form.nudge));
  return input.length > 0 ? input : [messageItem("user", CONTINUE)];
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
