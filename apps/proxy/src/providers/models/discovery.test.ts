import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PRESETS } from "@dragoman/core";
import { expect, test } from "vitest";
import { homeWith } from "../../testing/home";
import { startJsonServer } from "../../testing/json-server";
import { contextWarning } from "../registry/check-context";
import { loadRegistry, refreshRegistry } from "../registry/load-registry";

/** Only the named presets exist, and all of them and models.dev are on one loopback server. */
async function world(ids, routes, variables = {}, config = "") {
  const server = await startJsonServer(routes);
  const moved = (id) => ({
    ...PRESETS[id],
    baseUrl: `${server.url}/${id}/v1`,
    formerUrl: undefined,
    wireUrls: undefined,
  });
  const options = {
    presets: Object.fromEntries(ids.map((id) => [id, moved(id)])),
    env: homeWith(`models_dev_url = "${server.url}/api.json"\n${config.replaceAll("URL", server.url)}`, variables),
  };
  const load = () => loadRegistry(options);
  return { server, options, load, registry: await refreshRegistry(await load()) };
}

const slugs = (registry) => registry.picks.map(({ slug }) => slug);
const profile = (registry, slug) => registry.resolve(slug)[0].profile;
const listOf = (...ids) => ({ data: ids.map((id) => ({ id })) });
const supported = (...names) => Object.fromEntries(names.map((name) => [name, { supported: true }]));

test("a key variable is enough, and each key goes only to its own provider", async () => {
  const routes = { "/deepseek/v1/models": listOf("deepseek-v4-pro", "text-embedding-1"), "/api.json": {} };
  const { registry, server } = await world(["deepseek", "groq"], routes, { DEEPSEEK_API_KEY: "key-1" });
  expect([slugs(registry), registry.defaultModel]).toEqual([["deepseek/deepseek-v4-pro"], "deepseek/deepseek-v4-pro"]);
  expect(server.requests.map(({ path, headers }) => [path, headers.authorization]).sort()).toEqual([
    ["/api.json", undefined],
    ["/deepseek/v1/models", "Bearer key-1"],
  ]);
  expect(() => registry.resolve("groq/x")).toThrow(/groq needs GROQ_API_KEY; providers: deepseek/);
  expect(registry.catalog(["deepseek/not-listed"]).models.map((entry) => entry.default_reasoning_level)).toEqual([
    "high",
    undefined,
  ]);
  expect(profile(registry, "deepseek/not-listed").wire).toBe("responses");
});

test("discover = false looks nothing up", async () => {
  const config = "discover = false\n[providers.groq.models.m]\n";
  const { registry, server } = await world(
    ["deepseek", "groq", "ollama"],
    {},
    { DEEPSEEK_API_KEY: "a", GROQ_API_KEY: "b" },
    config,
  );
  expect([slugs(registry), server.requests]).toEqual([["groq/m"], []]);
});

test("Anthropic's and Gemini's lists are read to the last page", async () => {
  const capabilities = {
    thinking: { types: supported("adaptive") },
    effort: supported("low", "max"),
    ...supported("image_input"),
  };
  const gemini = (name, method) => ({
    name: `models/${name}`,
    inputTokenLimit: 5e5,
    supportedGenerationMethods: [method],
  });
  const { registry } = await world(
    ["anthropic", "gemini"],
    {
      "/anthropic/v1/models": ({ query }) =>
        query.get("after_id")
          ? { data: [{ id: "b", max_input_tokens: 1e6, max_tokens: 9000, capabilities }] }
          : { ...listOf("a"), has_more: true, last_id: "a" },
      "/gemini/v1/models": ({ query }) =>
        query.get("pageToken")
          ? { models: [gemini("d", "generateContent")] }
          : { models: [gemini("c", "predict")], nextPageToken: "2" },
    },
    { ANTHROPIC_API_KEY: "a", GEMINI_API_KEY: "g" },
  );
  expect(slugs(registry)).toEqual(["anthropic/a", "anthropic/b", "gemini/d"]);
  expect(profile(registry, "anthropic/b")).toMatchObject({
    context_window: 1e6,
    max_output_tokens: 9000,
    images: true,
    thinking: "adaptive",
    efforts: ["low", "max"],
  });
});

test("the user's setting beats the provider's list, which beats models.dev, the built-in table and the defaults", async () => {
  const described = {
    limit: { context: 300_000 },
    modalities: { input: ["image"] },
    reasoning_options: [{ type: "toggle" }],
  };
  const { registry } = await world(
    ["groq"],
    {
      "/groq/v1/models": { data: ["user", "list"].map((id) => ({ id: `${id}-deepseek-v4`, context_window: 200_000 })) },
      "/api.json": {
        groq: { models: Object.fromEntries(["user", "list", "dev"].map((id) => [`${id}-deepseek-v4`, described])) },
      },
    },
    { GROQ_API_KEY: "k" },
    "[providers.groq.models.user-deepseek-v4]\ncontext_window = 100000",
  );
  const names = ["user-deepseek-v4", "list-deepseek-v4", "dev-deepseek-v4", "deepseek-v4", "unheard-of"];
  expect(names.map((name) => profile(registry, `groq/${name}`).context_window)).toEqual([1e5, 2e5, 3e5, 1e6, 128_000]);
  expect(profile(registry, "groq/list-deepseek-v4")).toMatchObject({ images: true, efforts: ["none", "high"] });
});

