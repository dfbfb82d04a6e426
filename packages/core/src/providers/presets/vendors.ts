import type { Settings } from "../../model/profile";
import type { ModelRule } from "../known-models";
import type { Preset } from "../preset";
import { SENDS_CAP } from "./shared";

const KIMI = {
  ...SENDS_CAP,
  wire: "chat",
  reasoning_control: "thinking",
  reasoning_required: true,
  // It refuses a property with no type, and an empty text beside calls.
  schema_form: "typed",
  message_form: "spec",
  call_ids: "any",
  efforts: ["none", "high"],
} as const;
const KIMI_RULES: ModelRule[] = [
  { match: /k2\.6/, settings: { reasoning_control: "thinking_kept" } },
  { match: /k2\.7-code/, settings: { reasoning_control: "none" } },
  {
    match: /(^|-)k[3-9]/,
    settings: { reasoning_control: "effort", efforts: ["low", "high", "max"], cache_options: true },
  },
];
const ZAI: Settings = {
  ...SENDS_CAP,
  reasoning_control: "thinking_preserved",
  structured_output: "object",
  tool_stream: true,
};
const ZAI_RULES: ModelRule[] = [{ match: /glm-(5\.[3-9]|[6-9])/, settings: { efforts: ["low", "high", "max"] } }];
const ZAI_KEYS = ["ZHIPU_API_KEY", "ZAI_API_KEY"];

