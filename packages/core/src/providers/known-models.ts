import type { ModelRule } from "./presets";
import type { Settings } from "./profile";

/** Facts about model families, for when no list has them. They hold at any host. */
const FAMILIES: readonly ModelRule[] = [
  {
    match: /deepseek-(v4|flash)/i,
    settings: { context_window: 1_000_000, max_output_tokens: 384_000, efforts: ["none", "low", "high", "max"] },
  },
  { match: /deepseek-flash/i, settings: { images: true } },
];

export function matchingSettings(model: string, rules: readonly ModelRule[] = FAMILIES): Settings[] {
  return rules.filter((rule) => rule.match.test(model)).map((rule) => rule.settings);
}