test("models.dev gives the wire of each model on a mixed gateway, and finds an unnamed gateway by its URL", async () => {
  const routes = {};
  const { server, load, options } = await world(["opencode-zen"], routes);
  routes["/api.json"] = {
    opencode: {
      npm: "@ai-sdk/openai-compatible",
      models: { odd: { provider: { npm: "@ai-sdk/anthropic" } }, "x-free": {} },
    },
    other: { api: `${server.url}/mine/v1/`, models: { m: { limit: { context: 77_000 } } } },
  };
  options.env.OPENCODE_API_KEY = "k";
  writeFileSync(
    join(options.env.DRAGOMAN_HOME, "config.toml"),
    `[providers.mine]\nbase_url = "${server.url}/mine/v1"`,
    { flag: "a" },
  );
  const registry = await load();
  expect(slugs(registry)).toEqual(["mine/m", "opencode-zen/odd"]);
  expect([profile(registry, "mine/m").context_window, profile(registry, "opencode-zen/odd").wire]).toEqual([
    77_000,
    "anthropic",
  ]);
});

test("a provider that hangs hides no other, and with a cache start-up asks nobody", async () => {
  const routes = { "/groq/v1/models": () => undefined, "/xai/v1/models": listOf("grok"), "/api.json": {} };
  const { registry, server, load } = await world(["groq", "xai"], routes, { GROQ_API_KEY: "a", XAI_API_KEY: "b" });
  expect(slugs(registry)).toContain("xai/grok");
  server.requests.length = 0;
  const again = await load();
  expect([slugs(again), server.requests]).toEqual([slugs(registry), []]);
  routes["/groq/v1/models"] = listOf("llama");
  routes["/xai/v1/models"] = undefined;
  const refreshed = await refreshRegistry(await refreshRegistry(again, { only: "groq" }), { only: "xai" });
  expect(slugs(refreshed)).toEqual(["groq/llama", "xai/grok"]);
});

test("of hundreds of models, the picker shows the newest that call tools, or the user's choice", async () => {
  const entry = (_, at) => ({
    id: `v/m${at}`,
    created: at + 1,
    context_length: 50_000 + at,
    supported_parameters: at % 2 ? ["tools"] : [],
  });
  const routes = { "/openrouter/v1/models": { data: Array.from({ length: 400 }, entry) } };
  const shown = (registry) => registry.catalog().models.filter(({ visibility }) => visibility === "list");
  const { registry } = await world(["openrouter"], routes, { OPENROUTER_API_KEY: "k" });
  expect([registry.catalog().models.length, shown(registry).length]).toEqual([200, 12]);
  expect(shown(registry)[0]).toMatchObject({
    slug: "openrouter/v/m399",
    context_window: 50_399,
    supported_reasoning_levels: [],
  });
  const chosen = await world(
    ["openrouter"],
    routes,
    { OPENROUTER_API_KEY: "k" },
    '[providers.openrouter]\npicker = ["m111", "M333"]',
  );
  expect(shown(chosen.registry).map(({ slug }) => slug)).toEqual(["openrouter/v/m333", "openrouter/v/m111"]);
});

test("local servers count when they answer, with the context that is loaded", async () => {
  const { registry, server } = await world(
    ["ollama", "lmstudio", "vllm", "llamacpp"],
    {
      "/ollama/api/tags": { models: ["small", "idle", "plain"].map((name) => ({ name })) },
      "/ollama/api/ps": { models: [{ name: "small", context_length: 4096 }] },
      "/ollama/api/show": ({ body }) => ({
        capabilities: body.includes("plain") ? [] : ["tools"],
        model_info: { "x.context_length": 262_144 },
      }),
      "/lmstudio/api/v0/models": {
        data: [{ id: "m", type: "vlm", max_context_length: 262_144, loaded_context_length: 65_536 }],
      },
      "/vllm/v1/models": { data: [{ id: "m", owned_by: "some other program" }] },
      "/llamacpp/v1/models": { data: [{ id: "m", owned_by: "llamacpp", meta: { n_ctx_train: 262_144 } }] },
      "/llamacpp/props": { default_generation_settings: { n_ctx: 40_000 } },
    },
    { VLLM_API_KEY: "k" },
  );
  expect(
    registry.picks.map(({ slug, targets: [target] }) => [slug, target.profile.context_window, contextWarning(target)]),
  ).toEqual([
    ["ollama/small", 32_768, undefined],
    ["ollama/idle", 32_768, undefined],
    ["lmstudio/m", 65_536, undefined],
    ["llamacpp/m", 40_000, undefined],
  ]);
  expect(server.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});

test("a default model or route without a key does not spoil the catalog", async () => {
  const config =
    'discover = false\ndefault_model = "groq/a"\n[providers.groq]\n[providers.xai.models.b]\n[routes.r]\nmodels = ["groq/a"]';
  const { registry } = await world(["groq", "xai"], {}, { XAI_API_KEY: "k" }, config);
  expect(registry.catalog().models.map(({ slug }) => slug)).toEqual(["xai/b"]);
});
