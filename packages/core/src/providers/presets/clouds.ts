import type { Preset } from "../preset";

/** Cloud platforms, whose URLs depend on the user's account. */
export const CLOUDS = {
  azure: {
    name: "Azure OpenAI",
    baseUrl: "https://{AZURE_RESOURCE_NAME}.openai.azure.com/openai/v1",
    keyVariables: ["AZURE_OPENAI_API_KEY", "AZURE_API_KEY"],
    listing: "none",
    settings: { wire: "responses", auth: "api-key", developer_role: true, max_tools: 128 },
    note: "A model's name is its deployment's.",
  },
  bedrock: {
    name: "Amazon Bedrock",
    baseUrl: "https://bedrock-runtime.{AWS_REGION}.amazonaws.com/openai/v1",
    keyVariables: ["AWS_BEARER_TOKEN_BEDROCK"],
    listing: "none",
    metadataId: "amazon-bedrock",
    settings: { wire: "responses" },
    hidden: /^(?!.*openai)/,
    note: "Some models need the host `bedrock-mantle.REGION.api.aws`.",
  },
  "bedrock-claude": {
    name: "Claude on Amazon Bedrock",
    baseUrl: "https://bedrock-runtime.{AWS_REGION}.amazonaws.com/anthropic",
    keyVariables: ["AWS_BEARER_TOKEN_BEDROCK"],
    listing: "none",
    metadataId: "amazon-bedrock",
    settings: { wire: "anthropic" },
    hidden: /^(?!.*claude)/,
  },
} satisfies Record<string, Preset>;
