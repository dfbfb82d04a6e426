import type { Cloud } from "../cloud";
import type { Preset } from "../preset";
import { CLAUDE_LOADS_TOOLS, STRICT } from "./shared";

const AZURE = {
  name: "Azure OpenAI and Foundry",
  baseUrl: "https://{AZURE_RESOURCE_NAME}.openai.azure.com/openai/v1",
  wireUrls: { anthropic: "https://{AZURE_RESOURCE_NAME}.services.ai.azure.com/anthropic" },
  wirePaths: { responses: "/openai/v1", chat: "/openai/v1", anthropic: "/anthropic" },
  mixesWires: true,
  keyVariables: ["AZURE_OPENAI_API_KEY", "AZURE_API_KEY"],
  keyCommand: [
    "az",
    "account",
    "get-access-token",
    "--resource",
    "https://ai.azure.com",
    "--query",
    "accessToken",
    "--output",
    "tsv",
  ],
  listing: "none",
  settings: { wire: "responses", auth: "api-key", developer_role: true, max_tools: 128 },
  rules: [
    { match: /^(grok|deepseek|kimi|llama|phi|mistral|ministral|codestral|cohere)/, settings: STRICT },
    { match: /claude/, settings: { wire: "anthropic", auth: "wire", max_tools: 0 } },
    CLAUDE_LOADS_TOOLS,
  ],
  models: ["gpt-6.1-sol", "gpt-6.1-terra", "claude-opus-5-5", "claude-sonnet-5-5"],
  cloud: {
    hosts: /\.(openai|services\.ai|cognitiveservices)\.azure\.com$/,
    parts: { AZURE_RESOURCE_NAME: { question: "The resource's name" } },
    signIn: {
      name: "your Azure sign-in",
      login: "az login",
      isBearer: true,
    },
  },
  note: "A model's name is its deployment's.",
} satisfies Preset;

/** The same service at the address of an AI Services resource, with the variables that models.dev gives that. */
const AZURE_AI_SERVICES = {
  ...AZURE,
  name: "Azure AI Services",
  baseUrl: "https://{AZURE_COGNITIVE_SERVICES_RESOURCE_NAME}.cognitiveservices.azure.com/openai/v1",
  wireUrls: { anthropic: "https://{AZURE_COGNITIVE_SERVICES_RESOURCE_NAME}.services.ai.azure.com/anthropic" },
  keyVariables: ["AZURE_COGNITIVE_SERVICES_API_KEY"],
  needsNaming: true,
  cloud: { ...AZURE.cloud, parts: { AZURE_COGNITIVE_SERVICES_RESOURCE_NAME: AZURE.cloud.parts.AZURE_RESOURCE_NAME } },
} satisfies Preset;

const AWS: Cloud = {
  hosts: /(^|\.)bedrock-(runtime|mantle)(-fips)?\.[a-z]+(-[a-z]+)+-\d+\.((vpce\.)?amazonaws\.com|api\.aws)$/,
  parts: { AWS_REGION: { question: "The AWS region, such as us-east-1", variables: ["AWS_DEFAULT_REGION"] } },
  // A prefix names an inference profile, which only the regions of its geography can call.
  served: [
    { models: /^us\./, at: /runtime(-fips)?\.us-(east|west)-/ },
    { models: /^us-gov\./, at: /runtime(-fips)?\.us-gov-/ },
    { models: /^eu\./, at: /runtime\.eu-/ },
    { models: /^jp\./, at: /runtime\.ap-northeast-[13]\./ },
    { models: /^au\./, at: /runtime\.ap-southeast-[246]\./ },
    { models: /^in\./, at: /runtime\.ap-south-[12]\./ },
    { models: /^apac\./, at: /runtime\.ap-/ },
    { models: /^global\./, at: /^(?!.*(bedrock-mantle|us-gov-))/ },
    { models: /^(anthropic\.|openai\.gpt-\d)/, at: /bedrock-mantle/ },
    { models: /^openai\.gpt-oss-\d+b$/, at: /bedrock-mantle[^/]*\/v1/ },
  ],
  signIn: {
    name: "your AWS profile",
    login: "aws login",
    account: { option: "--profile", variable: "AWS_PROFILE" },
    signsFor: { regionVariable: "AWS_REGION" },
  },
};

/** A geography's profile keeps prompts inside it, so it comes before the global one. */
const inProfiles = (model: string, ...geographies: string[]): string[] =>
  [...geographies, "global"].map((prefix) => `${prefix}.${model}`);
const BEDROCK_CLAUDES = [
  ...inProfiles("anthropic.claude-opus-5-5", "us", "eu", "jp", "au"),
  ...inProfiles("anthropic.claude-sonnet-5-5", "us", "eu", "au"),
];
const BEDROCK = {
  keyVariables: ["AWS_BEARER_TOKEN_BEDROCK"],
  keyCommand: ["aws", "configure", "export-credentials"],
  listing: "none",
  metadataId: "amazon-bedrock",
  cloud: AWS,
} satisfies Partial<Preset>;

