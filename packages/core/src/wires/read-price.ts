import { asCount, asObject, asObjects, type JsonObject } from "../json/values";
import { type Price, type PriceTier, type Rates, TOKENS_PER_PRICE } from "../model/price";
import type { Usage } from "../model/usage";

const TICKS_PER_DOLLAR = 1e10;

/** The `cost` of a model at models.dev. */
export function readDescribedPrice(cost: JsonObject): Price | undefined {
  const read = (each: JsonObject): Rates | undefined =>
    ratesOf([each.input, each.output, each.cache_read, each.cache_write, each.reasoning], 1);
  const tiers = asObjects(cost.tiers).flatMap((each) => {
    const { type = "context", size } = asObject(each.tier);
    return type === "context" ? tierOf(size, read(each)) : [];
  });
  // The older field is repeated beside the tiers, even where they start at another size.
  return priceOf(read(cost), tiers.length > 0 ? tiers : tierOf(200_000, read(asObject(cost.context_over_200k))));
}

/** The price in an entry of a provider's own list, in the forms whose unit is known. */
export function readListedPrice(entry: JsonObject): Price | undefined {
  const pricing = asObject(entry.pricing);
  return withOverrides(pricing) ?? withBands(pricing) ?? inTicks(entry);
}

/** OpenRouter's form: dollars for a token, and overrides that name only the rates that change. */
function withOverrides(pricing: JsonObject): Price | undefined {
  const read = (each: JsonObject): Rates | undefined =>
    ratesOf(
      [each.prompt, each.completion, each.input_cache_read, each.input_cache_write, each.internal_reasoning],
      TOKENS_PER_PRICE,
    );
  const tiers = asObjects(pricing.overrides)
    .filter((each) => !Object.keys(each).some((key) => key.startsWith("utc_")))
    .flatMap((each) => tierOf(each.min_prompt_tokens, read({ ...pricing, ...each })));
  return priceOf(read(pricing), tiers);
}

/** Vercel's form: dollars for a token, as text, and bands for each rate. Other hosts give numbers in other units. */
function withBands(pricing: JsonObject): Price | undefined {
  const names = ["input", "output", "input_cache_read", "input_cache_write"];
  const bandsOf = (name: string): JsonObject[] => asObjects(pricing[`${name}_tiers`]);
  const rateAt = (name: string, size: number): unknown =>
    bandsOf(name).findLast(({ min }) => asCount(min) <= size)?.cost ?? pricing[name];
  const read = (size: number): Rates | undefined => {
    const rates = names.map((name) => rateAt(name, size));
    // No token costs a cent, so such a figure is for a million of them.
    const isPerToken = typeof rates[0] === "string" && Number(rates[0]) < 0.01 && Number(rates[1]) < 0.01;
    return isPerToken ? ratesOf(rates, TOKENS_PER_PRICE) : undefined;
  };
  const starts = new Set(names.flatMap(bandsOf).map(({ min }) => asCount(min)));
  const tiers = [...starts].flatMap((start) => tierOf(start - 1, read(start)));
  return priceOf(read(0), tiers);
}

/** xAI's form: ticks for a token, where 0 means that the rate is not given. */
function inTicks(entry: JsonObject): Price | undefined {
  const names = ["prompt_text_token_price", "completion_text_token_price", "cached_prompt_text_token_price"];
  const read = (suffix: string): Rates | undefined =>
    ratesOf(
      names.map((name) => entry[name + suffix] || entry[name] || undefined),
      TOKENS_PER_PRICE / TICKS_PER_DOLLAR,
    );
  return priceOf(read(""), tierOf(entry.long_context_threshold, read("_long_context")));
}

/** What a reply's `usage` says that the request cost. */
export function readCharge(usage: JsonObject): Pick<Usage, "charge"> {
  const ticks = amountOf(usage.cost_in_usd_ticks, 1 / TICKS_PER_DOLLAR);
  if (ticks) return { charge: { amount: ticks, isInDollars: true } };
  const amount = amountOf(usage.cost) ?? amountOf(asObject(usage.cost).total_cost) ?? amountOf(usage.estimated_cost);
  if (amount === undefined) return {};
  // With the user's own key, `cost` is only OpenRouter's fee. Without one, the upstream cost repeats it.
  const upstream = usage.is_byok === true ? amountOf(asObject(usage.cost_details).upstream_inference_cost) : 0;
  return { charge: { amount: amount + (upstream ?? 0), isInDollars: typeof usage.is_byok === "boolean" } };
}

function priceOf(rates: Rates | undefined, tiers: PriceTier[]): Price | undefined {
  return rates && tiers.length > 0 ? { ...rates, tiers } : rates;
}

function tierOf(size: unknown, rates: Rates | undefined): PriceTier[] {
  const above = asCount(size);
  return rates && above > 0 ? [{ above, ...rates }] : [];
}

function ratesOf(given: readonly unknown[], scale: number): Rates | undefined {
  const [input, output, cacheRead, cacheWrite, reasoning] = given.map((each) => amountOf(each, scale));
  if (input === undefined || output === undefined) return undefined;
  return { input, output, cacheRead, cacheWrite, reasoning: reasoning || undefined };
}

/** From a number or text. Routers give -1 for "it depends". */
function amountOf(given: unknown, scale = 1): number | undefined {
  if (typeof given !== "number" && (typeof given !== "string" || given.trim() === "")) return undefined;
  const amount = Number(given) * scale;
  return amount >= 0 && Number.isFinite(amount) ? Number(amount.toPrecision(10)) : undefined;
}
