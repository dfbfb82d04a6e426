import {
  asObjects,
  effortsIn,
  firstCount,
  holds,
  isPassthrough,
  type ModelFacts,
  own,
  withUsualWindow,
} from "@dragoman/core/internal";
import {
  Failure,
  type JsonObject,
  type Preset,
  type Profile,
  resolveProfile,
  type Settings,
} from "@dragoman/core/model";
import type { Config } from "../../home/config/schema";
import type { Environment } from "../../home/paths";
import { namesVariable } from "../../home/variables";
import { modelUrl } from "../addresses";
import { noticesById } from "../by-id/named-providers";
import { isFoundLogin } from "../found-login";
import { urlFromHostVariable } from "../host-variable";
import { isLocalServer, keyWithheld } from "../local-server";
import type { ModelLists } from "../models/refresh-lists";
import type { Provider, Sources } from "../provider";
import { urlVariableOf } from "../provider";
import { findEngine, type SearchEngine } from "../search-engine";
import { idleHeaderVariables, idleKeyHolders, isSwitchedOff } from "../switched-off";
import { buildCatalog } from "./catalog";
import { automaticDefault } from "./default-model";
import { defaultAtLogin } from "./login-target";
import { listPicks, type ModelPick } from "./picker";
import { listedPrice } from "./pricing";
import { addsNothing } from "./repeats";

/** One model at one provider. */
export interface Target {
  provider: Provider;
  profile: Profile;
  /** What the lists say, the provider's own first. */
  facts: ModelFacts[];
  price: ModelFacts["price"];
  /** Codex's own catalog entry, for a model of OpenAI's. */
  codexEntry: JsonObject | undefined;
}

/** A local model may be silent for this long, as long as its server shows signs of life. */
const LOCAL_STALL_SECONDS = 3600;
const MOST_REMEMBERED_TARGETS = 5000;
const LONGEST_REMEMBERED_SLUG = 500;

/** The providers and models that one config, one environment and one set of model lists give. It never changes. */
export class Registry {
  readonly providers = new Map<string, Provider>();
  readonly engine: SearchEngine | undefined;
  private readonly targets = new Map<string, Target>();
  private listed: ModelPick[] | undefined;

  constructor(
    readonly sources: Sources,
    readonly candidates: readonly Provider[],
    readonly lists: ModelLists,
    readonly codexModels: readonly JsonObject[] = [],
  ) {
    this.engine = findEngine(sources);
    for (const provider of candidates) {
      const isThere = provider.foundBy !== "port" || lists.get(provider)?.listed?.length;
      if (isThere && !this.providers.has(provider.id)) this.providers.set(provider.id, provider);
    }
  }

  get config(): Config {
    return this.sources.config;
  }

  get env(): Environment {
    return this.sources.env;
  }

  /** Every model to offer, in the picker's order. */
  get picks(): ModelPick[] {
    this.listed ??= listPicks(this);
    return this.listed;
  }

  get usableProviders(): Provider[] {
    return [...this.providers.values()].filter(({ isUsable }) => isUsable);
  }

  /** Whether the user has to choose one. A login that was only found is no rival of a provider that they set up. */
  get hasSeveralProviders(): boolean {
    const rivals = this.usableProviders.filter((provider) => !isFoundLogin(provider) && !addsNothing(this, provider));
    return rivals.length + (this.sources.byId?.missing.size ?? 0) > 1;
  }

  /** Only the user can say which of several providers gets the prompts and the bill. */
  get defaultModel(): string | undefined {
    if (this.config.default_model !== undefined || this.hasSeveralProviders) return this.config.default_model;
    const ownPicks = this.picks.filter(({ targets: [first] }) => first && !isFoundLogin(first.provider));
    return automaticDefault(ownPicks) ?? (this.sources.byId?.missing.size ? undefined : defaultAtLogin(this));
  }

  /** All that may have a key. */
  get keyHolders(): Pick<Provider, "key" | "keyVariables">[] {
    return [...this.candidates, ...(this.engine ? [this.engine] : []), ...idleKeyHolders(this.sources)];
  }

  /** The variables that headers are read from, with their values. */
  get headerVariables(): [string, string | undefined][] {
    const inUse = this.candidates.flatMap(({ headers }) => Object.entries(headers.variables));
    return [...inUse, ...idleHeaderVariables(this.sources)];
  }

