import type { ModelFacts } from "@dragoman/core/internal";
import { isLocalServer } from "../local-server";
import { cannotCode, knownModels } from "../models/known-models";
import { type Provider, providerUrl } from "../provider";
import { bestModels } from "./best-models";
import type { Resolver } from "./resolver";
import type { Target } from "./target";

export interface ModelPick {
  slug: string;
  /** One for a model, several for a route. */
  targets: Target[];
  /** Not offered unasked, however much room there is. It still has a catalog entry, so it works when named. */
  isHidden: boolean;
}

/** The models that the user can choose from. */
export interface Offer extends Resolver {
  picks: readonly ModelPick[];
  defaultModel: string | undefined;
}

/** These train on prompts, and refuse an account that has not opted in. */
const NEEDS_OPT_IN = /contributor/i;
/** Dates that are all this close say when the list was made. */
const SAME_MOMENT_MS = 60_000;

/** Every model that can call tools, by provider: the user's own choices, then its best, then its newest. Routes are last. */
export function listPicks(registry: Resolver): ModelPick[] {
  const models: ModelPick[] = [];
  for (const provider of registry.providers.values()) {
    const twins = twinsOf(registry, provider);
    const earlier = models.filter(({ targets: [target] }) => target && twins.includes(target.provider));
    models.push(...picksOf(registry, provider, earlier));
  }
  const routes = Object.keys(registry.config.routes ?? {}).map((name) => pickOf(registry, name));
  return [...models, ...routes].filter(({ targets }) => targets.length > 0);
}

function pickOf(registry: Resolver, slug: string): ModelPick {
  return { slug, targets: registry.tryResolve(slug), isHidden: false };
}

function picksOf(registry: Resolver, provider: Provider, earlier: readonly ModelPick[]): ModelPick[] {
  const pick = (model: string): ModelPick => pickOf(registry, `${provider.id}/${model}`);
  const chosen = Object.keys(provider.models).map(pick);
  const list = registry.lists.get(provider);
  const undated = stampedWithNow(list?.listed ?? []);
  const usable = knownModels(provider, list, registry.config, registry.codexModels).map(pick).filter(isUsable);
  const offered = usable.flatMap(({ targets: [target] }) => target?.profile.model ?? []);
  const best = bestModels(registry, provider, offered);
  const others = usable.sort((a, b) => rank(b, best, undated) - rank(a, best, undated));
  // Users name the models of their own servers, so a name is no reason to leave such a server with none.
  const goesByName = !(isLocalServer(provider) && chosen.length === 0 && offered.every(cannotCode));
  const hides = (each: ModelPick): boolean => isHidden(each, provider, goesByName) || isRepeat(each, earlier);
  return [...chosen, ...others.map((each) => ({ ...each, isHidden: hides(each) }))];
}

/** The first list that says so decides. If none does, the model is offered. */
function isUsable({ targets: [target] }: ModelPick): boolean {
  return target?.facts.find((facts) => facts.isUsable !== undefined)?.isUsable ?? true;
}

/** The entries of a list that gives every model the same date. */
function stampedWithNow(listed: readonly ModelFacts[]): ReadonlySet<ModelFacts> {
  const first = listed[0]?.releasedAt ?? 0;
  const areAlike = listed.every(({ releasedAt = 0 }) => Math.abs(releasedAt - first) < SAME_MOMENT_MS);
  return new Set(areAlike ? listed : []);
}

/** Higher is better: the order that Codex or the preset gives, then the newest. */
function rank({ targets: [target] }: ModelPick, best: readonly string[], undated: ReadonlySet<ModelFacts>): number {
  if (!target || NEEDS_OPT_IN.test(target.profile.model) || cannotCode(target.profile.model)) return -1;
  const { profile, facts, codexEntry } = target;
  const place = codexEntry ? Number(codexEntry.priority) : best.indexOf(profile.model);
  if (place >= 0) return Number.MAX_SAFE_INTEGER - place;
  return facts.find((each) => each.releasedAt && !undated.has(each))?.releasedAt ?? 0;
}

function isHidden({ targets: [target] }: ModelPick, { picker }: Provider, goesByName: boolean): boolean {
  const model = target?.profile.model.toLowerCase() ?? "";
  const hasOtherJob = goesByName && cannotCode(model);
  const asksFor = (part: string): boolean => model.includes(part.toLowerCase()) && (!hasOtherJob || cannotCode(part));
  if (picker) return !picker.some(asksFor);
  return hasOtherJob || NEEDS_OPT_IN.test(model) || target?.codexEntry?.visibility === "hide";
}

/** One variable may find two presets. These are the other providers with a discovered one's host and key. */
function twinsOf({ providers }: Resolver, provider: Provider): Provider[] {
  const { foundBy, key, baseUrl } = provider;
  if (foundBy !== "variable") return [];
  return [...providers.values()].filter(
    (other) => other !== provider && other.key === key && other.baseUrl.origin === baseUrl.origin,
  );
}

/** Whether one of these picks is the same model at the same URL. */
function isRepeat({ targets: [target] }: ModelPick, earlier: readonly ModelPick[]): boolean {
  if (!target) return false;
  return earlier.some(
    ({ targets: [other] }) => other?.profile.model === target.profile.model && urlOf(other) === urlOf(target),
  );
}

/** Whether all of a provider's models are hidden, because a twin offers them. */
export function addsNothing(registry: Offer, provider: Provider): boolean {
  if (twinsOf(registry, provider).length === 0) return false;
  const picks = registry.picks.filter(({ slug }) => slug.startsWith(`${provider.id}/`));
  return picks.length > 0 && picks.every(({ isHidden }) => isHidden);
}

function urlOf({ provider, profile }: Target): string {
  return providerUrl(provider, profile, "").href;
}
