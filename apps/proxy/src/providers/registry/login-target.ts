import { isFoundLogin } from "../found-login";
import type { Provider } from "../provider";
import type { Offer } from "./picker";
import type { Resolver } from "./resolver";
import type { Target } from "./target";

/** How Codex's own models are named. The `gpt-oss` models are served by others. */
const CODEX_MODEL = /^(?:gpt-(?!oss)|codex-|o\d)/;

function loginProvider({ providers }: Resolver): Provider | undefined {
  return [...providers.values()].find(({ usesLogin }) => usesLogin);
}

/**
 * A model that Codex names by itself, at a provider that the config gives the ChatGPT login. A login that was only
 * found does no work for other providers' threads.
 */
export function loginTarget(registry: Resolver, model: string): Target | undefined {
  const provider = loginProvider(registry);
  if (!provider || isFoundLogin(provider) || model.includes("/")) return undefined;
  return registry.tryResolve(`${provider.id}/${model}`)[0];
}

/**
 * The full name of a bare one such as `gpt-5.5`, if there is a login to serve it. Any other name stays as it is. Only
 * a name that the user chose may be read this way.
 */
export function nameAtLogin(registry: Resolver, name: string): string {
  const provider = !registry.isOurName(name) && CODEX_MODEL.test(name) ? loginProvider(registry) : undefined;
  return provider ? `${provider.id}/${name}` : name;
}

/** Whether a name can lead to a login that was only found. */
export function isAtFoundLogin(name: string | undefined, registry: Resolver): boolean {
  return registry.tryResolve(name ?? "").some(({ provider }) => isFoundLogin(provider));
}

/** Whether it does so by itself. A route that has the login is the user's own work. */
export function namesFoundLogin(name: string, registry: Resolver): boolean {
  return !Object.hasOwn(registry.config.routes ?? {}, name) && isAtFoundLogin(name, registry);
}

/** The default model if a login is all that there is. It never stands in for a provider that lacks its key or is slow. */
export function defaultAtLogin(registry: Offer): string | undefined {
  const [provider, ...others] = registry.providers.values();
  const isAwaited = registry.candidates.some((each) => registry.lists.get(each)?.obstacle);
  if (!provider || !isFoundLogin(provider) || others.length > 0 || isAwaited) return undefined;
  const { id, usualModel } = provider;
  const { codexModels, picks } = registry;
  // Without an entry, Codex would not know the model.
  const isKnown = codexModels.length === 0 || codexModels.some(({ slug }) => slug === usualModel);
  return isKnown && CODEX_MODEL.test(usualModel)
    ? `${id}/${usualModel}`
    : picks.find(({ isHidden }) => !isHidden)?.slug;
}
