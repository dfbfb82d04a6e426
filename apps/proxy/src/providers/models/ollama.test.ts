import { PRESETS } from "@dragoman/core";
import { expect, test } from "vitest";
import { homeWith } from "../../testing/home";
import { startJsonServer } from "../../testing/json-server";
import { urlFromHostVariable } from "../host-variable";
import { bearsSignature } from "../probe";
import { providerUrl } from "../provider";
import { loadRegistry, refreshRegistry } from "../registry/load-registry";

const SHOWN = {
  "plain:latest": {},
  "big:latest": { capabilities: ["tools", "thinking"] },
  "tuned:7b": { capabilities: ["completion"], parameters: "top_k 20\nnum_ctx  50000" },
  "bare:latest": { capabilities: ["completion"], template: "{{ .Prompt }}" },
  "chat:latest": { capabilities: ["completion"], template: "{{ range .Messages }}{{ .Content }}{{ end }}" },
  "old:latest": { capabilities: ["completion"], template: "{{ .System }} {{ .Prompt }}" },
  "short:latest": { model_info: { "x.rope.original.context_length": 1, "x.context_length": 8192 } },
  "oss:latest": { capabilities: ["tools", "thinking"], details: { family: "gptoss" } },
};
const LOADED = [
  { name: "plain:latest", context_length: 4096 },
  { name: "big:latest", context_length: 131_072 },
];

async function withOllama(config = "") {
  const server = await startJsonServer({
    "/api/tags": { models: Object.keys(SHOWN).map((name) => ({ name })) },
    "/api/ps": { models: LOADED },
    "/api/show": ({ body }) => ({
      capabilities: ["tools"],
      model_info: { "x.context_length": 262_144 },
      ...SHOWN[JSON.parse(body).model],
    }),
  });
  const env = homeWith(`models_dev_url = ""\n${config.replaceAll("URL", server.url)}`, { OLLAMA_HOST: server.url });
  const registry = await refreshRegistry(await loadRegistry({ env, presets: { ollama: PRESETS.ollama } }));
  return { server, registry, env };
}

const profile = (registry, slug) => registry.resolve(slug)[0].profile;

test("each model gets the context and the efforts that suit it, with or without its tag", async () => {
  const { registry } = await withOllama();
  const names = ["plain", "big", "tuned:7b", "short:latest", "oss"];
  expect(names.map((name) => profile(registry, `ollama/${name}`))).toMatchObject([
    { wire: "ollama", context_window: 32_768, efforts: [], tools_in_prompt: false },
    { context_window: 131_072, efforts: ["none", "high"] },
    { context_window: 50_000, tools_in_prompt: true, structured_output: "schema" },
    { context_window: 8192 },
    { efforts: ["low", "medium", "high"] },
  ]);
});

test("the system prompt goes as the user's to a model whose template would drop it", async () => {
  const { registry } = await withOllama();
  const roles = ["bare", "chat", "old", "plain"].map((name) => profile(registry, `ollama/${name}`).system_role);
  expect(roles).toEqual([false, true, true, true]);
});

test("the context stays what Codex was told when the server unloads the model", async () => {
  const { registry, server } = await withOllama();
  server.routes["/api/ps"] = { models: [] };
  expect(profile(await refreshRegistry(registry), "ollama/big").context_window).toBe(131_072);
});

test("the user's context wins under either name, up to the model's maximum", async () => {
  const { registry } = await withOllama(
    "[providers.ollama]\ncontext_window = 100000\n[providers.ollama.models.big]\ncontext_window = 40000",
  );
  const contexts = ["big:latest", "plain", "short"].map((name) => profile(registry, `ollama/${name}`).context_window);
  expect(contexts).toEqual([40_000, 100_000, 8192]);
});

test.each([
  ["ollama", "URL", "/api/chat", "/api/chat", 32_768],
  ["ollama", "URL/v1/", "/api/chat", "/api/chat", 32_768],
  ["chat", "URL", "/chat/completions", "/v1/chat/completions", 4096],
  ["chat", "URL/v1", "/chat/completions", "/v1/chat/completions", 4096],
])("the %s wire works at %s", async (wire, url, path, whole, context) => {
  const { registry } = await withOllama(`[providers.ollama]\nwire = "${wire}"\nbase_url = "${url}"`);
  const [target] = registry.resolve("ollama/plain");
  expect(providerUrl(target.provider, target.profile, path).pathname).toBe(whole);
  expect(target.profile.context_window).toBe(context);
});

test("a provider that names only the wire is listed as Ollama, and is not found a second time", async () => {
  const { registry } = await withOllama('[providers.gpu]\nwire = "ollama"\nbase_url = "URL"');
  expect([[...registry.providers.keys()], profile(registry, "gpu/tuned:7b").context_window]).toEqual([["gpu"], 50_000]);
});

test.each([
  [{ version: "0.24.0" }, "model is required", true],
  [{ version: "1.0" }, "Bad request.", false],
  [undefined, "model is required", false],
])("a host with the version %j that says %j is Ollama: %s", async (version, error, expected) => {
  const { registry, server, env } = await withOllama();
  server.routes["/api/version"] = version;
  server.routes["/api/chat"] = ({ response }) => void response.writeHead(400).end(JSON.stringify({ error }));
  expect(await bearsSignature(registry.providers.get("ollama"), env)).toBe(expected);
});

test.each([
  ["0.0.0.0", "http://127.0.0.1:11434/v1"],
  [":8000", "http://localhost:8000/v1"],
  [' "gpu.local:80" ', "http://gpu.local/v1"],
  ["::", "http://[::1]:11434/v1"],
  ["[::1]:9", "http://[::1]:9/v1"],
  ["https://example.com/ollama/", "https://example.com/ollama/v1"],
  ["http://gpu:1/v1", "http://gpu:1/v1"],
  ["", undefined],
  ["not a host", undefined],
])("OLLAMA_HOST=%j is %s", (OLLAMA_HOST, url) => {
  expect(urlFromHostVariable(PRESETS.ollama, { OLLAMA_HOST })).toBe(url);
});
