import { asCount } from "../json/values";
import type { Price } from "../model/price";
import { EFFORTS, type Effort, type Settings } from "../model/profile";

/** What a list says about one model. Whatever it does not say is left out. */
export interface ModelFacts {
  id: string;
  /** Its server gives it no more than this, whatever is asked for. */
  largestContext?: number | undefined;
  /** Other names that the server takes for it. */
  aliases?: string[] | undefined;
  /** It is the server's only model, and answers to whatever name is sent. */
  takesAnyName?: boolean | undefined;
  settings: Settings;
  /** Where it is said to be served, on the wire in its settings. */
  baseUrl?: string | undefined;
  /** False if it cannot call tools, or is retired. */
  isUsable?: boolean | undefined;
  /** In milliseconds. */
  releasedAt?: number | undefined;
  price?: Price | undefined;
  /** A local model that is not loaded, so its context window is a guess. */
  isUnloaded?: boolean | undefined;
}

export function firstCount(...values: unknown[]): number | undefined {
  return values.map(asCount).find(Boolean);
}

export function firstFlag(...values: unknown[]): boolean | undefined {
  return values.find((value) => typeof value === "boolean");
}

/** The first of these that is a level of thinking. A model that is off unless asked has no level of its own. */
export function firstEffort(...values: unknown[]): Effort | undefined {
  return values.flatMap((value) => effortsIn([value])).find((effort) => effort !== "none");
}

/** Whether a list holds a value, or nothing if there is no list. */
export function holds(list: unknown, value: string): boolean | undefined {
  return Array.isArray(list) ? list.includes(value) : undefined;
}

export function effortsIn(names: readonly unknown[]): Effort[] {
  return EFFORTS.filter((effort) => names.includes(effort));
}
