import { loginTarget } from "./login-target";
import type { Resolver } from "./resolver";
import type { Target } from "./target";

/** The model that Codex's image tool always names. */
const CODEX_IMAGE_MODEL = "gpt-image-2";

/** The model that makes pictures for a thread on `targets`, or nothing if the image tool would only fail. */
export function picturesFor(registry: Resolver, targets: readonly Target[]): Target | undefined {
  const role = registry.config.roles?.image;
  if (role !== undefined) return registry.tryResolve(role)[0];
  const own = targets.find(({ provider, standsInAs }) => provider.usesLogin && !standsInAs);
  if (own) return registry.tryResolve(`${own.provider.id}/${CODEX_IMAGE_MODEL}`)[0];
  return loginTarget(registry, CODEX_IMAGE_MODEL);
}
