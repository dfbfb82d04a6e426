import type { ModelRule, Preset } from "../preset";

const OPENCODE = {
  wire: "chat",
  session_header: "x-opencode-session",
  structured_output: "object",
  schema_form: "inline",
  ends_without_finish: true,
} as const;
const OPENCODE_RULES: ModelRule[] = [
  { match: /^(gpt|grok|muse)/, settings: { wire: "responses", structured_output: "schema" } },
  { match: /^(claude|qwen)/, settings: { wire: "anthropic" } },
  { match: /^gemini/, settings: { wire: "gemini", structured_output: "schema" } },
  { match: /^(deepseek|kimi|glm|mimo)/, settings: { reasoning_replay: "reasoning_content" } },
  { match: /^(deepseek|kimi|mimo)/, settings: { reasoning_required: true } },
];

/** Services that resell other companies' models under one key. */
export const GATEWAYS = {
  "opencode-zen": {
    name: "OpenCode Zen",
    baseUrl: "https://opencode.ai/zen/v1",
    keyVariables: ["OPENCODE_API_KEY"],
    metadataId: "opencode",
    mixesWires: true,
    settings: OPENCODE,
    rules: OPENCODE_RULES,
    hidden: /-free$|^big-pickle$/,
    note: "The wire goes by model. Free models answer only OpenCode's own client.",
  },
  "opencode-go": {
    name: "OpenCode Go",
    baseUrl: "https://opencode.ai/zen/go/v1",
    keyVariables: ["OPENCODE_API_KEY"],
    settings: OPENCODE,
    mixesWires: true,
    rules: [...OPENCODE_RULES, { match: /^minimax/, settings: { wire: "anthropic" } }],
    note: "The wire goes by model.",
  },
  openrouter: {
    name: "OpenRouter",
    baseUrl: "https://openrouter.ai/api/v1",
    keyVariables: ["OPENROUTER_API_KEY"],
    search: { settings: { wire: "chat", extra_fields: { tools: [{ type: "openrouter:web_search" }] } } },
    settings: { wire: "chat", reasoning_control: "object", session_header: "x-session-id" },
    rules: [{ match: /^~?anthropic\//, settings: { cache_marks: "always" } }],
  },
} satisfies Record<string, Preset>;
