import { expect, test } from "vitest";
import { homeWith } from "../../testing/home";
import { startJsonServer } from "../../testing/json-server";
import { loadRegistry, refreshRegistry } from "./load-registry";

/** A provider with this list, and these models in its record at models.dev. */
async function offer(data, { preset, models = {}, more = "" } = {}) {
  const routes = { "/v1/models": { data } };
  const server = await startJsonServer(routes);
  routes["/api.json"] = { [preset ?? "acme"]: { api: `${server.url}/v1`, models } };
  const config = `models_dev_url = "${server.url}/api.json"
[providers.${preset ?? "acme"}]
base_url = "${server.url}/v1"
env_key = "KEY"
${more}`;
  const { presets } = (await loadRegistry({ env: homeWith("") })).sources;
  const only = preset ? { [preset]: presets[preset] } : {};
  const registry = await refreshRegistry(await loadRegistry({ env: homeWith(config, { KEY: "k" }), presets: only }));
  const shown = registry.picks.filter(({ isHidden }) => !isHidden).map(({ targets }) => targets[0].profile.model);
  return { registry, shown };
}

const priced = (dollars) => ({ prompt: "0.000001", completion: String(dollars / 1e6) });

test("a preset's best models lead, and batch and contributor ids are not shown", async () => {
  const ids = ["anthropic/claude-sonnet-5.5", "a/old", "a/new", "a/new:batch", "a/new-contributor"];
  const data = ids.map((id, at) => ({ id, created: 1000 * (at + 1) }));
  const { registry, shown } = await offer(data, { preset: "openrouter" });
  expect(shown).toEqual(["anthropic/claude-sonnet-5.5", "a/new", "a/old"]);
  expect(registry.defaultModel).toBe("openrouter/anthropic/claude-sonnet-5.5");
});

test("a list that stamps every model with the present is ordered by the real dates", async () => {
  const data = ["old", "new"].map((id) => ({ id, created: 1_800_000_000 }));
  const models = { old: { release_date: "2025-01-01" }, new: { release_date: "2026-01-01" } };
  expect((await offer(data, { models })).shown).toEqual(["new", "old"]);
});

test.each([
  ["costs $50", { id: "first", pricing: priced(50) }],
  ["has no price and a dear tier's name", { id: "claude-fable-5" }],
  ["is given away", { id: "first:free" }],
  ["has too little context", { id: "first", context_length: 4096 }],
])("the default is not a model that %s", async (_, first) => {
  const { registry, shown } = await offer([first, { id: "second", pricing: priced(10) }]);
  expect([shown[0], registry.defaultModel]).toEqual([first.id, "acme/second"]);
});

test("a provider's only model, if dear, is the default only when the config names it", async () => {
  const data = [{ id: "dear", pricing: priced(75) }];
  expect((await offer(data)).registry.defaultModel).toBeUndefined();
  expect((await offer(data, { more: "[providers.acme.models.dear]" })).registry.defaultModel).toBe("acme/dear");
});

test("Kimi's list says what a model sees and which levels it takes", async () => {
  const think_efforts = { support: true, valid_efforts: ["low", "max"] };
  const { registry } = await offer([
    { id: "k9", supports_image_in: true, supports_thinking_type: "both", think_efforts },
  ]);
  expect(registry.resolve("acme/k9")[0].profile).toMatchObject({ images: true, efforts: ["none", "low", "max"] });
});

test.each([
  [["m-highspeed", "m"], "m"],
  [["m:fast", "m"], "m"],
  [["m-fast", "other"], "m-fast"],
])("of %j, the default is %s", async (ids, expected) => {
  expect((await offer(ids.map((id) => ({ id })))).registry.defaultModel).toBe(`acme/${expected}`);
});

test.each([
  ["half as dear again", { "5.3": 0.6, "5.4": 0.9 }, "5.4"],
  ["dearer than that", { "5.3": 4, "5.4": 6.1 }, "5.3"],
  ["too dear, unlike the one before", { "5.3": 4, "5.4": 4, "5.5": 7 }, "5.4"],
  ["of no known price", { "5.3": 4, "5.4": undefined }, "5.4"],
  ["of no known price, after one too dear", { "5.3": 4, "5.4": 9, "5.5": undefined }, "5.3"],
  ["the only one left", { "5.4": 4 }, "5.4"],
])("when the newest of the preset's line is %s, the default follows the price", async (_, prices, expected) => {
  const line = Object.entries(prices).map(([version, each]) => ({
    id: `glm-${version}`,
    pricing: each && priced(each),
  }));
  const { registry } = await offer([{ id: "glm-5.3-flash" }, { id: "glm-6-preview" }, ...line], { preset: "zai" });
  expect(registry.defaultModel).toBe(`zai/glm-${expected}`);
});

test("a model starts at the effort that its list gives, or at that of the model that models.dev says it is", async () => {
  const levels = ["low", "medium", "high", "max"];
  const data = [
    { id: "glm-5.3", reasoning: { supported_efforts: levels, default_effort: "high" } },
    { id: "kimi", think_efforts: { support: true, valid_efforts: levels, default_effort: "max" } },
    { id: "off", reasoning: { supported_efforts: levels, default_effort: "none", mandatory: false } },
    { id: "alias" },
  ];
  const alias = { canonical_model_id: "zhipuai/glm-5.3", reasoning_options: [{ type: "effort", values: levels }] };
  const { registry } = await offer(data, { models: { alias } });
  const starts = registry.catalog().models.map((entry) => entry.default_reasoning_level);
  expect(starts).toEqual(["high", "max", "medium", "max"]);
});
