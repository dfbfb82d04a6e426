import { asCount, asObject, type JsonObject } from "../../json/values";
import type { Usage } from "../../model/usage";
import { readCharge } from "../read-price";
import { readCounts, readLifetimes } from "../read-usage";

/** Anthropic counts cached input apart from the rest, and later figures replace earlier ones. */
export class AnthropicUsage {
  private figures: JsonObject = {};
  private openingInput = 0;
  private hostedSteps = 0;
  /** Output of the requests before a pause. */
  private earlierOutput = 0;

  constructor(private readonly contextWindow: number) {}

  start(usage: unknown): void {
    this.earlierOutput += asCount(this.figures.output_tokens);
    this.figures = asObject(usage);
    this.openingInput = this.input();
    this.hostedSteps = 0;
  }

  update(usage: unknown): void {
    // Gateways fill the fields that they do not repeat with null or zero.
    const given = Object.entries(asObject(usage)).filter(([, value]) => value || value === false);
    this.figures = { ...this.figures, ...Object.fromEntries(given) };
  }

  countStep(): void {
    this.hostedSteps++;
  }

  total(): Usage {
    const { figures } = this;
    const billed = this.input();
    // A gateway may use its backend's names, or give only a total.
    if (billed === 0) return readCounts(figures);
    // Each hosted step bills the prompt again. Where that sum would make Codex compact, the repeats are taken off.
    const repeats = billed > this.contextWindow / 2 ? this.hostedSteps * this.openingInput : 0;
    const inputTokens = repeats ? Math.max(this.openingInput, billed - repeats) : billed;
    const cachedTokens = Math.min(asCount(figures.cache_read_input_tokens), inputTokens);
    return {
      inputTokens,
      cachedTokens,
      cacheWriteTokens: Math.min(asCount(figures.cache_creation_input_tokens), inputTokens - cachedTokens),
      ...readLifetimes(figures.cache_creation),
      outputTokens: this.earlierOutput + (asCount(figures.output_tokens) || readCounts(figures).outputTokens),
      reasoningTokens: asCount(asObject(figures.output_tokens_details).thinking_tokens),
      // After a pause, the figure is for the last request alone.
      ...(this.earlierOutput === 0 && readCharge(figures)),
    };
  }

  private input(): number {
    const { input_tokens: fresh, cache_read_input_tokens: read, cache_creation_input_tokens: written } = this.figures;
    return asCount(fresh) + asCount(read) + asCount(written);
  }
}
