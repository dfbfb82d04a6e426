import type { Usage } from "./usage";

/** US dollars for a million tokens. */
export interface Rates {
  input: number;
  output: number;
  cacheRead?: number | undefined;
  cacheWrite?: number | undefined;
  reasoning?: number | undefined;
}

/** The rates for the whole of a request whose input is longer than `above` tokens. */
export interface PriceTier extends Rates {
  above: number;
}

export interface Price extends Rates {
  tiers?: PriceTier[] | undefined;
}

export const TOKENS_PER_PRICE = 1e6;
/** Times the input rate. Lists give only the rate for five minutes. */
const HOUR_WRITE_FACTOR = 2;

/** In US dollars. */
export function costAt(price: Price, usage: Usage): number {
  const { inputTokens, cachedTokens, cacheWriteTokens, outputTokens } = usage;
  const { input, output, cacheRead = input, cacheWrite = input, reasoning } = ratesAt(price, inputTokens);
  const fresh = Math.max(0, inputTokens - cachedTokens - cacheWriteTokens);
  // Lists give 0 for reasoning that is billed as output.
  const thought = reasoning ? Math.min(usage.reasoningTokens, outputTokens) : 0;
  const forAnHour = Math.min(usage.hourWriteTokens ?? 0, cacheWriteTokens);
  const writeCost = (cacheWriteTokens - forAnHour) * cacheWrite + forAnHour * input * HOUR_WRITE_FACTOR;
  const inputCost = fresh * input + cachedTokens * cacheRead + writeCost;
  return (inputCost + (outputTokens - thought) * output + thought * (reasoning ?? 0)) / TOKENS_PER_PRICE;
}

/** The tier that a request of this size is in, unless it is in the first. */
export function tierAt({ tiers = [] }: Price, inputTokens: number): PriceTier | undefined {
  return tiers.filter(({ above }) => inputTokens > above).sort((a, b) => b.above - a.above)[0];
}

function ratesAt(price: Price, inputTokens: number): Rates {
  const tier = tierAt(price, inputTokens);
  if (!tier) return price;
  // A tier that leaves out a cache rate keeps its proportion to the input rate.
  const scaled = (rate: number | undefined): number | undefined =>
    rate === undefined || price.input === 0 ? undefined : (rate * tier.input) / price.input;
  return {
    ...tier,
    cacheRead: tier.cacheRead ?? scaled(price.cacheRead),
    cacheWrite: tier.cacheWrite ?? scaled(price.cacheWrite),
  };
}
