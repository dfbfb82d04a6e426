import type { ModelRule } from "../known-models";
import type { Preset } from "../preset";
import { CLAUDE_CHANGES_EFFORT, CLAUDE_LOADS_TOOLS } from "./shared";

const OPENCODE = {
  wire: "chat",
  session_header: "x-opencode-session",
  structured_output: "object",
  schema_form: "inline",
  ends_without_finish: true,
} as const;
/** Under `opencode.ai/inference`, each protocol has a path of its own. */
const OPENCODE_PATHS = {
  chat: "/openai/v1",
  responses: "/openai/v1",
  anthropic: "/anthropic/v1",
  gemini: "/google/v1beta",
};
const OPENCODE_RULES: ModelRule[] = [
  { match: /^(gpt|grok|muse)/, settings: { wire: "responses", structured_output: "schema" } },
  { match: /^(claude|qwen)/, settings: { wire: "anthropic" } },
  { match: /^gemini/, settings: { wire: "gemini", structured_output: "schema" } },
  { match: /^(deepseek|kimi|glm|mimo)/, settings: { reasoning_replay: "reasoning_content" } },
  { match: /^(deepseek|kimi|mimo)/, settings: { reasoning_required: true } },
  { match: /^kimi/, settings: { schema_form: "typed" } },
];

/** Services that resell other companies' models under one key. */
export const GATEWAYS = {
  "opencode-zen": {
    name: "OpenCode Zen",
    baseUrl: "https://opencode.ai/zen/v1",
    keyVariables: ["OPENCODE_API_KEY"],
    metadataId: "opencode",
    wirePaths: OPENCODE_PATHS,
    mixesWires: true,
    settings: OPENCODE,
    rules: [
      ...OPENCODE_RULES,
      CLAUDE_LOADS_TOOLS,
      CLAUDE_CHANGES_EFFORT,
      { match: /^claude-[a-z]+-[5-9]\b/, settings: { drop_stale_thinking: true } },
    ],
    hidden: /-free$|^big-pickle$/,
    note: "Billed by use. For the plan use `opencode-go`. The wire goes by model. Free models answer only OpenCode's own client.",
    family: "opencode",
    models: [
      "claude-sonnet-5-5",
      "claude-opus-5-5",
      "gpt-6.1-sol",
      "gemini-4-argon",
      "kimi-k3",
      "glm-5.3",
      "deepseek-v4.1-flash",
    ],
  },
  "opencode-go": {
    name: "OpenCode Go",
    isPlan: true,
    baseUrl: "https://opencode.ai/zen/go/v1",
    wirePaths: OPENCODE_PATHS,
    keyVariables: ["OPENCODE_API_KEY"],
    settings: OPENCODE,
    mixesWires: true,
    rules: [...OPENCODE_RULES, { match: /^minimax/, settings: { wire: "anthropic" } }],
    note: "The plan. Without one, use `opencode-zen`. The wire goes by model.",
    family: "opencode",
    models: ["glm-5.3", "kimi-k3.1-pro", "deepseek-v4.1-flash", "qwen3.8-max", "minimax-m3.1-flash", "mimo-v2.6-pro"],
  },
  openrouter: {
    name: "OpenRouter",
    baseUrl: "https://openrouter.ai/api/v1",
    keyVariables: ["OPENROUTER_API_KEY"],
    // With no engine named, a model gets its vendor's own search, and some of those open pages.
    search: {
      settings: {
        wire: "chat",
        extra_fields: { tools: [{ type: "openrouter:web_search", parameters: { engine: "exa" } }] },
      },
    },
    settings: { cost_in_dollars: true, wire: "chat", reasoning_control: "object", session_header: "x-session-id" },
    rules: [
      // Of the Qwen models, those that Alibaba serves itself are cached only with marks.
      { match: /^~?(anthropic\/|qwen\/.*-(max|plus|flash))/, settings: { cache_marks: "always" } },
      { match: /^~?moonshotai\//, settings: { schema_form: "typed" } },
    ],
    models: [
      "anthropic/claude-sonnet-5.5",
      "anthropic/claude-opus-5.5",
      "openai/gpt-6.1-sol",
      "google/gemini-4-argon",
      "moonshotai/kimi-k3.1-pro",
      "z-ai/glm-5.3",
      "deepseek/deepseek-v4.1-flash",
    ],
  },
} satisfies Record<string, Preset>;
