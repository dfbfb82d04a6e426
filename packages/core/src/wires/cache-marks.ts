import type { JsonObject } from "../json/values";
import { callsOf, type Step } from "../model/conversation";
import type { Profile } from "../model/profile";
import type { Usage } from "../model/usage";

/** From each mark, Claude looks this many blocks back for a prompt that it has cached. */
const LOOK_BACK_BLOCKS = 20;

export function sendsCacheMarks({ wire, cache_marks, message_form }: Profile): boolean {
  // Plain strings have no place for a mark.
  if (wire === "anthropic") return cache_marks !== "never" && message_form !== "simple";
  return cache_marks === "always" && (wire === "chat" || wire === "responses");
}

export function cacheMark({ cache_ttl }: Profile): JsonObject {
  return cache_ttl === "1h" ? { type: "ephemeral", ttl: "1h" } : { type: "ephemeral" };
}

/**
 * The indexes of the replies whose requests are likely to be cached, so that the end of each needs a mark: the last
 * reply, and this model's own last one if other models have written much since.
 */
export function cachedReplies(steps: readonly Step[]): number[] {
  const last = steps.findLastIndex(isReply);
  const signed = steps.findLastIndex(isSigned);
  if (signed === last) return [last];
  // Not every reply is signed, so the model's own go on until the next switch.
  const left = steps.findIndex((step, at) => at > signed && isModelSwitch(step));
  const own = left < 0 ? signed : steps.findLastIndex((step, at) => at < left && isReply(step));
  const isOutOfSight = own >= 0 && countBlocks(steps.slice(own, last)) >= LOOK_BACK_BLOCKS;
  return isOutOfSight ? [own, last] : [last];
}

/** A gateway may not say how long its writes last. They then last as long as the request asked. */
export function withCacheLifetime(usage: Usage, profile: Profile): Usage {
  const isUnsaid = profile.cache_ttl === "1h" && usage.hourWriteTokens === undefined && sendsCacheMarks(profile);
  return isUnsaid ? { ...usage, hourWriteTokens: usage.cacheWriteTokens } : usage;
}

function isReply(step: Step): boolean {
  return step.role === "assistant";
}

function isSigned(step: Step): boolean {
  return step.role === "assistant" && step.parts.some((part) => part.type === "reasoning" && part.state);
}

function isModelSwitch(step: Step): boolean {
  return (
    step.role === "developer" &&
    step.content.some((part) => part.type === "text" && part.text.includes("<model_switch>"))
  );
}

function countBlocks(steps: readonly Step[]): number {
  const blocksOf = (step: Step): number =>
    step.role === "assistant" ? step.parts.length + callsOf(step).length : step.content.length;
  return steps.reduce((sum, step) => sum + blocksOf(step), 0);
}
