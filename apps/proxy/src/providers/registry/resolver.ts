import { own } from "@dragoman/core/internal";
import { Failure, type JsonObject, type Preset } from "@dragoman/core/model";
import { LRUCache } from "lru-cache";
import type { Config } from "../../home/config/schema";
import type { Environment } from "../../home/paths";
import { namesVariable } from "../../home/variables";
import { noticesById } from "../by-id/named-providers";
import { urlFromHostVariable } from "../host-variable";
import { keyWithheld } from "../local-server";
import type { ModelLists } from "../models/refresh-lists";
import { type Provider, type Sources, urlVariableOf } from "../provider";
import { findEngine, type SearchEngine } from "../search-engine";
import { idleHeaderVariables, idleKeyHolders, isIdle, isSwitchedOff } from "../switched-off";
import { createTarget, slugsIn, type Target } from "./target";

/** Stands where only the user may choose a model. No provider serves it, so a request for it sends nothing. */
export const UNCHOSEN_MODEL = "dragoman/choose-a-model";

/** The providers that one config, one environment and one set of model lists give, and the models behind a name. */
export class Resolver {
  readonly providers = new Map<string, Provider>();
  readonly engine: SearchEngine | undefined;
  /** Requests may name any model, so the names are bounded in number and length. */
  private readonly targets = new LRUCache<string, Target>({
    max: 5000,
    maxEntrySize: 500,
    sizeCalculation: (_target, slug) => slug.length,
  });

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

  get usableProviders(): Provider[] {
    return [...this.providers.values()].filter(({ isUsable }) => isUsable);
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
    const slugs = slugsIn(names, this.config);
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

  /** The models that serve a name, in the order to try them. Throws a `Failure` that says what is missing. */
  resolve(name: string): Target[] {
    const targets = this.slugsOf(name).map((slug) => this.target(slug));
    const usable = targets.filter(({ provider }) => provider.isUsable);
    const first = targets[0]?.provider;
    if (usable.length > 0) return usable;
    if (!first) throw new Failure("unknown_model", `the route ${name} has no models`);
    throw new Failure("missing_key", `${first.keyVariables[0]} is not set`, { who: first.id });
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
    const present = slugs
      .filter((slug) => !isIdle(slug.toLowerCase().split("/")[0] ?? "", this.sources))
      .filter((slug) => this.serversFor([slug]).every(({ id }) => this.providers.has(id)));
    return present.length > 0 ? present : slugs;
  }

  private target(slug: string): Target {
    const known = this.targets.get(slug);
    if (known) return known;
    const [, name = "", model = ""] = /^([^/]*)\/(.+)$/.exec(slug) ?? [];
    const provider = this.providers.get(name.toLowerCase());
    if (!provider) throw this.unknown(slug, name.toLowerCase());
    const target = createTarget(provider, model, this);
    this.targets.set(slug, target);
    return target;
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
    const fix = slug === UNCHOSEN_MODEL ? "pick a model for this thread" : undefined;
    return new Failure("unknown_model", parts.join("; "), { fix });
  }
}

function whyNotSetUp(id: string, preset: Preset, env: Environment): string {
  if (preset.isLocal) return `nothing answers at ${urlFromHostVariable(preset, env) ?? preset.baseUrl}`;
  if (preset.cloud) return `${id} is not set up, so run \`dragoman add ${id}\``;
  const variables = [preset.keyVariables[0], urlVariableOf(preset)].filter(Boolean);
  return variables.length > 0 ? `${id} needs ${variables.join(" and ")}` : `${id} is not in the config`;
}
