import type { Preset } from "../preset";
import { CLAUDE_CHANGES_EFFORT, SENDS_CAP, STRICT } from "./shared";

/** Makers of models who supply the default before any gateway does. */
export const FIRST_CHOICES = {
  openai: {
    name: "OpenAI",
    baseUrl: "https://api.openai.com/v1",
    keyVariables: ["OPENAI_API_KEY"],
    search: { settings: { wire: "responses", web_search: "live" } },
    settings: { wire: "native", images: true },
    // These came before the dialect.
    rules: [{ match: /^(gpt-4|o\d)/, settings: { wire: "responses", max_tools: 128 } }],
  },
  chatgpt: {
    name: "ChatGPT subscription",
    baseUrl: "https://chatgpt.com/backend-api/codex",
    keyVariables: [],
    listing: "none",
    settings: { wire: "native", auth: "codex-login", images: true, omit_fields: ["max_output_tokens"] },
    note: "Uses Codex's own login.",
  },
  anthropic: {
    name: "Anthropic",
    baseUrl: "https://api.anthropic.com",
    keyVariables: ["ANTHROPIC_API_KEY"],
    settings: { wire: "anthropic", web_search: "indexed", deferred_tools: true, drop_stale_thinking: true },
    rules: [{ match: /^claude-(3|\w+-4(-[01]\b|-\d{8}))/, settings: { deferred_tools: false } }, CLAUDE_CHANGES_EFFORT],
    models: ["claude-opus-5-5", "claude-sonnet-5-5"],
  },
  gemini: {
    name: "Google Gemini",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    wireUrls: { chat: "https://generativelanguage.googleapis.com/v1beta/openai" },
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
    metadataId: "google",
    search: { settings: { wire: "gemini" }, match: /gemini/ },
    settings: { ...STRICT, wire: "gemini", web_search: "indexed", max_tools: 512 },
    rules: [{ match: /gemini-2|gemma/, settings: { web_search: "none", structured_output: "prompt" } }],
    models: ["gemini-4-argon", "gemini-3.8-flash"],
  },
  deepseek: {
    name: "DeepSeek",
    baseUrl: "https://api.deepseek.com",
    wireUrls: { anthropic: "https://api.deepseek.com/anthropic" },
    keyVariables: ["DEEPSEEK_API_KEY"],
    // Its Responses endpoint may ignore the search tool.
    search: { settings: { wire: "anthropic" } },
    describer: "deepseek-flash",
    settings: { ...SENDS_CAP, wire: "responses", reasoning_required: true, reasoning_control: "thinking" },
    models: ["deepseek-v4-pro", "deepseek-flash"],
  },
} satisfies Record<string, Preset>;
