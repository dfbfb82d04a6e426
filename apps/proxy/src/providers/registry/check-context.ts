import { judgeContext, leastContext, own } from "@dragoman/core/internal";
import { Failure, resolveProfile, slugOf } from "@dragoman/core/model";
import type { Target } from "./target";

/** Throws if Codex cannot work with these models. A route's thread must fit each of them. */
export function checkContext(targets: readonly Target[]): void {
  const target = targets.find(({ profile }) => judgeContext(profile) === "too small");
  if (!target) return;
  const { profile } = target;
  const sizes = `${slugOf(profile)} has ${profile.context_window} tokens, and needs at least ${leastContext(profile)}`;
  throw new Failure("context_too_small", `${sizes}. ${contextAdvice(target)}`);
}

/** How the user can give this model more context. */
function contextAdvice({ provider, profile }: Target): string {
  const configured = own(provider.models, profile.model)?.context_window ?? provider.settings.context_window;
  if (configured) return "Raise context_window in Dragoman's config, if the server allows more.";
  const serversWay = provider.preset?.isLocal ? provider.preset.note : undefined;
  return serversWay ?? "If the server is yours, load the model with more context.";
}

/** What to tell the user about a model whose context is, or may be, small. */
export function contextWarning(target: Target): string | undefined {
  const { profile } = target;
  const size = judgeContext(profile);
  if (size !== "ample") {
    const effect = size === "small" ? "so Codex will compact often" : "which is too small for Codex";
    return `${slugOf(profile)} has a context of ${profile.context_window} tokens, ${effect}. ${contextAdvice(target)}`;
  }
  if (!isAssumedUntilLoaded(target)) return undefined;
  return `${slugOf(profile)} is not loaded, so a context of ${profile.context_window} tokens is assumed, and the server may give it less. ${contextAdvice(target)}`;
}

export function isContextGuessed(target: Target): boolean {
  return lacksContextWindow(target) || isAssumedUntilLoaded(target);
}

function isAssumedUntilLoaded({ profile, facts: [listed] }: Target): boolean {
  return Boolean(listed?.isUnloaded) && listed?.settings.context_window === profile.context_window;
}

/** The built-in table is not among the facts, and shows only as a value that is not the default. */
export function lacksContextWindow({ provider, profile, facts, codexEntry }: Target): boolean {
  const stated = [provider.settings, own(provider.models, profile.model), ...facts.map(({ settings }) => settings)];
  if (codexEntry || stated.some((settings) => settings?.context_window)) return false;
  return profile.context_window === resolveProfile("", "").context_window;
}
