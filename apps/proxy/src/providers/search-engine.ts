import type { SEARCH_ENGINES } from "../home/config/schema";
import { dragomanPaths } from "../home/paths";
import { SetupError } from "../home/setup-error";
import { isVariableName } from "../home/variables";
import { readBaseUrl } from "./base-url";
import { findKey } from "./find-key";
import type { Sources } from "./provider";

export type EngineId = (typeof SEARCH_ENGINES)[number];

export interface EnginePreset {
  name: string;
  /** Missing for an engine that users run themselves. */
  baseUrl?: string;
  keyVariables: readonly string[];
}

export const ENGINE_PRESETS: Readonly<Record<EngineId, EnginePreset>> = {
  searxng: { name: "SearXNG", keyVariables: [] },
  brave: {
    name: "Brave Search",
    baseUrl: "https://api.search.brave.com",
    keyVariables: ["BRAVE_API_KEY", "BRAVE_SEARCH_API_KEY"],
  },
  tavily: { name: "Tavily", baseUrl: "https://api.tavily.com", keyVariables: ["TAVILY_API_KEY"] },
  exa: { name: "Exa", baseUrl: "https://api.exa.ai", keyVariables: ["EXA_API_KEY"] },
};

/** The engine that `[search]` names. */
export interface SearchEngine {
  id: EngineId;
  name: string;
  baseUrl: URL;
  key: string | undefined;
  keyVariables: readonly string[];
  /** Whether it has a key, or needs none. */
  isUsable: boolean;
}

export function isEngineId(name: string): name is EngineId {
  return Object.hasOwn(ENGINE_PRESETS, name);
}

/** The name of an engine's stored key. No provider's id has a colon. */
export function engineKeyName(id: EngineId): string {
  return `search:${id}`;
}

export function findEngine(sources: Sources): SearchEngine | undefined {
  const { config, env } = sources;
  const { engine: id, base_url, env_key } = config.search ?? {};
  const mistake = (problem: string): SetupError => new SetupError(`${dragomanPaths(env).config}: [search] ${problem}`);
  if (!id && (base_url || env_key)) throw mistake(`needs an engine: ${Object.keys(ENGINE_PRESETS).join(", ")}.`);
  if (!id) return undefined;
  const preset = ENGINE_PRESETS[id];
  const baseUrl = readBaseUrl(base_url ?? preset.baseUrl ?? "");
  if (!baseUrl) throw mistake("needs a base_url that starts with http:// or https://.");
  if (baseUrl.username || baseUrl.password) throw mistake("has a login in its base_url. Give the key through env_key.");
  if (env_key && !isVariableName(env_key)) throw mistake("needs a variable's name in env_key, not the key itself.");
  const { key, keyVariables } = findKey(
    { storedAs: engineKeyName(id), named: env_key, usual: preset.keyVariables },
    sources,
  );
  return { id, name: preset.name, baseUrl, key, keyVariables, isUsable: Boolean(key) || keyVariables.length === 0 };
}
