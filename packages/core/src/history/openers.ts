// What begins a turn: the user, or Codex itself on behalf of a goal or an agent.
import { asString, type JsonObject } from "../json/values";
import { joinTexts } from "../wires/responses/items";
import { isNotice } from "./notices";
import { isCall, isOutput } from "./pair-calls";

const GOAL = /^<(?:codex_internal_context source="goal"|goal_context)/;
/** Codex sends these in the user's role. */
const CODEXS_OWN = /^<(?:codex_internal_context|goal_context|environment_context|subagent_notification|hook_prompt)\b/;

export function continuesGoal(item: JsonObject): boolean {
  return item.role === "user" && GOAL.test(textOf(item));
}

/** Whether the item at this place shows that the user has acted: by a message, or by setting or resuming a goal. */
export function isUsersAct(input: readonly JsonObject[], at: number): boolean {
  const item = input[at];
  if (item?.role !== "user") return false;
  if (!continuesGoal(item)) return !CODEXS_OWN.test(textOf(item));
  // A goal goes on by itself only after an answer. A turn that failed leaves none.
  for (let earlier = at - 1; earlier >= 0; earlier--) {
    const before = input[earlier] ?? {};
    if (isOutput(before) || continuesGoal(before)) return true;
    if (isAnswer(before) || (before.role === "user" && !CODEXS_OWN.test(textOf(before)))) return false;
  }
  return false;
}

/** Whether the user has acted since the model's last reply. */
export function followsUser(input: readonly JsonObject[]): boolean {
  const start = input.findLastIndex((item) => isCall(item) || isAnswer(item)) + 1;
  // After a compaction, all of the user's earlier messages stand before a goal's.
  const goal = input.findLastIndex(continuesGoal);
  const first = Math.max(start, goal);
  return input.slice(first).some((_, at) => isUsersAct(input, first + at));
}

function isAnswer(item: JsonObject): boolean {
  return item.role === "assistant" && !isNotice(item);
}

function textOf({ content }: JsonObject): string {
  return asString(content) || joinTexts(content);
}
