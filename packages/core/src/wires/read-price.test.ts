import { expect, test } from "vitest";
import { costAt } from "../model/price";
import { NO_USAGE } from "../model/usage";
import { AnthropicUsage } from "./anthropic/read-usage";
import { readDescribedPrice, readListedPrice } from "./read-price";
import { readCounts } from "./read-usage";

const costOfInput = (price, inputTokens, more = {}) => costAt(price, { ...NO_USAGE, inputTokens, ...more });
const tier = (size, input) => ({ tier: { type: "context", size }, input, output: 8 });
const LONG = { input: 2, output: 8 };

test.each([
  ["tiers", readDescribedPrice({ input: 1, output: 4, tiers: [tier(600_000, 9), tier(200_000, 2)] })],
  ["the older field", readDescribedPrice({ input: 1, output: 4, context_over_200k: LONG })],
  [
    "overrides",
    readListedPrice({
      pricing: {
        prompt: "0.000001",
        completion: "0.000004",
        overrides: [
          { min_prompt_tokens: 200_000, prompt: "0.000002" },
          { min_prompt_tokens: 300_000, utc_start: 100, prompt: "0" },
        ],
      },
    }),
  ],
  [
    "bands",
    readListedPrice({
      pricing: {
        input: "0.000001",
        output: "0.000004",
        input_tiers: [
          { cost: "0.000001", min: 0, max: 200_001 },
          { cost: "0.000002", min: 200_001 },
        ],
      },
    }),
  ],
  [
    "ticks",
    readListedPrice({
      prompt_text_token_price: 10_000,
      completion_text_token_price: 40_000,
      prompt_text_token_price_long_context: 20_000,
      long_context_threshold: 200_000,
    }),
  ],
])("a long request is billed whole at the higher rate: %s", (_, price) => {
  expect(costOfInput(price, 200_000)).toBeCloseTo(0.2);
  expect(costOfInput(price, 500_000)).toBeCloseTo(1);
});

test("the older field does not start a tier early", () => {
  const price = readDescribedPrice({ input: 1, output: 4, tiers: [tier(272_000, 2)], context_over_200k: LONG });
  expect(costOfInput(price, 250_000)).toBeCloseTo(0.25);
});

test("cached tokens count toward a tier, and keep their discount in it", () => {
  const price = readDescribedPrice({ input: 1, output: 4, cache_read: 0.1, tiers: [tier(200_000, 2)] });
  expect(costOfInput(price, 1e6, { cachedTokens: 900_000 })).toBeCloseTo(0.2 + 0.18);
});

test.each([
  [10, 7],
  [0, 4],
])("reasoning listed at %d", (reasoning, cost) => {
  const price = readDescribedPrice({ input: 1, output: 4, reasoning });
  expect(costOfInput(price, 0, { outputTokens: 1e6, reasoningTokens: 500_000 })).toBe(cost);
});

test.each([
  { prompt: "-1", completion: "-1" },
  { prompt: "", completion: "" },
  { input: 0.3, output: 0.9 },
  { input: "0.3", output: "0.9" },
])("%j is no price", (pricing) => {
  expect(readListedPrice({ pricing })).toBeUndefined();
});

test.each([
  [{ cost: 0.5, is_byok: false, cost_details: { upstream_inference_cost: 0.5 } }, 0.5, true],
  [{ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } }, 5.25, true],
  [{ cost_in_usd_ticks: 5e9 }, 0.5, true],
  [{ cost: 40 }, 40, false],
])("the provider's own figure in %j", (fields, amount, isInDollars) => {
  expect(readCounts({ prompt_tokens: 5, ...fields }).charge).toEqual({ amount, isInDollars });
  const usage = new AnthropicUsage(100_000);
  usage.start({ input_tokens: 5 });
  usage.update(fields);
  expect(usage.total().charge).toEqual({ amount, isInDollars });
});

test("Qwen's cache writes are read", () => {
  const usage = { prompt_tokens: 90, prompt_tokens_details: { cache_creation_input_tokens: 70 } };
  expect(readCounts(usage)).toMatchObject({ inputTokens: 90, cacheWriteTokens: 70 });
});