  /** The variables to keep from the model's shell. */
  get secretVariables(): string[] {
    const names = [
      ...this.keyHolders.flatMap((holder) => holder.keyVariables),
      ...this.headerVariables.map(([name]) => name),
    ];
    return [...new Set(["DRAGOMAN_TOKEN", ...names])].filter(
      (name) => !namesVariable(this.config.shell_keeps ?? [], name),
    );
  }

  /** The local servers that were slow to answer or still loading when they were last asked. */
  get unready(): Provider[] {
    return this.candidates.filter((server) => {
      const obstacle = this.lists.get(server)?.obstacle;
      const found = this.providers.get(server.id);
      const isFoundElsewhere = found !== undefined && found !== server && !this.lists.get(found)?.obstacle;
      return (obstacle === "slow" || obstacle === "loading") && !isFoundElsewhere;
    });
  }

  /** The local servers that these models and routes name, whether or not they have been found. */
  serversFor(names: readonly string[]): Provider[] {
    const slugs = names.flatMap((name) => own(this.config.routes ?? {}, name)?.models ?? name);
    return this.candidates.filter(
      ({ id, preset }) => preset?.isLocal && slugs.some((slug) => slug.toLowerCase().startsWith(`${id}/`)),
    );
  }

  get noProviderAdvice(): string {
    const locked = this.candidates.find((server) => this.lists.get(server)?.obstacle === "key");
    if (this.sources.byId?.missing.size) return `No provider can be used. ${noticesById(this.sources).join(" ")}`;
    if (locked) return `No provider is set up. ${keyWithheld(locked).message}`;
    return "No provider is set up. Run `dragoman add`, or set a key variable such as DEEPSEEK_API_KEY.";
  }

  /** With Codex's own catalog entries, which are asked for only if a provider can use them. */
  async withCodexModels(read: () => Promise<JsonObject[]>): Promise<Registry> {
    const isWanted = [...this.providers.values()].some((provider) => isPassthrough(provider) && provider.isUsable);
    return isWanted ? new Registry(this.sources, this.candidates, this.lists, await read()) : this;
  }

  /** Codex's model catalog. `named` are models that need an entry even if no list has them. */
  catalog(named: readonly string[] = []): { models: JsonObject[] } {
    return { models: buildCatalog(this, named) };
  }

  /** The models that serve a name, in the order to try them. Throws a `Failure` that says what is missing. */
  resolve(name: string): Target[] {
    const targets = this.slugsOf(name).map((slug) => this.target(slug));
    const usable = targets.filter(({ provider }) => provider.isUsable);
    const first = targets[0]?.provider;
    if (usable.length > 0) return usable;
    if (!first) throw new Failure("unknown_model", `the route ${name} has no models`);
    throw missingKey(first.id, first.keyVariables);
  }

  tryResolve(name: string): Target[] {
    try {
      return this.resolve(name);
    } catch (error) {
      if (error instanceof Failure) return [];
      throw error;
    }
  }

  /** Whether a name was written for Dragoman. A bare one that no route takes was written for Codex's own provider. */
  isOurName(name: string): boolean {
    return name.includes("/") || own(this.config.routes ?? {}, name) !== undefined;
  }

  /** A route does without a provider that is off or not there, as it does without one that has no key. */
  private slugsOf(name: string): readonly string[] {
    const slugs = own(this.config.routes ?? {}, name)?.models;
    if (!slugs) return [name];
    const isIdle = (id: string): boolean =>
      isSwitchedOff(id, this.sources) || this.sources.byId?.missing.has(id) === true;
    const present = slugs
      .filter((slug) => !isIdle(slug.toLowerCase().split("/")[0] ?? ""))
      .filter((slug) => this.serversFor([slug]).every(({ id }) => this.providers.has(id)));
    return present.length > 0 ? present : slugs;
  }

