import type { Preset } from "../preset";
import { SENDS_CAP } from "./shared";
import { VENDORS } from "./vendors";

type Differences = Pick<Preset, "name" | "baseUrl" | "note"> & Partial<Preset>;

/** The same service under another plan or in another region. It has none of its sibling's addresses. */
function variantOf({ wireUrls: _urls, metadataId: _id, ...sibling }: Preset, differences: Differences): Preset {
  return { ...sibling, needsNaming: true, ...differences };
}

const { moonshot, zai, minimax, qwen, mimo } = VENDORS;

const ZHIPU = "https://open.bigmodel.cn/api";
const MINIMAX_CHINA = {
  baseUrl: "https://api.minimax.cn/anthropic",
  wireUrls: { chat: "https://api.minimax.cn/v1", responses: "https://api.minimax.cn/v1" },
};
const ALIBABA_CODING = {
  keyVariables: ["ALIBABA_CODING_PLAN_API_KEY"],
  models: ["qwen3.7-plus", "qwen3.6-plus"],
  describer: "qwen3.7-plus",
};
const ALIBABA_TOKENS = {
  keyVariables: ["ALIBABA_TOKEN_PLAN_API_KEY"],
  models: ["qwen3.8-max", "glm-5.3", "deepseek-v4.1-flash", "qwen3.8-flash"],
};
const ARK = {
  family: "volcengine",
  needsNaming: true,
  settings: { ...SENDS_CAP, wire: "chat", reasoning_control: "thinking", structured_output: "object" },
} as const;

function xiaomiPlan(region: string, place: string): Preset {
  const host = `https://token-plan-${region}.xiaomimimo.com`;
  return variantOf(mimo, {
    name: `Xiaomi MiMo token plan, ${place}`,
    isPlan: true,
    baseUrl: `${host}/v1`,
    wireUrls: { anthropic: `${host}/anthropic` },
    note: "Use the region that your plan's page shows. Without a plan, use `mimo`.",
  });
}

/** Their ids are those of models.dev. */
export const PLANS_AND_REGIONS = {
  "moonshotai-cn": variantOf(moonshot, {
    name: "Moonshot (Kimi), China",
    baseUrl: "https://api.moonshot.cn/v1",
    wireUrls: { anthropic: "https://api.moonshot.cn/anthropic" },
    note: "Keys are regional. Outside China use `moonshot`, and for the plan `kimi-code`.",
  }),
  "kimi-code-plan-global": variantOf(VENDORS["kimi-code"], {
    name: "Kimi Code plan, global",
    isPlan: true,
    baseUrl: "https://api.kimi.ai/coding/v1",
    note: "For accounts at kimi.ai. For kimi.com use `kimi-code`. The plan may restrict which clients it serves.",
  }),
  zhipuai: variantOf(zai, {
    name: "Zhipu BigModel, China",
    baseUrl: `${ZHIPU}/paas/v4`,
    wireUrls: { anthropic: `${ZHIPU}/anthropic` },
    keyVariables: ["ZHIPU_API_KEY"],
    note: "Billed by use. For the plan use `zhipuai-coding-plan`, and outside China `zai`.",
  }),
  "zhipuai-coding-plan": variantOf(VENDORS["zai-coding"], {
    name: "Zhipu coding plan, China",
    isPlan: true,
    baseUrl: `${ZHIPU}/v1`,
    wireUrls: { chat: `${ZHIPU}/coding/paas/v4`, anthropic: `${ZHIPU}/anthropic` },
    keyVariables: ["ZHIPU_API_KEY"],
    note: "Outside China use `zai-coding`. Without a plan, use `zhipuai`.",
  }),
  "minimax-coding-plan": variantOf(minimax, {
    name: "MiniMax plan",
    isPlan: true,
    baseUrl: minimax.baseUrl,
    wireUrls: minimax.wireUrls,
    note: "Takes the plan's own key. For China use `minimax-cn-coding-plan`.",
  }),
  "minimax-cn": variantOf(minimax, {
    ...MINIMAX_CHINA,
    name: "MiniMax, China",
    note: "Keys are regional. Outside China use `minimax`, and for the plan `minimax-cn-coding-plan`.",
  }),
  "minimax-cn-coding-plan": variantOf(minimax, {
    ...MINIMAX_CHINA,
    name: "MiniMax plan, China",
    isPlan: true,
    note: "Takes the plan's own key. Outside China use `minimax-coding-plan`.",
  }),
  "alibaba-cn": variantOf(qwen, {
    name: "Qwen (Alibaba Cloud), China",
    baseUrl: "https://dashscope.aliyuncs.com/compatible-mode/v1",
    wireUrls: { anthropic: "https://dashscope.aliyuncs.com/apps/anthropic" },
    note: "Keys are regional. Outside China use `qwen`, and for a plan `alibaba-coding-plan-cn` or `alibaba-token-plan-cn`.",
  }),
  "alibaba-coding-plan": variantOf(qwen, {
    ...ALIBABA_CODING,
    name: "Alibaba coding plan",
    isPlan: true,
    baseUrl: "https://coding-intl.dashscope.aliyuncs.com/v1",
    note: "Takes the plan's own key. For China use `alibaba-coding-plan-cn`.",
  }),
  "alibaba-coding-plan-cn": variantOf(qwen, {
    ...ALIBABA_CODING,
    name: "Alibaba coding plan, China",
    isPlan: true,
    baseUrl: "https://coding.dashscope.aliyuncs.com/v1",
    note: "Takes the plan's own key. Outside China use `alibaba-coding-plan`.",
  }),
  "alibaba-token-plan": variantOf(qwen, {
    ...ALIBABA_TOKENS,
    name: "Alibaba token plan",
    isPlan: true,
    baseUrl: "https://token-plan.ap-southeast-1.maas.aliyuncs.com/compatible-mode/v1",
    note: "Takes the plan's own key. For China use `alibaba-token-plan-cn`.",
  }),
  "alibaba-token-plan-cn": variantOf(qwen, {
    ...ALIBABA_TOKENS,
    name: "Alibaba token plan, China",
    isPlan: true,
    baseUrl: "https://token-plan.cn-beijing.maas.aliyuncs.com/compatible-mode/v1",
    note: "Takes the plan's own key. Outside China use `alibaba-token-plan`.",
  }),
  "xiaomi-token-plan-sgp": xiaomiPlan("sgp", "Singapore"),
  "xiaomi-token-plan-ams": xiaomiPlan("ams", "Europe"),
  "xiaomi-token-plan-cn": xiaomiPlan("cn", "China"),
  volcengine: {
    ...ARK,
    name: "Volcengine Ark, China",
    baseUrl: "https://ark.cn-beijing.volces.com/api/v3",
    keyVariables: ["ARK_API_KEY"],
    models: ["doubao-seed-2-1-pro-260628", "deepseek-v4-pro-ga-260813"],
    note: "Billed by use, even with a plan. For the plan use `volcengine-coding-plan`.",
  },
  "volcengine-coding-plan": {
    ...ARK,
    name: "Volcengine Ark coding plan, China",
    isPlan: true,
    baseUrl: "https://ark.cn-beijing.volces.com/api/coding/v3",
    wireUrls: { anthropic: "https://ark.cn-beijing.volces.com/api/coding" },
    keyVariables: ["ARK_CODING_PLAN_API_KEY"],
    models: ["glm-5.3", "kimi-k3", "deepseek-v4-pro", "doubao-seed-evolving"],
    note: "Without a plan, use `volcengine`.",
  },
} satisfies Record<string, Preset>;
