import { slugOf } from "@dragoman/core/model";
import { isAtFoundLogin, nameAtLogin } from "./login-target";
import type { Registry } from "./registry";

/**
 * Whether going from one model to the other brings in nothing new, beyond the providers, models and routes that the
 * user has `allowed`.
 */
export function staysWith(
  before: string | undefined,
  after: string,
  registry: Registry,
  allowed: readonly string[] = [],
): boolean {
  const known = registry.tryResolve(nameAtLogin(registry, before ?? "")).map(({ provider }) => provider.id);
  const providers = [...known, ...allowed.filter((name) => !registry.isOurName(name)).map((id) => id.toLowerCase())];
  const models = allowed.flatMap((name) => registry.tryResolve(name)).map(({ profile }) => slugOf(profile));
  return registry
    .tryResolve(after)
    .every(({ provider, profile }) => providers.includes(provider.id) || models.includes(slugOf(profile)));
}

/** The model for a request of no known thread, if there is one provider. A login that was only found gets none. */
export function onlyChoice(registry: Registry): string | undefined {
  const model = registry.hasSeveralProviders ? undefined : registry.defaultModel;
  return isAtFoundLogin(model, registry) ? undefined : model;
}
