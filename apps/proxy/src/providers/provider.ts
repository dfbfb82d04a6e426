import type { Preset, Profile, Settings, WireName } from "@dragoman/core";
import { WIRES } from "@dragoman/core/internal";
import type { Config, ProviderConfig } from "../home/config/schema";
import type { Environment } from "../home/paths";
import type { Pin } from "../home/pins";
import { endpointUrl, readBaseUrl } from "./base-url";
import type { SignIn } from "./cloud";
import type { KeyCommand } from "./key-command";
import { variablesIn } from "./url-template";

export interface Provider {
  id: string;
  preset: Preset | undefined;
  /** Its usual wire. A model may have another. */
  wire: WireName;
  baseUrl: URL;
  wireUrls: Preset["wireUrls"];
  /** `port` is a local server that counts only while it answers. */
  foundBy: "config" | "variable" | "port" | "login";
  /** From a variable or the key file. Calls get their key through `credentials.ts`, which also runs the command. */
  key: string | undefined;
  keyVariables: readonly string[];
  /** Gives the key while there is no `key`. */
  keyCommand: KeyCommand | undefined;
  /** Set while its key comes from the command of a cloud's preset. */
  signIn: SignIn | undefined;
  headers: CustomHeaders;
  /** Whether it has a key, or needs none. */
  isUsable: boolean;
  usesLogin: boolean;
  picker: readonly string[] | undefined;
  /** US dollars a day, and requests at once. 0 is no limit. */
  perDay: number;
  maxRequests: number;
  /** The model or route that takes over from any of its models. */
  fallback: string | undefined;
  /** What the user set for all of its models, and for each. */
  settings: Settings;
  models: Readonly<Record<string, Settings>>;
}

/** The headers that the config and the preset add to each call to a provider. */
export interface CustomHeaders {
  /** By name in lower case. */
  values: Readonly<Record<string, string>>;
  /** Each variable that a header is read from, and the value in use, which may be a stored one. */
  variables: Readonly<Record<string, string | undefined>>;
  /** What to mask. */
  secrets: readonly string[];
}

export interface Sources {
  config: Config;
  env: Environment;
  /** Stored keys, by provider id. */
  keys: ReadonlyMap<string, string>;
  /** For a proxy that outlives the shell whose variables it has. */
  storedKeysWin?: boolean | undefined;
  presets: Readonly<Record<string, Preset>>;
  byId?: NamedById | undefined;
}

/** The providers that the config names by their id at models.dev alone. */
export interface NamedById {
  /** The presets without these. */
  builtIn: Sources["presets"];
  pins: ReadonlyMap<string, Pin>;
  /** Those that cannot be used, which is no reason to stop the others. */
  missing: ReadonlyMap<string, Missing>;
}

export interface Missing {
  problem: string;
  /** models.dev has not been heard on it yet. */
  isPending: boolean;
}

/** Shows the user one line while providers are being loaded. */
export type Tell = (line: string) => void;

/** The config's tables of providers, by their ids. */
export function providerTables({ config }: Pick<Sources, "config">): [string, ProviderConfig][] {
  return Object.entries(config.providers ?? {}).map(([name, table]) => [name.toLowerCase(), table]);
}

/** The preset of a provider that names only a wire, if no other server speaks that wire. */
export function presetOfWire(wire: string | undefined, presets: Sources["presets"]): Preset | undefined {
  return Object.values(presets).find((preset) => preset.ownsWire && preset.settings.wire === wire);
}

export function isProviderName(name: string): boolean {
  return /^\w[\w.-]*$/.test(name);
}

/** The variable that a preset's address is made from, if it is. */
export function urlVariableOf(preset: Preset | undefined): string | undefined {
  return variablesIn(preset?.baseUrl ?? "")[0];
}

/** The variable that holds the key in use, if one does. */
export function keyVariableOf({ key, keyVariables }: Provider, env: Environment): string | undefined {
  return keyVariables.find((name) => key && env[name]?.trim() === key);
}

export function providerUrl(provider: Provider, model: Pick<Profile, "wire" | "base_url">, path: string): URL {
  const { wire } = model;
  const modelsOwn = model.base_url ? readBaseUrl(model.base_url) : undefined;
  const base = modelsOwn ?? new URL(provider.wireUrls?.[wire] ?? provider.baseUrl);
  // A local server prints its address with no path, and that is how people copy it.
  if (provider.preset?.isLocal && base.pathname === "/") base.pathname = WIRES[wire].endpoints.usualVersion;
  return endpointUrl(base, wire, path);
}
