import {
  catalogEntry,
  createProfile,
  Failure,
  type JsonObject,
  matchingSettings,
  own,
  PRESETS,
  type Profile,
} from "@dragoman/core";
import { readConfig } from "../config/read-config";
import type { Config } from "../config/schema";
import { dragomanPaths, type Environment } from "../setup/paths";
import { findProviders, type Provider } from "./provider";

export interface Target {
  provider: Provider;
  profile: Profile;
}

export async function loadRegistry({ env }: { env: Environment }): Promise<Registry> {
  return new Registry(readConfig(dragomanPaths(env).config), env);
}

/** The providers and models that one config and one environment give. */
export class Registry {
  readonly providers: ReadonlyMap<string, Provider>;

  constructor(
    readonly config: Config,
    readonly env: Environment,
  ) {
    this.providers = findProviders(config, env, dragomanPaths(env).config);
  }

  get defaultModel(): string | undefined {
    return this.config.default_model ?? this.modelNames()[0];
  }

  get secretVariables(): string[] {
    const names = [...this.providers.values()].flatMap((provider) => provider.keyVariables);
    return [...new Set(["DRAGOMAN_TOKEN", ...names])].filter((name) => !this.config.shell_keeps?.includes(name));
  }

  get noProviderAdvice(): string {
    const example = PRESETS.deepseek?.keyVariables[0];
    return `No provider is set up. Set a key variable such as ${example}, or name a provider in ${dragomanPaths(this.env).config}.`;
  }

  /** The models that serve a name, in the order to try them. */
  resolve(name: string): Target[] {
    const targets = (own(this.config.routes ?? {}, name)?.models ?? [name]).map((slug) => this.target(slug));
    const usable = targets.filter(({ provider }) => provider.key || !provider.needsKey);
    const first = targets[0]?.provider;
    if (usable.length === 0) throw new Failure("missing_key", `${first?.keyVariables[0]} is not set`, first?.id);
    return usable;
  }

  catalog(extraModels: readonly string[] = []): { models: JsonObject[] } {
    const names = new Set([this.defaultModel ?? [], ...this.modelNames(), ...extraModels].flat());
    const models = [...names].flatMap((slug, priority) =>
      this.resolve(slug)
        .slice(0, 1)
        .map(({ profile }) => catalogEntry(profile, { slug, priority })),
    );
    return { models };
  }

  private modelNames(): string[] {
    const usable = [...this.providers.values()].filter((provider) => provider.key || !provider.needsKey);
    const slugs = usable.flatMap(({ id, models, preset }) =>
      [...Object.keys(models), ...(preset?.models ?? [])].map((model) => `${id}/${model}`),
    );
    return [...slugs, ...Object.keys(this.config.routes ?? {})];
  }

  private target(slug: string): Target {
    const [id = "", ...rest] = slug.split("/");
    const model = rest.join("/");
    const provider = this.providers.get(id.toLowerCase());
    if (!provider || !model) {
      throw new Failure(
        "unknown_model",
        `${slug}; the providers are: ${[...this.providers.keys()].join(", ") || "none"}`,
      );
    }
    const { preset } = provider;
    const layers = [
      ...matchingSettings(model),
      preset?.settings ?? {},
      ...matchingSettings(model, preset?.rules ?? []),
      provider.settings,
      own(provider.models, model) ?? {},
    ];
    return { provider, profile: createProfile(provider.id, model, ...layers) };
  }
}
