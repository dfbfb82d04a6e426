import type { Notice } from "@dragoman/core";
import { ERRORS, Failure, slugOf } from "@dragoman/core/model";
import type { Provider } from "../provider";
import { siblingAdvice } from "../siblings";
import { checkContext } from "./check-context";
import { nameAtLogin } from "./login-target";
import type { Resolver } from "./resolver";
import { slugsIn, type Target } from "./target";

/** These models, then their providers' fallbacks, then those of the fallbacks. Each comes once, so a circle ends. */
export function withFallbacks(registry: Resolver, targets: readonly Target[]): Target[] {
  const all = [...targets];
  for (const { provider } of all) {
    const found = fallbackOf(registry, provider);
    for (const target of found instanceof Failure ? [] : found) {
      const isNew = !all.some(({ profile }) => slugOf(profile) === slugOf(target.profile));
      if (isNew) all.push({ ...target, standsInAs: "fallback" });
    }
  }
  return all;
}

/** These names and all that they may fall back to, whether or not those providers have been found yet. */
export function namesWithFallbacks(registry: Resolver, names: readonly string[]): string[] {
  const all = new Set(names);
  for (const name of all) {
    for (const slug of slugsIn([nameAtLogin(registry, name)], registry.config)) {
      const { fallback } = registry.providers.get(slug.toLowerCase().split("/")[0] ?? "") ?? {};
      if (fallback) all.add(fallback);
    }
  }
  return [...all];
}

/** A fallback that cannot be used stops nothing, so the user has to be told before it is needed. */
export function brokenFallbacks(registry: Resolver, providers: readonly Provider[]): Notice[] {
  return [...new Set(providers)].flatMap((provider) => {
    const found = fallbackOf(registry, provider);
    if (!(found instanceof Failure)) return [];
    const detail = found.message.replace(` [${found.code}]`, "");
    return { headline: `The fallback of ${provider.id}, ${provider.fallback}, cannot be used.`, detail };
  });
}

/** What else the user should know when this model has failed. */
export function adviceOn(failure: Failure, target: Target, registry: Resolver): string {
  const broken = ERRORS[failure.code].fallsBack ? brokenFallbacks(registry, [target.provider]) : [];
  const lines = [
    siblingAdvice(failure, target.provider),
    ...broken.flatMap(({ headline, detail }) => [headline, detail]),
  ];
  return lines.filter(Boolean).join(" ");
}

function fallbackOf(registry: Resolver, { fallback }: Provider): Target[] | Failure {
  try {
    const targets = fallback ? registry.resolve(nameAtLogin(registry, fallback)) : [];
    checkContext(targets);
    return targets;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}