/** Makers of models, at their main hosts. */
export const VENDORS = {
  xai: {
    name: "xAI",
    baseUrl: "https://api.x.ai/v1",
    keyVariables: ["XAI_API_KEY"],
    settings: { wire: "responses", web_search: "live", max_tools: 350 },
    models: ["grok-4.7"],
  },
  moonshot: {
    name: "Moonshot (Kimi)",
    baseUrl: "https://api.moonshot.ai/v1",
    wireUrls: { anthropic: "https://api.moonshot.ai/anthropic" },
    keyVariables: ["MOONSHOT_API_KEY"],
    describer: "kimi-k2.6",
    metadataId: "moonshotai",
    search: { api: "moonshot" },
    settings: KIMI,
    rules: KIMI_RULES,
    note: "Keys are regional. For China use `moonshotai-cn`, and for the plan `kimi-code-plan-global` or `kimi-code`.",
    family: "kimi",
    models: ["kimi-k3.1-pro", "kimi-k3", "kimi-k2.7-code"],
  },
  "kimi-code": {
    name: "Kimi Code plan, China",
    isPlan: true,
    baseUrl: "https://api.kimi.com/coding/v1",
    keyVariables: ["KIMI_API_KEY"],
    metadataId: "kimi-code-plan-cn",
    search: { api: "kimi-plan" },
    settings: KIMI,
    rules: KIMI_RULES,
    note: "For accounts at kimi.com. For kimi.ai use `kimi-code-plan-global`. The plan may restrict which clients it serves.",
    family: "kimi",
    models: ["kimi-for-coding", "k3.1-pro", "k3"],
  },
  zai: {
    name: "Z.ai",
    baseUrl: "https://api.z.ai/api/paas/v4",
    wireUrls: { anthropic: "https://api.z.ai/api/anthropic" },
    keyVariables: ZAI_KEYS,
    describer: "glm-5.3-flash",
    settings: { ...ZAI, wire: "chat", efforts: ["none", "high"] },
    rules: ZAI_RULES,
    search: { api: "zai" },
    note: "Billed by use. For the plan use `zai-coding`, and for China `zhipuai`.",
    family: "glm",
    models: ["glm-5.3", "glm-5.3-flash"],
  },
  "zai-coding": {
    name: "Z.ai coding plan",
    isPlan: true,
    baseUrl: "https://api.z.ai/api/v1",
    wireUrls: { chat: "https://api.z.ai/api/coding/paas/v4", anthropic: "https://api.z.ai/api/anthropic" },
    keyVariables: ZAI_KEYS,
    describer: "glm-5.3-flash",
    metadataId: "zai-coding-plan",
    search: { api: "zai-plan" },
    settings: { ...ZAI, wire: "responses" },
    rules: ZAI_RULES,
    note: "For China use `zhipuai-coding-plan`. Without a plan, use `zai`.",
    family: "glm",
    models: ["glm-5.3", "glm-5.3-flash"],
  },
  minimax: {
    name: "MiniMax",
    baseUrl: "https://api.minimax.io/anthropic",
    wireUrls: { chat: "https://api.minimax.io/v1", responses: "https://api.minimax.io/v1" },
    keyVariables: ["MINIMAX_API_KEY"],
    describer: "MiniMax-M3",
    settings: {
      wire: "anthropic",
      structured_output: "prompt",
      cumulative_reasoning: true,
      omit_fields: ["store", "include"],
    },
    rules: [
      { match: /minimax-m3/, settings: { efforts: ["none", "high"] } },
      {
        match: /minimax-m(3\.[1-9]|[4-9])/,
        settings: { efforts: ["low", "medium", "high", "xhigh", "max"] },
      },
    ],
    note: "Keys are regional. For China use `minimax-cn`, and for the plan `minimax-coding-plan`.",
    family: "minimax",
    models: ["MiniMax-M3.1-Flash", "MiniMax-M3"],
  },
  qwen: {
    name: "Qwen (Alibaba Cloud)",
    baseUrl: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
    wireUrls: { anthropic: "https://dashscope-intl.aliyuncs.com/apps/anthropic" },
    keyVariables: ["DASHSCOPE_API_KEY"],
    describer: "qwen3.8-flash",
    metadataId: "alibaba",
    settings: {
      wire: "chat",
      reasoning_control: "enable_thinking",
      thinking: "adaptive",
      structured_output: "object",
      efforts: ["none", "high"],
    },
    rules: [
      { match: /^qwen(3(\.[5-7])?)?-/, settings: { thinking: "budget" } },
      { match: /^qwen3\.8/, settings: { efforts: ["none", "low", "medium", "xhigh"] } },
      { match: /^qwen4/, settings: { efforts: ["none", "low", "high", "xhigh"] } },
      { match: /^qwen(3\.[6-9]|[4-9])/, settings: { optional_fields: { preserve_thinking: true } } },
    ],
    note: "Keys are regional. For China use `alibaba-cn`, and for a plan `alibaba-coding-plan` or `alibaba-token-plan`.",
    family: "alibaba",
    models: ["qwen3.8-max", "qwen3.8-flash"],
  },
  mimo: {
    name: "Xiaomi MiMo",
    baseUrl: "https://api.xiaomimimo.com/v1",
    wireUrls: { anthropic: "https://api.xiaomimimo.com/anthropic" },
    keyVariables: ["XIAOMI_API_KEY", "MIMO_API_KEY"],
    describer: "mimo-v2.6-flash",
    metadataId: "xiaomi",
    settings: {
      auth: "bearer",
      wire: "chat",
      reasoning_control: "thinking",
      reasoning_required: true,
      efforts: ["none", "low", "medium", "high"],
    },
    note: "Billed by use. For the plan use `xiaomi-token-plan-sgp`, `xiaomi-token-plan-ams` or `xiaomi-token-plan-cn`.",
    family: "xiaomi",
    models: ["mimo-v2.6-pro", "mimo-v2.6-flash"],
  },
  mistral: {
    name: "Mistral",
    baseUrl: "https://api.mistral.ai/v1",
    keyVariables: ["MISTRAL_API_KEY"],
    describer: "mistral-small-latest",
    settings: {
      wire: "chat",
      call_ids: "nine",
      assistant_after_tool: true,
      omit_fields: ["stream_options"],
      efforts: [],
    },
    models: ["mistral-large-4", "mistral-medium-latest"],
  },
} satisfies Record<string, Preset>;
