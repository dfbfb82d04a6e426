import type { Effort, Settings } from "../model/profile";

export interface ModelRule {
  /** Tested against the model's id in lower case. Every rule that matches applies, in order. */
  match: RegExp;
  settings: Settings;
}

const UP_TO_HIGH: Effort[] = ["low", "medium", "high"];
const ALL_FIVE: Effort[] = [...UP_TO_HIGH, "xhigh", "max"];

const family = (match: RegExp, settings: Settings): ModelRule => ({ match, settings });

/** Facts about model families, for when no list has them. Later rows refine earlier ones. */
const FAMILIES: readonly ModelRule[] = [
  family(/claude/, {
    images: true,
    context_window: 200_000,
    max_output_tokens: 128_000,
    thinking: "adaptive",
    efforts: ALL_FIVE,
  }),
  family(/claude-((opus|sonnet)-(4[.-][78]|5(?![.-]\d\b))|haiku-5)/, { efforts: ["none", ...ALL_FIVE] }),
  family(/claude-(opus|sonnet)-4[.-]6/, { efforts: ["none", ...UP_TO_HIGH, "max"] }),
  family(/claude-(3|\w+-4(?![.-][6-9]\b))/, {
    max_output_tokens: 64_000,
    thinking: "budget",
    efforts: ["none", ...UP_TO_HIGH],
  }),
  // Behind a gateway, Claude is cached only with marks. Open models that were tuned on its answers borrow its names.
  family(/^(?!.*(distill|qwen|llama|gemma|glm|gguf)).*(claude|\b(sonnet|opus|haiku)(?![a-z])|\bfable-\d)/, {
    cache_marks: "always",
    eager_tool_input: true,
  }),
  family(/gemini/, { images: true, context_window: 1_048_576, max_output_tokens: 65_536, thinking: "adaptive" }),
  family(/gemini-3-pro/, { efforts: ["low", "high"] }),
  family(/gemini-2/, { thinking: "budget", images_in_results: false }),
  family(/gemini-2\.5-flash/, { efforts: ["none", ...UP_TO_HIGH] }),
  family(/gemini-2\.0|gemma/, { thinking: "none", efforts: [] }),
  // These were trained on Codex's patches.
  family(/(^|[/.])(?:(?:chat)?gpt-[4-9]|codex-)/, { edit_tools: "patch" }),
  family(/(^|[/.])gpt-[5-9]/, { images: true, context_window: 272_000 }),
  family(/(^|[/.])gpt-4(o|\.1)/, { images: true, efforts: [] }),
  family(/deepseek-(v4|flash)/, {
    context_window: 1_000_000,
    max_output_tokens: 384_000,
    efforts: ["none", "low", "high", "max"],
  }),
  family(/^deepseek-flash/, { images: true }),
  family(/kimi-k(2\.[5-9]|3)|kimi-for-coding/, { images: true, context_window: 262_144 }),
  family(/glm-(4\.[67]|5)|minimax-m[2-9]/, { context_window: 200_000 }),
  family(/glm-5[.p-]4\b/, { images: true }),
  family(/minimax-m[3-9]/, { thinking: "adaptive" }),
  family(/grok-[4-9]/, { images: true, context_window: 256_000, efforts: [] }),
];

/** The level that each maker uses when a request names none. Hosts spell a version's point as `.`, `-` or `p`. */
const MAKER_EFFORTS: readonly [RegExp, Effort][] = [
  [/claude-(opus-5[.-][5-9]|sonnet-5[.-][6-9])\b/, "medium"],
  [/claude-(fable|mythos|(opus|sonnet)-(4[.-][6-9]|5)\b)/, "high"],
  [/gemini-(3([.-]1)?-pro|3-flash|4-(neon|hydrogen))/, "high"],
  [/grok-(4[.-][5-9]|[5-9])\b|deepseek-(v[4-9]|flash)|qwen-?4\b/, "high"],
  [/qwen-?3[.p-]8\b/, "xhigh"],
  [/kimi-(k[3-9]|for-coding)|(^|\/)k[3-9]\b/, "max"],
  [/glm-?(5[.p-][2-9]|[6-9])\b|minimax-m(3[.p-][1-9]\b|[4-9])/, "max"],
];

export function makerEffort(model: string): Effort | undefined {
  return MAKER_EFFORTS.find(([match]) => match.test(model.toLowerCase()))?.[1];
}

export function matchingSettings(model: string, rules: readonly ModelRule[] = FAMILIES): Settings[] {
  return rules.filter((rule) => rule.match.test(model.toLowerCase())).map((rule) => rule.settings);
}
