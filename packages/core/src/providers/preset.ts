import { createProfile, type Profile, type Settings, type WireName } from "../model/profile";
import type { Cloud } from "./cloud";
import { type ModelRule, makerEffort, matchingSettings } from "./known-models";

/** How a provider searches the web, where its models' `web_search` setting does not say it all. */
export type PresetSearch =
  /** It has a search API beside its models. */
  | { api: "zai" | "zai-plan" | "moonshot" | "kimi-plan" }
  /** A model that matches is asked with these settings, in a request that holds nothing but the search. */
  | { settings: Settings; match?: RegExp };

/** All that Dragoman knows about a provider. */
export interface Preset {
  name: string;
  /** `{NAME}` stands for an environment variable. */
  baseUrl: string;
  /** Where older versions of a local server listen. */
  formerUrl?: string;
  /** The variable with which a local server's own programs are told its address. */
  hostVariable?: string;
  /** No other server speaks its wire, so a provider that names only the wire gets this preset. */
  ownsWire?: boolean;
  /** Its models are on different wires or paths, and models.dev says which. */
  mixesWires?: boolean;
  /** Where other wires are served, if not under `baseUrl`. */
  wireUrls?: Partial<Record<WireName, string>>;
  /** On any host, a base URL that ends with one of these paths has the other wires at the others. */
  wirePaths?: Partial<Record<WireName, string>>;
  /** Models that are served elsewhere than their wire. The first match counts, and only at the preset's own address. */
  modelUrls?: readonly { match: RegExp; url: string }[];
  /** Conventional names of the key's variable. The first that is set is used. */
  keyVariables: readonly string[];
  /** A program and its arguments, which prints a key. It is run when no variable and no stored key gives one. */
  keyCommand?: readonly string[];
  /** Sent with every call. They are no secret. */
  headers?: Readonly<Record<string, string>>;
  /** The variable for each of these headers, which is sent if that is set. */
  envHeaders?: Readonly<Record<string, string>>;
  /** Presets of one family are the plans and regions of one service. Each one's `note` names its nearest siblings. */
  family?: string;
  /** Its variable does not tell which plan or region a key is for, so only the user's naming it puts it in use. */
  needsNaming?: boolean;
  /** A server on the user's machine, which needs no key. */
  isLocal?: boolean;
  /** A subscription, which is not billed by the token. */
  isPlan?: boolean;
  /** How its models are listed, if not as is usual for its wire. */
  listing?: "none" | "ollama" | "lmstudio" | "vllm" | "llamacpp";
  /** Its id at models.dev, if that is not its id here. */
  metadataId?: string;
  settings: Settings & { wire: WireName };
  rules?: readonly ModelRule[];
  /** Its best models for coding. They are offered first, each behind its successor, and while no list is known. */
  models?: readonly string[];
  /** Its own low-priced model that sees, which describes images for those that cannot. A gateway names none. */
  describer?: string;
  /** Models that it lists but that cannot be used. */
  hidden?: RegExp;
  search?: PresetSearch;
  cloud?: Cloud;
  note?: string;
}

export interface ProfileSources {
  preset?: Preset | undefined;
  /** What lists say about the model, the most trusted last. */
  facts?: readonly (Settings | undefined)[];
  /** The user's settings, for the provider and then for the model. */
  settings?: readonly (Settings | undefined)[];
}

/** Resolves all that is known about a model into one profile. The user has the last word. */
export function resolveProfile(provider: string, model: string, sources: ProfileSources = {}): Profile {
  const { preset, facts = [], settings = [] } = sources;
  const family = [...matchingSettings(model), { maker_effort: makerEffort(model) }];
  const known = [...family, preset?.settings, ...matchingSettings(model, preset?.rules ?? [])];
  const profile = withOffSwitch(createProfile(provider, model, ...known, ...facts, ...settings));
  return settings.some((layer) => layer?.max_output_tokens) ? withUsersCap(profile, settings) : profile;
}

/** A cap that the user set is meant to be sent. One of nearly the whole window only says that the model has no limit. */
function withUsersCap(profile: Profile, settings: readonly (Settings | undefined)[]): Profile {
  const { max_output_tokens, context_window, max_tokens_field } = profile;
  const isSet = (name: keyof Settings): boolean => settings.some((layer) => layer?.[name]);
  const isChoice = max_output_tokens < 0.9 * context_window && !isSet("usual_output_tokens");
  return {
    ...profile,
    ...(isChoice && { usual_output_tokens: max_output_tokens }),
    ...(max_tokens_field === "none" && !isSet("max_tokens_field") && { max_tokens_field: "max_tokens" }),
  };
}

/** A template ignores a switch that it does not have, so "none" is safe to offer with the guessed levels. */
function withOffSwitch(profile: Profile): Profile {
  if (!profile.areEffortsGuessed || profile.reasoning_control !== "template") return profile;
  return { ...profile, efforts: ["none", ...profile.efforts] };
}
