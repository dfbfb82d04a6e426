import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { PRESETS } from "@dragoman/core";
import { expect, test } from "vitest";
import { homeWith } from "../../testing/home";
import { startJsonServer } from "../../testing/json-server";
import { loadRegistry, refreshRegistry } from "./load-registry";
import { costOf, describePrice } from "./pricing";

const TIERED = { input: 1, output: 4, tiers: [{ tier: { type: "context", size: 100_000 }, input: 2, output: 8 }] };
const ZERO = { input: 0, output: 0 };
const USAGE = { inputTokens: 1e6, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 0, reasoningTokens: 0 };

async function gateway(costs, settings = "", presets = {}) {
  const routes = {};
  const { url } = await startJsonServer(routes);
  const models = Object.entries(costs).map(([id, cost]) => [id, { cost, limit: { input: 922_000 } }]);
  routes["/api.json"] = { g: { api: `${url}/v1`, models: Object.fromEntries(models) } };
  routes["/v1/models"] = { data: Object.keys(costs).map((id) => ({ id })) };
  const env = homeWith(`models_dev_url = "${url}/api.json"\n[providers.g]\nbase_url = "${url}/v1"\n${settings}`);
  const load = async () => refreshRegistry(await loadRegistry({ env, presets }));
  const registry = await load();
  return { env, load, registry, target: (model) => registry.resolve(`g/${model}`)[0] };
}

test("tiers are cached, and still count under discover = false", async () => {
  const { env, load, registry } = await gateway({ m: TIERED });
  expect(registry.catalog().models[0].description).toBe("922k context, $1/$4 per M, more past 100k");
  const config = join(env.DRAGOMAN_HOME, "config.toml");
  writeFileSync(config, `discover = false\n${await readFile(config, "utf8")}`);
  const quiet = await load();
  expect([costOf(USAGE, quiet.resolve("g/m")[0]), quiet.picks]).toEqual([2, []]);
});

test("the user's price wins, then a figure in dollars, then the list", async () => {
  const settings =
    "[providers.g.models.mine]\nprice = { input = 5, output = 9, tiers = [{ above = 9, input = 7, output = 9 }] }\n" +
    "[providers.g.models.known]\ncost_in_dollars = true";
  const { target } = await gateway({ m: TIERED, mine: TIERED }, settings);
  const charged = (model, isInDollars) => costOf({ ...USAGE, charge: { amount: 3, isInDollars } }, target(model));
  expect([charged("mine", true), charged("m", true), charged("known", false), charged("m", false)]).toEqual([
    7, 3, 3, 2,
  ]);
});

test("a plan is not free", async () => {
  expect(describePrice((await gateway({ a: ZERO, b: ZERO })).target("a"))).toBeUndefined();
  expect(describePrice((await gateway({ a: ZERO, b: TIERED })).target("a"))).toBe("free");
});

test("a plan's preset says so", async () => {
  const registry = await loadRegistry({
    env: homeWith("discover = false\n[providers.zai-coding]", { ZAI_API_KEY: "k" }),
  });
  expect(describePrice(registry.resolve("zai-coding/glm-5.3")[0])).toBe("plan");
});

test.each([
  [true, undefined],
  [false, 2],
])("a listed price is not counted on a plan: %s", async (isPlan, cost) => {
  const { target } = await gateway({ m: TIERED }, "", { g: { ...PRESETS.deepseek, keyVariables: [], isPlan } });
  expect(costOf(USAGE, target("m"))).toBe(cost);
});

test("the picker starts on the default effort, and a model's wins over its provider's", async () => {
  const settings = 'default_effort = "low"\n[providers.g.models.b]\ndefault_effort = "max"';
  const { registry } = await gateway({ a: TIERED, b: TIERED }, settings);
  const levels = registry.catalog().models.map((entry) => [entry.slug, entry.default_reasoning_level]);
  expect(Object.fromEntries(levels)).toEqual({ "g/a": "low", "g/b": "high" });
});

test("a GPT's window ends where its price rises, unless the user sets one", async () => {
  const names = ["openai/gpt-5.5", "us.openai.gpt-6.1-sol", "gpt-6-luna", "other"];
  const costs = Object.fromEntries(names.map((name) => [name, TIERED]));
  costs[names[1]] = { ...TIERED, tiers: [{ tier: { type: "context", size: 500_000 }, input: 2, output: 8 }] };
  const { target } = await gateway(costs, "[providers.g.models.gpt-6-luna]\ncontext_window = 900000");
  expect(names.map((name) => target(name).profile.context_window)).toEqual([272_000, 500_000, 900_000, 922_000]);
});

test.each([
  [{ input: 0.5, output: 12.5 }, "$0.50/$12.50 per M"],
  [{ input: 0.075, output: 10.1713 }, "$0.075/$10.17 per M"],
])("the rates %j are written as money", async (cost, text) => {
  expect(describePrice((await gateway({ m: cost })).target("m"))).toBe(text);
});
