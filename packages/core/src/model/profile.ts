import { mergeDeep } from "../json/merge";
import { type JsonObject, without } from "../json/values";
import type { Price } from "./price";
import { DEFAULT_QUIRKS, type Quirks } from "./quirks";

export const WIRE_NAMES = ["responses", "chat", "anthropic", "gemini", "ollama", "native"] as const;
export type WireName = (typeof WIRE_NAMES)[number];

export const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export type Effort = (typeof EFFORTS)[number];

/** All that can be set for a model. The names are those of the config file. */
export interface ModelSettings extends Quirks {
  wire: WireName;
  /** Where the model is served, if not at its provider's address. Only the sender reads it. */
  base_url?: string | undefined;
  tool_mode: "shell" | "code";
  /** `replace`: the model edits with `read`, `edit` and `write`. `patch`: with `apply_patch`. */
  edit_tools: "replace" | "patch";
  context_window: number;
  /** 0 when unknown. */
  max_output_tokens: number;
  images: boolean;
  /** The levels that the model takes. Empty: it takes none. */
  efforts: readonly Effort[];
  /** The level that Codex's picker starts on, and that a request gets if it names none. */
  default_effort?: Effort | undefined;
  /** The level that the model's maker uses when a request names none. Lists and presets give it, and the config does not. */
  maker_effort?: Effort | undefined;
  /** The user's own price, which wins over any other. */
  price?: Price | undefined;
}

/** One model at one provider, with nothing left to look up. */
export interface Profile extends ModelSettings {
  provider: string;
  model: string;
  /** No source named the model's `efforts`, so they are the usual three. */
  areEffortsGuessed: boolean;
  /** It is paid for by a subscription, and not by the token. */
  isPlan?: boolean;
}

const CAUTIOUS: ModelSettings = {
  ...DEFAULT_QUIRKS,
  wire: "chat",
  tool_mode: "shell",
  edit_tools: "replace",
  context_window: 128_000,
  max_output_tokens: 0,
  images: false,
  efforts: ["low", "medium", "high"],
};

export type Settings = { [Key in keyof ModelSettings]?: ModelSettings[Key] | undefined };

/** Lays settings over cautious defaults. Later layers win. */
export function createProfile(provider: string, model: string, ...layers: readonly (Settings | undefined)[]): Profile {
  const given = layers.flatMap((layer) => Object.entries(layer ?? {})).filter(([, value]) => value !== undefined);
  const areEffortsGuessed = !layers.some((layer) => layer?.efforts);
  const fields = {
    extra_fields: mergeFields(layers, "extra_fields"),
    optional_fields: mergeFields(layers, "optional_fields"),
  };
  return { ...CAUTIOUS, ...Object.fromEntries(given), ...fields, provider, model, areEffortsGuessed };
}

/** A model's table adds to its provider's. Only `omit_fields`, in the same layer or a later one, takes a field away. */
function mergeFields(layers: readonly (Settings | undefined)[], table: "extra_fields" | "optional_fields"): JsonObject {
  let fields: JsonObject = {};
  for (const layer of layers) fields = without(mergeDeep(fields, layer?.[table] ?? {}), ...(layer?.omit_fields ?? []));
  return fields;
}

export function slugOf({ provider, model }: Pick<Profile, "provider" | "model">): string {
  return `${provider}/${model}`;
}

/** How many tokens of a tool's output Codex is to pass on, if any of these models may get it. */
export function outputTokenLimit(models: readonly Profile[]): number {
  return Math.min(10_000, ...models.map(({ context_window }) => Math.ceil(context_window / 8)));
}

function isEffort(value: unknown): value is Effort {
  return EFFORTS.includes(value as Effort);
}

/** The level that the user set as the default, as near as the model offers it. */
export function defaultEffort({ default_effort, efforts }: Profile): Effort | undefined {
  return default_effort && nearestEffort(default_effort, efforts);
}

/** The level that Codex starts the model on. Where the levels are a guess, there is none until the user sets one. */
export function startingEffort(profile: Profile): Effort | undefined {
  const { maker_effort = "medium", efforts, areEffortsGuessed } = profile;
  return defaultEffort(profile) ?? (areEffortsGuessed ? undefined : nearestEffort(maker_effort, efforts));
}

/** The offered level that is nearest to the wanted one. A tie goes up, and thinking is switched off only on request. */
export function nearestEffort(wanted: string, offered: readonly Effort[]): Effort | undefined {
  // Codex has added levels only at the top, so an unknown name counts as the highest.
  const rank = isEffort(wanted) ? EFFORTS.indexOf(wanted) : EFFORTS.length;
  const distance = (effort: Effort): number => Math.abs(EFFORTS.indexOf(effort) - rank);
  const highestFirst = EFFORTS.filter((effort) => offered.includes(effort)).reverse();
  const allowed = highestFirst.filter((effort) => effort !== "none" || wanted === "none");
  return allowed.sort((a, b) => distance(a) - distance(b))[0];
}
