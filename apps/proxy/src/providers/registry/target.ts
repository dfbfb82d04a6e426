import {
  asObjects,
  effortsIn,
  firstCount,
  firstEffort,
  holds,
  isPassthrough,
  type ModelFacts,
  own,
  type Price,
  withUsualWindow,
} from "@dragoman/core/internal";
import { type JsonObject, type Profile, resolveProfile, type Settings } from "@dragoman/core/model";
import type { Config } from "../../home/config/schema";
import { modelUrl } from "../addresses";
import { isLocalServer } from "../local-server";
import type { ModelList } from "../models/model-cache";
import type { ModelLists } from "../models/refresh-lists";
import type { Provider } from "../provider";

/** One model at one provider. */
export interface Target {
  provider: Provider;
  profile: Profile;
  /** What the lists say, the provider's own first. */
  facts: ModelFacts[];
  price: ModelFacts["price"];
  /** Codex's own catalog entry, for a model of OpenAI's. */
  codexEntry: JsonObject | undefined;
  /** Why a request may go to it, if not by name: as a provider's `fallback`, or as the model that the user switched to. */
  standsInAs?: "fallback" | "successor";
}

/** A local model may be silent for this long, as long as its server shows signs of life. */
const LOCAL_STALL_SECONDS = 3600;

export function createTarget(
  provider: Provider,
  model: string,
  { config, lists, codexModels }: { config: Config; lists: ModelLists; codexModels: readonly JsonObject[] },
): Target {
  const list = lists.get(provider);
  const facts = [list?.listed, list?.described].flatMap((models) => findModel(models ?? [], model) ?? []);
  const codexEntry = isPassthrough(provider) ? codexModels.find((each) => each.slug === model) : undefined;
  const listPrice = listedPrice(list, model);
  const wanted = resolveProfile(provider.id, model, {
    preset: provider.preset,
    facts: [
      ...facts.map(({ settings }) => withUsualWindow(model, settings, listPrice)).reverse(),
      codexEntry && settingsOf(codexEntry),
    ],
    settings: [
      { plain_agent_messages: hasForeignSubagents(provider, config) },
      isLocalServer(provider) ? { stall_timeout_seconds: LOCAL_STALL_SECONDS } : undefined,
      provider.settings,
      modelSettings(provider, model, facts[0]),
    ],
  });
  const profile = {
    ...wanted,
    ...((provider.usesLogin || provider.preset?.isPlan) && { isPlan: true }),
    base_url: modelUrl(provider, wanted, facts),
    context_window: Math.min(wanted.context_window, facts[0]?.largestContext ?? Infinity),
  };
  // Lists give some plans the price that their tokens would have without the plan.
  const price = profile.price ?? (profile.isPlan ? undefined : listPrice);
  return { provider, profile, facts, price, codexEntry: isPassthrough(profile) ? codexEntry : undefined };
}

/** The `stall_timeout_seconds` that the user has set for this model, if any. */
export function usersStallSeconds({ provider, profile }: Pick<Target, "provider" | "profile">): number | undefined {
  return own(provider.models, profile.model)?.stall_timeout_seconds ?? provider.settings.stall_timeout_seconds;
}

/** These names, with each route's models in its place. */
export function slugsIn(names: readonly string[], { routes = {} }: Config): string[] {
  return names.flatMap((name) => own(routes, name)?.models ?? name);
}

/** A sub-agent on another provider, or a fallback there, could not read a task that this one encrypted. */
function hasForeignSubagents({ id, fallback }: Provider, config: Config): boolean {
  const names = config.roles?.subagent ? [config.roles.subagent] : (config.subagents_may_use ?? []);
  return slugsIn(fallback ? [...names, fallback] : names, config).some(
    (slug) => slug.toLowerCase().split("/")[0] !== id,
  );
}

function findModel(models: readonly ModelFacts[], name: string): ModelFacts | undefined {
  const exact = models.find(({ id }) => id === name);
  return exact ?? models.find(({ aliases, takesAnyName }) => takesAnyName || aliases?.includes(name));
}

/** The user may have written them under another of the model's names. */
function modelSettings({ models }: Provider, model: string, facts: ModelFacts | undefined): Settings | undefined {
  const names = facts ? [model, facts.id, ...(facts.aliases ?? [])] : [model];
  return names.map((name) => own(models, name)).find(Boolean);
}

function settingsOf(codexEntry: JsonObject): Settings {
  const levels = asObjects(codexEntry.supported_reasoning_levels).map(({ effort }) => effort);
  const images = holds(codexEntry.input_modalities, "image");
  return {
    context_window: firstCount(codexEntry.context_window),
    efforts: effortsIn(levels),
    maker_effort: firstEffort(codexEntry.default_reasoning_level),
    images,
  };
}

/** The first price that a model's lists give. */
function listedPrice(list: ModelList | undefined, model: string): Price | undefined {
  const prices = (list?.pricesOnly ?? [list?.listed, list?.described]).flatMap((models = []) => {
    const price = findModel(models, model)?.price;
    return price && !(isZero(price) && isSubscription(models)) ? price : [];
  });
  const [first] = prices;
  // A provider's own list often gives only the lowest tier.
  return prices.find(({ input, output, tiers }) => tiers && input === first?.input && output === first.output) ?? first;
}

/** Lists give a plan's models a price of 0, which does not make them free. */
function isSubscription(models: readonly ModelFacts[]): boolean {
  const prices = models.flatMap(({ price }) => price ?? []);
  return prices.filter(isZero).length > prices.length / 2;
}

export function isZero({ input, output }: Price): boolean {
  return input === 0 && output === 0;
}
