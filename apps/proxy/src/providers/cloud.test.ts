import { PRESETS } from "@dragoman/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { signBedrockKey } from "./bedrock-key";
import { findProviders } from "./find-providers";
import { describeModels } from "./models/models-dev";
import { providerUrl } from "./provider";
import { Registry } from "./registry/registry";

function registryOf(id, table, env, models = {}) {
  const sources = { config: { providers: { [id]: table } }, env, keys: new Map(), presets: PRESETS };
  const [provider] = findProviders(sources);
  const database = { [provider.preset.metadataId ?? id]: { models } };
  const lists = new Map([[provider, { described: describeModels(database, provider, PRESETS) }]]);
  return new Registry(sources, [provider], lists);
}

function routeOf(slug, table, env, models) {
  const [{ provider, profile }] = registryOf(slug.split("/")[0], table, env, models).resolve(slug);
  return `${profile.wire} ${providerUrl(provider, profile, "").href}`;
}

const AZURE = { AZURE_RESOURCE_NAME: "Mine" };
const AWS = { AWS_REGION: "eu-west-1" };
const google = (location) => ({ GOOGLE_CLOUD_PROJECT: "p", GOOGLE_CLOUD_LOCATION: location });
const vertexAt = (host, location) => `https://${host}.googleapis.com/v1/projects/p/locations/${location}`;

test.each([
  ["azure/gpt-6-sol", AZURE, "responses https://mine.openai.azure.com/openai/v1"],
  ["azure/grok-4.7", AZURE, "chat https://mine.openai.azure.com/openai/v1"],
  ["azure/claude-opus-5", AZURE, "anthropic https://mine.services.ai.azure.com/anthropic"],
  ["bedrock/global.openai.gpt-6-sol", AWS, "responses https://bedrock-runtime.eu-west-1.amazonaws.com/openai/v1"],
  ["bedrock/openai.gpt-6-sol", AWS, "responses https://bedrock-mantle.eu-west-1.api.aws/openai/v1"],
  ["bedrock/openai.gpt-oss-120b", AWS, "responses https://bedrock-mantle.eu-west-1.api.aws/v1"],
  ["bedrock/openai.gpt-oss-120b-1:0", AWS, "chat https://bedrock-runtime.eu-west-1.amazonaws.com/openai/v1"],
  ["bedrock/eu.anthropic.claude-opus-5", AWS, "anthropic https://bedrock-runtime.eu-west-1.amazonaws.com/anthropic"],
  ["vertex/gemini-4-argon", google(), `gemini ${vertexAt("aiplatform", "global")}/publishers/google`],
  ["vertex/claude-opus-5", google("EU"), `anthropic ${vertexAt("aiplatform.eu.rep", "eu")}/publishers/anthropic`],
  ["vertex/xai/grok-4.7", google("us-east5"), `chat ${vertexAt("us-east5-aiplatform", "us-east5")}/endpoints/openapi`],
])("%s is sent to its own URL", (slug, env, expected) => {
  expect(routeOf(slug, {}, env, { "grok-4.7": { provider: { shape: "completions" } } })).toBe(expected);
});

test("Azure takes the endpoint as its portal shows it", () => {
  const table = { base_url: "https://mine.services.ai.azure.com/" };
  expect(routeOf("azure/gpt-6-sol", table, {})).toBe("responses https://mine.services.ai.azure.com/openai/v1");
  expect(routeOf("azure/claude-opus-5", table, {})).toBe("anthropic https://mine.services.ai.azure.com/anthropic");
});

const offered = (id, env, ids) =>
  registryOf(id, {}, env, Object.fromEntries(ids.map((each) => [each, {}]))).picks.map(
    ({ targets }) => targets[0].profile.model,
  );

test.each([
  ["us-east-1", ["us", "global"]],
  ["eu-west-1", ["eu", "global"]],
  ["ap-northeast-1", ["jp", "global"]],
  ["sa-east-1", ["global"]],
  ["us-gov-west-1", ["us-gov"]],
])("Bedrock in %s offers only the profiles that it can call, the nearest first", (AWS_REGION, prefixes) => {
  const ids = ["", "global.", "us.", "us-gov.", "eu.", "jp.", "in."].map(
    (prefix) => `${prefix}anthropic.claude-opus-5-5`,
  );
  const models = offered("bedrock-claude", { AWS_REGION }, ids);
  expect([...new Set(models.map((model) => model.split(".")[0]))]).toEqual(prefixes);
});

test("Vertex offers what its location serves", () => {
  const ids = ["gemini-3.1-pro-preview", "claude-haiku-4-5@20251001", "claude-opus-4-8@default", "codestral-2"];
  const at = (location) => offered("vertex", google(location), ids).filter((model) => ids.includes(model));
  expect(at("global")).toEqual(ids.slice(0, 3));
  expect(at("eu")).toEqual(ids.slice(1, 3));
  expect(at("us-east5")).toEqual([ids[1]]);
});

test("no cloud is found by its account's variables alone", () => {
  const env = { ...AZURE, ...AWS, ...google("global"), AWS_PROFILE: "work", GOOGLE_APPLICATION_CREDENTIALS: "/a.json" };
  const found = findProviders({ config: {}, env, keys: new Map(), presets: PRESETS });
  expect(found.filter(({ preset }) => !preset.isLocal)).toEqual([]);
});

