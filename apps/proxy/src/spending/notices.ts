// What the user is told of prices, inside Codex.
import { type CodexRequest, type Notice, slugOf, type Usage } from "@dragoman/core";
import { tierAt } from "@dragoman/core/internal";
import { describePrice, describeRates } from "../providers/registry/pricing";
import type { Registry, Target } from "../providers/registry/registry";

export function tierNotice({ profile, price }: Target, { inputTokens }: Usage): Notice | undefined {
  const tier = price && tierAt(price, inputTokens);
  if (!price || !tier || (tier.input <= price.input && tier.output <= price.output)) return undefined;
  return {
    headline: `A thread has passed ${tier.above.toLocaleString("en-US")} tokens on ${slugOf(profile)}.`,
    detail: `Each request now costs ${describeRates(tier)}, up from ${describeRates(price)}. /compact makes the thread shorter.`,
  };
}

/** An agent's file may name one of OpenAI's small models, and the agent then runs on its thread's model instead. */
export function agentModelNotice(
  { role, model }: CodexRequest,
  [target]: readonly Target[],
  registry: Registry,
): Notice | undefined {
  const isReplaced = role === "subagent" && !registry.isOurName(model) && !registry.config.roles?.subagent;
  if (!isReplaced || !target || target.profile.model === model) return undefined;
  const price = describePrice(target);
  return {
    headline: `An agent could not use its own model, ${model}.`,
    detail: `It runs on ${slugOf(target.profile)}${price ? ` (${price})` : ""}. To choose, name a provider/model in the agent's file, or set roles.subagent.`,
  };
}
