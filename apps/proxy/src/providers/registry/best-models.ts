import { newerInLine, type Price } from "@dragoman/core/internal";
import type { Provider } from "../provider";
import type { Resolver } from "./resolver";

/** A successor may cost this many times as much as the model that the preset names. */
const MOST_PRICE_RISE = 1.5;
/** In floating point, 0.6 times 1.5 is less than 0.9. */
const ROUNDING = 1e-9;

/** A preset's best models in order, each behind the newest offered model of its line that is not much dearer. */
export function bestModels(registry: Resolver, { id, preset }: Provider, offered: readonly string[]): string[] {
  const named = preset?.models ?? [];
  // At a cloud, a model answers only once the user has deployed or enabled it, and no list says which those are.
  if (preset?.cloud) return [...named];
  const priceOf = (model: string): Price | undefined => registry.tryResolve(`${id}/${model}`)[0]?.price;
  return named.flatMap((model) => {
    const line = newerInLine(model, offered);
    const prices = line.map(priceOf);
    // A model that is too new to have a price is taken to cost what the last one with a price did.
    const successor = line.find((_, at) => !isMuchDearer(prices.slice(at).find(Boolean), priceOf(model)));
    return successor ? [successor, model] : [model];
  });
}

/** Plans and many makers' lists give no price, and a line seldom changes its own. */
function isMuchDearer(price: Price | undefined, before: Price | undefined): boolean {
  if (!price || !before) return false;
  return (["input", "output"] as const).some((rate) => price[rate] > before[rate] * MOST_PRICE_RISE + ROUNDING);
}
