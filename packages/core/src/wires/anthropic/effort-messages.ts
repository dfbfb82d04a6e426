import type { JsonObject } from "../../json/values";
import type { Step } from "../../model/conversation";
import type { Effort } from "../../model/profile";
import type { EncodedHistory, Message } from "./encode-messages";

export const EFFORT_BETA = "mid-conversation-output-config-2026-07-01";

export interface EffortChanges {
  /** The request's own effort. Another value would void the cache of every message. */
  opening: Effort;
  /** By the index of the user's message from which each holds. */
  changes: Map<number, Effort>;
}

/**
 * Where the thread's effort changed, by the effort that was saved with each reply's thinking. A change goes with the
 * first message of the user's since the last such reply, so it stays in its place as the thread grows.
 */
export function findEffortChanges(
  steps: readonly Step[],
  { messages, places }: EncodedHistory,
  wanted: Effort,
  offered: readonly Effort[],
): EffortChanges {
  const known = steps.flatMap((step, at) => {
    const effort = savedEffort(step, offered);
    return effort ? [{ effort, place: places[at] ?? 0 }] : [];
  });
  const opening = known[0]?.effort ?? wanted;
  const changes = new Map<number, Effort>();
  let inForce = opening;
  let from = 0;
  for (const { effort, place } of [...known, { effort: wanted, place: messages.length }]) {
    const offset = effort === inForce ? -1 : messages.slice(from, place).findIndex(hasNewInput);
    if (offset >= 0) {
      changes.set(from + offset, effort);
      inForce = effort;
    }
    from = place;
  }
  return { opening, changes };
}

export function withEffortMessages(messages: readonly object[], changes: EffortChanges["changes"]): object[] {
  return messages.flatMap((message, at) => {
    const effort = changes.get(at);
    return effort ? [message, { role: "system", content: [], output_config: encodeEffort(effort) }] : [message];
  });
}

export function encodeEffort(effort: Effort): JsonObject {
  return { effort: effort === "minimal" ? "low" : effort };
}

function savedEffort(step: Step, offered: readonly Effort[]): Effort | undefined {
  if (step.role !== "assistant") return undefined;
  const thinking = step.parts.find((part) => part.type === "reasoning");
  return offered.find((effort) => effort !== "none" && effort === thinking?.state?.effort);
}

/** After results alone, a new effort would wait for the user's next message. */
function hasNewInput({ role, content }: Message): boolean {
  return role === "user" && content.some(({ type }) => type !== "tool_result");
}