const VERTEX_PATH = "/v1/projects/{GOOGLE_CLOUD_PROJECT}/locations/{GOOGLE_CLOUD_LOCATION}/publishers/google";
const VERTEX = {
  name: "Google Vertex AI",
  baseUrl: `https://aiplatform.googleapis.com${VERTEX_PATH}`,
  wirePaths: { gemini: "/publishers/google", anthropic: "/publishers/anthropic", chat: "/endpoints/openapi" },
  keyVariables: [],
  keyCommand: ["gcloud", "auth", "application-default", "print-access-token"],
  listing: "none",
  metadataId: "google-vertex",
  settings: { wire: "gemini", auth: "bearer", raw_predict: true },
  rules: [
    // It refuses the ids of calls.
    { match: /^gemini/, settings: { message_form: "spec", max_tools: 512 } },
    { match: /^gemini-2/, settings: { structured_output: "prompt" } },
    { match: /^claude/, settings: { wire: "anthropic" } },
    CLAUDE_LOADS_TOOLS,
    { match: /^(?!models\/).*\//, settings: { ...STRICT, wire: "chat" } },
  ],
  models: [
    "gemini-4-argon",
    "claude-opus-5-5@default",
    "claude-sonnet-5-5@default",
    "gemini-3.8-flash",
    "claude-sonnet-4-6@default",
  ],
  // Mistral's models have an endpoint of their own.
  hidden: /^(mistral|codestral)|-(image|tts)\b/,
  cloud: {
    hosts: /^([\w-]+-)?aiplatform\.(\w+\.rep\.)?googleapis\.com$/,
    parts: {
      GOOGLE_CLOUD_PROJECT: {
        question: "The Google Cloud project's id",
        variables: ["GOOGLE_VERTEX_PROJECT", "ANTHROPIC_VERTEX_PROJECT_ID"],
      },
      GOOGLE_CLOUD_LOCATION: {
        question: "The location: global, us, eu or a region",
        variables: ["GOOGLE_VERTEX_LOCATION", "CLOUD_ML_REGION"],
        usual: "global",
      },
    },
    root: /\/locations\/[\w-]+$/,
    otherUrls: [
      {
        part: "GOOGLE_CLOUD_LOCATION",
        match: /^(us|eu)$/,
        url: `https://aiplatform.{GOOGLE_CLOUD_LOCATION}.rep.googleapis.com${VERTEX_PATH}`,
      },
      {
        part: "GOOGLE_CLOUD_LOCATION",
        match: /-/,
        url: `https://{GOOGLE_CLOUD_LOCATION}-aiplatform.googleapis.com${VERTEX_PATH}`,
      },
    ],
    // A gateway's URL names no location, and is offered every model.
    served: [
      { models: /^gemini-[3-9]|^claude-(?!3|\w+-4(-[0-6])?(@|$))/, at: /^(?!.*\/locations\/\w+-)/ },
      { models: /-preview|\//, at: /^(?!.*\/locations\/(?!global(\/|$)))/ },
    ],
    signIn: {
      name: "Google's default credentials",
      login: "gcloud auth application-default login",
    },
  },
  note: "Gemini and Claude. Enable Claude in the Model Garden first.",
} satisfies Preset;

/** Cloud platforms, whose URLs depend on the user's account. */
export const CLOUDS = {
  azure: AZURE,
  bedrock: {
    ...BEDROCK,
    name: "Amazon Bedrock",
    baseUrl: "https://bedrock-runtime.{AWS_REGION}.amazonaws.com/openai/v1",
    wirePaths: { responses: "/openai/v1", chat: "/openai/v1", anthropic: "/anthropic" },
    modelUrls: [
      { match: /^openai\.gpt-oss-\d+b$/, url: "https://bedrock-mantle.{AWS_REGION}.api.aws/v1" },
      {
        match: /^(openai\.gpt-\d|xai\.|google\.gemma-4)/,
        url: "https://bedrock-mantle.{AWS_REGION}.api.aws/openai/v1",
      },
    ],
    settings: { wire: "responses" },
    rules: [
      // Bedrock takes the whole cap from the minute's quota when a request starts.
      { match: /claude/, settings: { wire: "anthropic", usual_output_tokens: 64_000 } },
      { match: /gpt-oss.*:0$/, settings: { wire: "chat" } },
    ],
    models: [...inProfiles("openai.gpt-6.1-sol", "us"), ...BEDROCK_CLAUDES],
    hidden: /^(?!.*(openai|claude))|safeguard/,
    note: "OpenAI's models and Claude.",
  },
  "bedrock-claude": {
    ...BEDROCK,
    name: "Claude on Amazon Bedrock",
    baseUrl: "https://bedrock-runtime.{AWS_REGION}.amazonaws.com/anthropic",
    settings: { wire: "anthropic" },
    models: BEDROCK_CLAUDES,
    hidden: /^(?!.*claude)/,
  },
  vertex: VERTEX,
  "azure-cognitive-services": AZURE_AI_SERVICES,
} satisfies Record<string, Preset>;