test.each([
  ["its own host", {}, true],
  ["a gateway", { base_url: "https://gateway.example.com/openai/v1" }, false],
  ["a host that only starts like it", { base_url: "https://a.openai.azure.com.example.com/v1" }, false],
  ["its own host without TLS", { base_url: "http://a.openai.azure.com/openai/v1" }, false],
  ["a model at a gateway", { models: { m: { base_url: "https://gateway.example.com/v1" } } }, false],
])("whether a sign-in's token goes to %s", (_name, table, expected) => {
  const [provider] = registryOf("azure", table, AZURE).candidates;
  expect(provider.keyCommand !== undefined).toBe(expected);
});

test("a Bedrock key is the one that AWS's own generator makes", async () => {
  vi.setSystemTime("2026-01-02T03:04:05Z");
  onTestFinished(() => vi.useRealTimers());
  const printed = JSON.stringify({
    AccessKeyId: "AKIDEXAMPLE",
    SecretAccessKey: "made-up-secret",
    SessionToken: "a+b/c=",
  });
  // From @aws/bedrock-token-generator 1.1.0, at that time.
  const expected =
    "bedrock.amazonaws.com/?Action=CallWithBearerToken&X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Credential=AKIDEXAMPLE%2F20260102%2Feu-west-1%2Fbedrock%2Faws4_request&X-Amz-Date=20260102T030405Z&X-Amz-Expires=43200&X-Amz-Security-Token=a%2Bb%2Fc%3D&X-Amz-Signature=33b79c1f629b28d47e7ac6e5122ae905fea64ae7df0c02a0bbe9c970ef4da5ab&X-Amz-SignedHeaders=host&Version=1";
  expect(await signBedrockKey(printed, "eu-west-1")).toBe(`bedrock-api-key-${btoa(expected)}`);
  expect(await signBedrockKey("{}", "eu-west-1")).toBeUndefined();
});

test.each([
  [["/usr/bin/az", "account", "get-access-token"], "bearer"],
  [["az.CMD", "account", "get-access-token", "--tenant", "t"], "bearer"],
  [["az", "keyvault", "secret", "show"], "api-key"],
])("what %j prints goes to Azure as %s", (key_command, auth) => {
  expect(registryOf("azure", { key_command }, AZURE).resolve("azure/gpt-6-sol")[0].profile.auth).toBe(auth);
});

test("Vertex takes a URL that stops at its location", () => {
  const base_url = vertexAt("aiplatform", "global");
  expect(routeOf("vertex/claude-opus-5", { base_url }, {})).toBe(`anthropic ${base_url}/publishers/anthropic`);
});

test.each([
  ["bedrock-mantle.us-east-1.api.aws", true],
  ["vpce-1-a.bedrock-runtime.us-gov-west-1.vpce.amazonaws.com", true],
  ["abc.execute-api.us-east-1.amazonaws.com", false],
  ["bedrock-runtime.s3.amazonaws.com", false],
])("whether %s is Bedrock's own host", (host, expected) => {
  const [provider] = registryOf("bedrock", { base_url: `https://${host}/v1` }, {}).candidates;
  expect(provider.keyCommand !== undefined).toBe(expected);
});

test.each([
  [{}, "bedrock", false],
  [{ "bedrock-claude": {} }, "bedrock-claude", true],
])(
  "with Bedrock's key set and the tables %j, Claude is offered once and works under both names",
  (providers, id, mustChoose) => {
    const env = { ...AWS, AWS_BEARER_TOKEN_BEDROCK: "k" };
    const sources = { config: { providers }, env, keys: new Map(), presets: PRESETS };
    const registry = new Registry(sources, findProviders(sources), new Map());
    const picks = registry.picks.filter(({ slug }) => slug.endsWith("/eu.anthropic.claude-opus-5-5"));
    expect(picks.map(({ slug, isHidden }) => !isHidden && slug.split("/")[0])).toEqual([id, false]);
    expect(registry.hasSeveralProviders).toBe(mustChoose);
  },
);

test.each([
  [{ base_url: "https://gateway.example.com/vertex", key_command: ["vault"] }, {}, "gemini-4-argon"],
  [{}, google("eu"), "gemini-4-argon"],
  [{}, google("us-east5"), "claude-sonnet-4-6@default"],
])("Vertex with %j and %j starts on the best model that it serves", (table, env, model) => {
  expect(registryOf("vertex", table, env).defaultModel).toBe(`vertex/${model}`);
});

test.each([
  ["gpt-6.1-sol", "https://mine.cognitiveservices.azure.com/openai/v1"],
  ["claude-opus-5-5", "https://mine.services.ai.azure.com/anthropic"],
])("Azure AI Services works by its id at models.dev, and serves %s", (model, url) => {
  const env = { AZURE_COGNITIVE_SERVICES_RESOURCE_NAME: "mine", AZURE_COGNITIVE_SERVICES_API_KEY: "k" };
  const [{ provider, profile }] = registryOf("azure-cognitive-services", {}, env).resolve(
    `azure-cognitive-services/${model}`,
  );
  expect([providerUrl(provider, profile, "").href, provider.key]).toEqual([url, "k"]);
});
