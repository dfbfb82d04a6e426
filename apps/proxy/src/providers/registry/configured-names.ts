import { own } from "@dragoman/core/internal";
import { nearestName } from "../../home/nearest-name";
import { knownModels } from "../models/known-models";
import type { Resolver } from "./resolver";

export interface ConfiguredName {
  name: string;
  /** The setting or the file that holds it. */
  place: string;
}

/** Every model and route that Dragoman's config names. */
export function configuredNames({ config, providers }: Resolver): ConfiguredName[] {
  const { default_model, favourites = [], routes = {}, roles = {}, subagents_may_use = [] } = config;
  const at = (place: string, names: readonly (string | undefined)[]): ConfiguredName[] =>
    names.flatMap((name) => (name ? { name, place } : []));
  return [
    ...at("default_model", [default_model]),
    ...at("favourites", favourites),
    ...at("subagents_may_use", subagents_may_use),
    ...Object.entries(routes).flatMap(([route, { models = [] }]) => at(`routes.${route}`, [route, ...models])),
    ...Object.entries(roles).flatMap(([role, name]) => at(`roles.${role}`, [name])),
    ...[...providers.values()].flatMap(({ id, fallback, models }) => [
      ...at(`providers.${id}.fallback`, [fallback]),
      ...at(
        `providers.${id}.models`,
        Object.keys(models).map((model) => `${id}/${model}`),
      ),
    ]),
  ];
}

/** Finds a model that its provider does not seem to have, with the name that was probably meant. */
export function findUnlisted(name: string, registry: Resolver): { meant: string | undefined } | undefined {
  const [target] = own(registry.config.routes ?? {}, name) ? [] : registry.tryResolve(name);
  if (!target) return undefined;
  const { provider, profile, facts, codexEntry } = target;
  const list = registry.lists.get(provider);
  const known = [
    ...Object.keys(provider.models),
    ...knownModels(provider, list, registry.config, registry.codexModels),
  ];
  // A gateway takes a listed id with a suffix of its own, such as `:nitro`. Ollama takes one without `:latest`.
  const forms = [profile.model, profile.model.replace(/:\w+$/, ""), `${profile.model}:latest`];
  const isKnown = forms.some((model) => known.includes(model));
  if (isKnown || facts.length > 0 || codexEntry) return undefined;
  const nearest = nearestName(profile.model, known);
  if (nearest) return { meant: `${provider.id}/${nearest}` };
  // Only a provider's own list is whole. It may lack the models that draw, and a cloud's lacks the user's deployments.
  const isListWhole = list?.listed?.length && !provider.preset?.cloud && name !== registry.config.roles?.image;
  return isListWhole ? { meant: undefined } : undefined;
}
