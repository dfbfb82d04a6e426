import type { Preset } from "../preset";
import { SENDS_CAP, STRICT } from "./shared";

/** Services that run or route to many makers' models. */
export const HOSTS = {
  groq: {
    name: "Groq",
    baseUrl: "https://api.groq.com/openai/v1",
    keyVariables: ["GROQ_API_KEY"],
    settings: {
      wire: "chat",
      reasoning_replay: "none",
      max_tools: 128,
      omit_fields: ["prompt_cache_key", "store", "include"],
    },
    models: ["openai/gpt-oss-120b", "qwen/qwen3.8-27b"],
  },
  cerebras: {
    name: "Cerebras",
    baseUrl: "https://api.cerebras.ai/v1",
    keyVariables: ["CEREBRAS_API_KEY"],
    settings: { ...STRICT, wire: "chat", reasoning_replay: "none" },
    models: ["gpt-oss-120b", "qwen-3.8-27b"],
  },
  together: {
    name: "Together AI",
    baseUrl: "https://api.together.ai/v1",
    keyVariables: ["TOGETHER_API_KEY"],
    metadataId: "togetherai",
    settings: { ...SENDS_CAP, wire: "chat", reasoning_control: "enabled", efforts: ["none", "high"] },
    models: ["zai-org/GLM-5.3", "moonshotai/Kimi-K3", "deepseek-ai/DeepSeek-V4.1-Flash"],
  },
  fireworks: {
    name: "Fireworks AI",
    baseUrl: "https://api.fireworks.ai/inference/v1",
    keyVariables: ["FIREWORKS_API_KEY"],
    metadataId: "fireworks-ai",
    settings: { ...SENDS_CAP, wire: "chat", session_header: "x-session-affinity" },
    models: [
      "accounts/fireworks/models/glm-5p3",
      "accounts/fireworks/models/kimi-k3",
      "accounts/fireworks/models/deepseek-v4p1-flash",
    ],
  },
  nvidia: {
    name: "NVIDIA NIM",
    baseUrl: "https://integrate.api.nvidia.com/v1",
    keyVariables: ["NVIDIA_API_KEY"],
    settings: {
      ...SENDS_CAP,
      wire: "chat",
      reasoning_control: "template",
      omit_fields: ["parallel_tool_calls", "prompt_cache_key"],
      efforts: ["none", "high"],
    },
    models: ["z-ai/glm-5.3", "deepseek-ai/deepseek-v4.1-flash"],
  },
  huggingface: {
    name: "Hugging Face",
    baseUrl: "https://router.huggingface.co/v1",
    keyVariables: ["HF_TOKEN"],
    settings: { ...STRICT, wire: "chat" },
    note: "Behaviour follows the routed backend. Pin one with `model:provider`.",
    models: ["zai-org/GLM-5.3", "moonshotai/Kimi-K3", "deepseek-ai/DeepSeek-V4.1-Flash"],
  },
  vercel: {
    name: "Vercel AI Gateway",
    baseUrl: "https://ai-gateway.vercel.sh/v1",
    keyVariables: ["AI_GATEWAY_API_KEY"],
    settings: { wire: "responses", session_header: "x-session-affinity", cache_ttl_field: true },
    rules: [
      // These makers cache only up to a mark, and the gateway sets none unless asked.
      { match: /^(anthropic|minimax|alibaba)\//, settings: { optional_fields: { caching: "auto" } } },
      { match: /^moonshotai\//, settings: { schema_form: "typed" } },
    ],
    models: [
      "anthropic/claude-sonnet-5.5",
      "anthropic/claude-opus-5.5",
      "openai/gpt-6.1-sol",
      "google/gemini-4-argon",
      "moonshotai/kimi-k3.1-pro",
      "zai/glm-5.3",
      "deepseek/deepseek-v4.1-flash",
    ],
  },
} satisfies Record<string, Preset>;
