import { own, PRESETS, type Preset, type Settings } from "@dragoman/core";
import { closest } from "fastest-levenshtein";
import { keyPath } from "../config/read-config";
import type { Config, ProviderConfig } from "../config/schema";
import type { Environment } from "../setup/paths";
import { SetupError } from "../setup/setup-error";
import { readBaseUrl } from "./base-url";

export interface Provider {
  id: string;
  preset: Preset | undefined;
  baseUrl: URL;
  key: string | undefined;
  keyVariables: readonly string[];
  needsKey: boolean;
  /** What the user set for all of its models, and for each. */
  settings: Settings;
  models: Readonly<Record<string, Settings>>;
}

/** The providers that the config names, then those whose conventional key variable is set. */
export function findProviders(config: Config, env: Environment, configPath: string): Map<string, Provider> {
  const providers = new Map<string, Provider>();
  for (const [name, table] of Object.entries(config.providers ?? {})) {
    const refuse = (problem: string): never => {
      throw new SetupError(`${configPath}: [${keyPath("providers", name)}] ${problem}`);
    };
    const id = name.toLowerCase();
    if (!/^\w[\w.-]*$/.test(id)) refuse("needs a name of letters, digits, dots and hyphens.");
    if (providers.has(id)) refuse("is there twice, in different letter case.");
    providers.set(id, createProvider(id, table, env, refuse));
  }
  for (const [id, preset] of config.discover === false ? [] : Object.entries(PRESETS)) {
    if (providers.has(id) || !readKey(preset.keyVariables, env)) continue;
    providers.set(id, createProvider(id, {}, env, unreachable));
  }
  return providers;
}

function createProvider(id: string, table: ProviderConfig, env: Environment, refuse: (why: string) => never): Provider {
  const { preset: presetName, base_url, env_key, models = {}, ...settings } = table;
  const preset = own(PRESETS, presetName ?? id);
  const nearest = (): string => closest(presetName ?? id, Object.keys(PRESETS));
  if (presetName && !preset) refuse(`names a preset that does not exist. Did you mean "${nearest()}"?`);
  const address = base_url ?? preset?.baseUrl ?? refuse(`needs a base_url, or a preset such as "${nearest()}".`);
  const baseUrl = readBaseUrl(address) ?? refuse("needs a base_url that starts with http:// or https://.");
  if (baseUrl.username || baseUrl.password) refuse("has a login in its base_url. Give the key through env_key.");
  if (env_key && !/^[A-Za-z_]\w*$/.test(env_key))
    refuse("needs the name of a variable in env_key, not the key itself.");
  const keyVariables = env_key ? [env_key] : (preset?.keyVariables ?? []);
  const needsKey = Boolean(env_key) || (keyVariables.length > 0 && !preset?.isLocal);
  return { id, preset, baseUrl, key: readKey(keyVariables, env), keyVariables, needsKey, settings, models };
}

function readKey(variables: readonly string[], env: Environment): string | undefined {
  return variables.map((name) => env[name]?.trim()).find(Boolean);
}

function unreachable(why: string): never {
  throw new Error(`A preset ${why}`);
}
