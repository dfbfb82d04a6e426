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
  },
  cerebras: {
    name: "Cerebras",
    baseUrl: "https://api.cerebras.ai/v1",
    keyVariables: ["CEREBRAS_API_KEY"],
    settings: { ...STRICT, wire: "chat", reasoning_replay: "none" },
  },
  together: {
    name: "Together AI",
    baseUrl: "https://api.together.ai/v1",
    keyVariables: ["TOGETHER_API_KEY"],
    metadataId: "togetherai",
    settings: { ...SENDS_CAP, wire: "chat", reasoning_control: "enabled", efforts: ["none", "high"] },
  },
  fireworks: {
    name: "Fireworks AI",
    baseUrl: "https://api.fireworks.ai/inference/v1",
    keyVariables: ["FIREWORKS_API_KEY"],
    metadataId: "fireworks-ai",
    settings: { ...SENDS_CAP, wire: "chat" },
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
  },
  huggingface: {
    name: "Hugging Face",
    baseUrl: "https://router.huggingface.co/v1",
    keyVariables: ["HF_TOKEN"],
    settings: { ...STRICT, wire: "chat" },
    note: "Behaviour follows the routed backend. Pin one with `model:provider`.",
  },
  vercel: {
    name: "Vercel AI Gateway",
    baseUrl: "https://ai-gateway.vercel.sh/v1",
    keyVariables: ["AI_GATEWAY_API_KEY"],
    settings: { wire: "responses" },
  },
} satisfies Record<string, Preset>;
