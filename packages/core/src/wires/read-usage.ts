import { asCount, asObject, type JsonObject } from "../json/values";
import type { Usage } from "../model/usage";
import { readCharge } from "./read-price";
import { asText } from "./read-text";

// Gateways pass on their backend's names, whatever protocol they speak themselves.
const INPUT = ["prompt_tokens", "input_tokens", "promptTokens", "inputTokens", "promptTokenCount", "prompt_eval_count"];
const OUTPUT = [
  "completion_tokens",
  "output_tokens",
  "completionTokens",
  "outputTokens",
  "candidatesTokenCount",
  "eval_count",
];
const TOTAL = ["total_tokens", "totalTokens", "totalTokenCount"];
const CACHED = [
  "cached_tokens",
  "prompt_cache_hit_tokens",
  "num_cached_tokens",
  "cache_read_input_tokens",
  "cache_read_tokens",
  "cached_prompt_tokens",
  "cached_input_tokens",
  "cachedTokens",
  "cacheReadInputTokens",
  "cachedContentTokenCount",
];
const CACHE_WRITE = ["cache_write_tokens", "cache_creation_input_tokens", "cache_creation_tokens"];
const REASONING = ["reasoning_tokens", "reasoningTokens", "thinking_tokens", "thoughtsTokenCount"];

/** Reads token counts under any of their usual names. What is left out is worked out from the total. */
export function readCounts(usage: JsonObject): Usage {
  const inputDetails = asObject(
    usage.prompt_tokens_details ?? usage.input_tokens_details ?? usage.prompt_token_details,
  );
  const outputDetails = asObject(usage.completion_tokens_details ?? usage.output_tokens_details);
  const cachedTokens = count(inputDetails, CACHED) || count(usage, CACHED);
  const cacheWriteTokens = count(inputDetails, CACHE_WRITE) || count(usage, CACHE_WRITE);
  const reasoningTokens = count(outputDetails, REASONING) || count(usage, REASONING);
  const [input, output, total] = [count(usage, INPUT), count(usage, OUTPUT), count(usage, TOTAL)];

  // Some hosts count the cache beside the input, or reasoning beside the output, and not inside it.
  const cache = cachedTokens + cacheWriteTokens;
  const hasAnthropicNames = !total && "input_tokens" in usage && "cache_read_input_tokens" in usage;
  const isCacheBeside = hasAnthropicNames || cachedTokens > input || total === input + cache + output;
  const statedInput = isCacheBeside ? input + cache : input;
  const statedOutput = reasoningTokens > output ? output + reasoningTokens : output;
  const inputTokens = input || !total ? statedInput : Math.max(total - statedOutput, 0);
  const outputTokens = Math.max(statedOutput, total - inputTokens);
  const lifetimes = readLifetimes(usage.cache_creation ?? inputDetails.cache_creation_token_details);
  return {
    inputTokens,
    cachedTokens,
    cacheWriteTokens,
    ...lifetimes,
    outputTokens,
    reasoningTokens,
    ...readCharge(usage),
  };
}

/** Anthropic's split of the cache writes by how long they last. Zeros throughout say nothing. */
export function readLifetimes(split: unknown): Pick<Usage, "hourWriteTokens"> {
  const { ephemeral_5m_input_tokens: short, ephemeral_1h_input_tokens: long } = asObject(split);
  return asCount(short) + asCount(long) > 0 ? { hourWriteTokens: asCount(long) } : {};
}

function count(fields: JsonObject, names: readonly string[]): number {
  for (const name of names) {
    const value = fields[name] ? asCount(Number(asText(fields[name]))) : 0;
    if (value > 0) return value;
  }
  return 0;
}
