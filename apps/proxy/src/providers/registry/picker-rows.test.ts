import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PRESETS } from "@dragoman/core/model";
import { expect, test } from "vitest";
import { dragomanPaths } from "../../home/paths";
import { homeWith } from "../../testing/home";
import { startJsonServer } from "../../testing/json-server";
import { loadRegistry } from "./load-registry";

const NUMBERED = Array.from({ length: 20 }, (_, at) => `m${at}`);

/** Providers that each list these models, the newest first. */
async function world(ids, config = "", models = NUMBERED) {
  const data = models.map((id, at) => ({ id, created: 1e9 - at * 1e5, supported_parameters: ["tools"] }));
  const { url } = await startJsonServer({ "/v1/models": { data }, "/api.json": {} });
  const tables = ids.map((id) => `[providers.${id}]\nwire = "chat"\nbase_url = "${url}/v1"\n`);
  const env = homeWith(`models_dev_url = "${url}/api.json"\n${config}\n${tables.join("")}`);
  // Only a preset that has a table is given, so no other local server is looked for.
  const presets = ids.includes("vllm") ? { vllm: { ...PRESETS.vllm, baseUrl: `${url}/v1` } } : {};
  const registry = await loadRegistry({ env, presets });
  const slugs = (wanted, named) =>
    registry.catalog(named).models.flatMap(({ slug, visibility }) => (visibility === wanted ? slug : []));
  function log(...records) {
    const { usage } = dragomanPaths(env);
    mkdirSync(usage, { recursive: true });
    const lines = records.map((record) => JSON.stringify({ v: 1, at: Date.now(), output: 1, ...record }));
    writeFileSync(join(usage, "usage-1.jsonl"), `${lines.join("\n")}\n{"torn`);
  }
  return { shown: (named) => slugs("list", named), hidden: () => slugs("hide"), log };
}

test("the default, routes, favourites and recent models come before three of each provider's", async () => {
  const config =
    'default_model = "d/m9"\nfavourites = ["B/m1", "c/unlisted", "gone/m"]\nroutes.both.models = ["a/m8", "b/m8"]';
  const { shown, hidden, log } = await world(["a", "b", "c", "d"], config);
  log({ model: "a/m15" }, { model: "gone/m" }, { model: "c/m12" });
  expect(shown(["a/m19"]).join(" ")).toBe(
    "d/m9 both b/m1 c/unlisted a/m15 a/m19 c/m12 a/m0 a/m1 a/m2 b/m0 b/m2 c/m0 c/m1 c/m2 d/m0 d/m1 d/m2",
  );
  expect(hidden()).toContain("d/m19");
});

test("only the user's own answered turns of the last month are recent, and five at most", async () => {
  const { shown, log } = await world(["a", "b"]);
  log(
    ...NUMBERED.slice(10).map((id) => ({ model: `a/${id}` })),
    { model: "b/m10", role: "title" },
    { model: "b/m11", user: "member" },
    { model: "b/m12", output: 0 },
    { model: "b/m13", at: Date.now() - 31 * 86_400_000 },
  );
  expect(shown().slice(0, 6)).toEqual(["a/m15", "a/m16", "a/m17", "a/m18", "a/m19", "a/m0"]);
});

test("a model for another job is neither shown nor the default, and keeps its entry", async () => {
  const others = ["o3-deep-research", "gemini-3.8-live", "gemini-2.5-computer-use-preview"];
  const { shown, hidden } = await world(["a"], "", [...others, "nous-research/hermes", "olive"]);
  expect(shown()).toEqual(["a/nous-research/hermes", "a/olive"]);
  expect(hidden()).toEqual(others.map((id) => `a/${id}`));
});

test("a model whose name says that it codes is shown, and so is a research preview", async () => {
  const coders = ["live-swe-32b", "qwen3-coder-search", "glm-6-research-preview"];
  const { shown } = await world(["a"], "", [...coders, "deep-research-preview"]);
  expect(shown()).toEqual(coders.map((id) => `a/${id}`));
});

test("the only model of the user's own server is shown, whatever it is called", async () => {
  expect((await world(["a"], "", ["my-research-tune"])).shown()).toEqual(["a/my-research-tune"]);
});

test("a local server shows all its models while it is the only provider", async () => {
  const counts = [];
  for (const ids of [["vllm"], ["vllm", "a"]]) {
    counts.push((await world(ids)).shown().filter((slug) => slug.startsWith("vllm/")).length);
  }
  expect(counts).toEqual([20, 12]);
});

test("a favourite in another letter case is the listed model", async () => {
  const { shown } = await world(["a", "b"], 'favourites = ["A/M1"]');
  expect(shown().slice(0, 3)).toEqual(["a/m1", "a/m0", "a/m2"]);
});

test("a resumed thread finds the rows that it began with, so it keeps its prompt cache", async () => {
  const { shown, log } = await world(["a", "b"]);
  log({ model: "b/m9" }, { model: "a/m9" });
  const atFirst = shown(["a/m1"]);
  log({ model: "a/m9" }, { model: "a/m1" }, { model: "b/m9" });
  expect(shown(["a/m1"])).toEqual(atFirst);
});