  private target(slug: string): Target {
    const known = this.targets.get(slug);
    if (known) return known;
    const [, name = "", model = ""] = /^([^/]*)\/(.+)$/.exec(slug) ?? [];
    const provider = this.providers.get(name.toLowerCase());
    if (!provider) throw this.unknown(slug, name.toLowerCase());
    const list = this.lists.get(provider);
    const facts = [list?.listed, list?.described].flatMap((models) => findModel(models ?? [], model) ?? []);
    const codexEntry = isPassthrough(provider) ? this.codexModels.find((each) => each.slug === model) : undefined;
    const listPrice = listedPrice(list, (models) => findModel(models, model));
    const wanted = resolveProfile(provider.id, model, {
      preset: provider.preset,
      facts: [
        ...facts.map(({ settings }) => withUsualWindow(model, settings, listPrice)).reverse(),
        codexEntry && settingsOf(codexEntry),
      ],
      settings: [
        { plain_agent_messages: this.hasForeignSubagents(provider) },
        isLocalServer(provider) ? { stall_timeout_seconds: LOCAL_STALL_SECONDS } : undefined,
        provider.settings,
        modelSettings(provider, model, facts[0]),
      ],
    });
    const profile = {
      ...wanted,
      base_url: modelUrl(provider, wanted, facts),
      context_window: Math.min(wanted.context_window, facts[0]?.largestContext ?? Infinity),
    };
    const price = profile.price ?? listPrice;
    const target = { provider, profile, facts, price, codexEntry: isPassthrough(profile) ? codexEntry : undefined };
    if (this.targets.size < MOST_REMEMBERED_TARGETS && slug.length < LONGEST_REMEMBERED_SLUG)
      this.targets.set(slug, target);
    return target;
  }

  /** A sub-agent on another provider could not read a task that this one encrypted. */
  private hasForeignSubagents({ id }: Provider): boolean {
    const { roles = {}, routes = {}, subagents_may_use: allowed = [] } = this.config;
    const slugs = (roles.subagent ? [roles.subagent] : allowed).flatMap((name) => own(routes, name)?.models ?? name);
    return slugs.some((slug) => slug.toLowerCase().split("/")[0] !== id);
  }

  private unknown(slug: string, id: string): Failure {
    if (isSwitchedOff(id, this.sources)) {
      return new Failure(
        "unknown_model",
        `${slug}; ${id} has enabled = false in the config, which \`dragoman add ${id}\` undoes`,
      );
    }
    const missing = this.sources.byId?.missing.get(id);
    if (missing) return new Failure("unknown_model", `${slug}; ${missing.problem}`);
    const server = this.candidates.find((each) => each.id === id && this.lists.get(each)?.obstacle);
    const obstacle = server && this.lists.get(server)?.obstacle;
    if (server && obstacle === "key") return keyWithheld(server);
    if (server && obstacle === "loading")
      return new Failure("overloaded", "it is still loading its model", { who: id });
    if (server) return new Failure("unreachable", `${server.baseUrl.origin} did not answer in time`, { who: id });
    const preset = this.config.discover === false ? undefined : own(this.sources.presets, id);
    const routes = Object.keys(this.config.routes ?? {});
    const parts = [slug];
    if (preset) parts.push(whyNotSetUp(id, preset, this.env));
    parts.push(`providers: ${[...this.providers.keys()].join(", ") || "none"}`);
    if (routes.length > 0) parts.push(`routes: ${routes.join(", ")}`);
    return new Failure("unknown_model", parts.join("; "));
  }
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

function whyNotSetUp(id: string, preset: Preset, env: Environment): string {
  if (preset.isLocal) return `nothing answers at ${urlFromHostVariable(preset, env) ?? preset.baseUrl}`;
  if (preset.cloud) return `${id} is not set up, so run \`dragoman add ${id}\``;
  const variables = [preset.keyVariables[0], urlVariableOf(preset)].filter(Boolean);
  return variables.length > 0 ? `${id} needs ${variables.join(" and ")}` : `${id} is not in the config`;
}

function settingsOf(codexEntry: JsonObject): Settings {
  const levels = asObjects(codexEntry.supported_reasoning_levels).map(({ effort }) => effort);
  const images = holds(codexEntry.input_modalities, "image");
  return { context_window: firstCount(codexEntry.context_window), efforts: effortsIn(levels), images };
}

function missingKey(id: string, variables: readonly string[]): Failure {
  return new Failure("missing_key", `${variables[0]} is not set`, { who: id });
}
