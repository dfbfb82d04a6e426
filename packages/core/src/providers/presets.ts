import type { Settings } from "./profile";

export interface ModelRule {
  /** Tested against the model's id. Every rule that matches applies, in order. */
  match: RegExp;
  settings: Settings;
}

export interface Preset {
  name: string;
  baseUrl: string;
  /** Conventional names of the key's variable. The first that is set is used. */
  keyVariables: readonly string[];
  /** A server on this machine. It needs no key. */
  isLocal?: boolean;
  settings: Settings;
  rules?: readonly ModelRule[];
  /** Offered when the provider's own list is not known. */
  models?: readonly string[];
}

const OPENCODE: Settings = { wire: "chat", session_header: "x-opencode-session", structured_output: "object" };
const OPENCODE_RULES: ModelRule[] = [
  { match: /^(gpt|grok|muse)/, settings: { wire: "responses", structured_output: "schema" } },
  { match: /^(deepseek|kimi|glm|mimo)/, settings: { reasoning_replay: "reasoning_content" } },
  { match: /^(deepseek|kimi|mimo)/, settings: { reasoning_required: true } },
  { match: /^kimi/, settings: { schema_form: "inline" } },
];

export const PRESETS: Readonly<Record<string, Preset>> = {
  openai: {
    name: "OpenAI",
    baseUrl: "https://api.openai.com/v1",
    keyVariables: ["OPENAI_API_KEY"],
    settings: { wire: "native", images: true },
  },
  deepseek: {
    name: "DeepSeek",
    baseUrl: "https://api.deepseek.com",
    keyVariables: ["DEEPSEEK_API_KEY"],
    settings: { wire: "responses", reasoning_required: true, reasoning_control: "thinking" },
    models: ["deepseek-v4-pro", "deepseek-flash"],
  },
  "opencode-zen": {
    name: "OpenCode Zen",
    baseUrl: "https://opencode.ai/zen/v1",
    keyVariables: ["OPENCODE_API_KEY"],
    settings: { ...OPENCODE, ends_without_finish: true },
    rules: OPENCODE_RULES,
  },
  "opencode-go": {
    name: "OpenCode Go",
    baseUrl: "https://opencode.ai/zen/go/v1",
    keyVariables: ["OPENCODE_API_KEY"],
    settings: { ...OPENCODE, ends_without_finish: true },
    rules: OPENCODE_RULES,
  },
  openrouter: {
    name: "OpenRouter",
    baseUrl: "https://openrouter.ai/api/v1",
    keyVariables: ["OPENROUTER_API_KEY"],
    settings: { wire: "chat", reasoning_control: "object", session_header: "x-session-id" },
    rules: [{ match: /^~?anthropic\//, settings: { cache_marks: "always" } }],
  },
  ollama: {
    name: "Ollama",
    baseUrl: "http://localhost:11434/v1",
    keyVariables: ["OLLAMA_API_KEY"],
    isLocal: true,
    settings: { wire: "chat", omit_fields: ["tool_choice"] },
  },
};
