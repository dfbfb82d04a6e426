// biome-ignore-all lint/suspicious/noTemplateCurlyInString: models.dev writes variables so
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PRESETS } from "@dragoman/core";
import { expect, test } from "vitest";
import { homeWith } from "../../testing/home";
import { startJsonServer } from "../../testing/json-server";
import { providerUrl } from "../provider";
import { waitForDatabase } from "../registry/describe-registry";
import { LiveRegistry } from "../registry/live-registry";
import { loadRegistry, refreshRegistry } from "../registry/load-registry";
import { noticesById } from "./named-providers";
import { readRecord } from "./read-record";

async function world(config = "[providers.acme]", variables = {}) {
  const server = await startJsonServer({ "/groq/v1/models": { data: [{ id: "m", context_window: 9000 }] } });
  const odd = { provider: { npm: "@ai-sdk/anthropic", api: `${server.url}/claude/v1` } };
  const record = {
    env: ["ACME_API_KEY"],
    npm: "@ai-sdk/openai-compatible",
    api: `${server.url}/acme/v1`,
    models: { coder: { limit: { context: 77_000 } }, "Odd.1": odd },
  };
  const database = { acme: record, opencode: { models: { odd: { provider: { npm: "@ai-sdk/anthropic" } } } } };
  server.routes["/api.json"] = database;
  const moved = (id) => [id, { ...PRESETS[id], baseUrl: `${server.url}/${id}/v1`, wireUrls: undefined }];
  const env = homeWith(`models_dev_url = "${server.url}/api.json"\n${config}\n`, { ACME_API_KEY: "k", ...variables });
  const told = [];
  const tell = (line) => told.push(line);
  const options = { env, tell, presets: Object.fromEntries(["groq", "opencode-zen"].map(moved)) };
  const load = () => loadRegistry(options);
  return {
    server,
    record,
    database,
    env,
    told,
    tell,
    load,
    launch: async (...names) => waitForDatabase(await load(), names, { tell }),
    emptyCache: () => rmSync(join(env.DRAGOMAN_HOME, "cache"), { recursive: true }),
    downloads: () => server.requests.filter(({ path }) => path === "/api.json"),
  };
}

function reach(registry, slug) {
  const [{ provider, profile }] = registry.resolve(slug);
  return [profile.wire, providerUrl(provider, profile, "").href, provider.key];
}

test("an id gives the address, key, wires and facts, and keeps working with no cache and no models.dev", async () => {
  const { server, launch, told, emptyCache } = await world();
  const expected = [
    ["chat", `${server.url}/acme/v1`, "k"],
    ["anthropic", `${server.url}/claude`, "k"],
  ];
  const first = await launch("acme/coder");
  expect([reach(first, "acme/coder"), reach(first, "acme/Odd.1")]).toEqual(expected);
  expect(first.resolve("acme/coder")[0].profile.context_window).toBe(77_000);
  expect(first.secretVariables).toContain("ACME_API_KEY");
  emptyCache();
  server.routes["/api.json"] = undefined;
  const offline = await launch("acme/coder");
  expect([reach(offline, "acme/coder"), reach(offline, "acme/Odd.1")]).toEqual(expected);
  expect(told.filter((line) => line.includes("pinned"))).toEqual([expect.stringMatching(/acme\/v1.*ACME_API_KEY/)]);
});

test.each([
  ["host", (record) => Object.assign(record, { api: record.api.replace("127.0.0.1", "localhost") })],
  ["scheme", (record) => Object.assign(record, { api: record.api.replace("http:", "https:") })],
  ["key variable", (record) => Object.assign(record, { env: ["OTHER_KEY"] })],
  ["model's host", ({ models, api }) => (models.coder.provider = { api: api.replace("127.0.0.1", "localhost") })],
])("a record with another %s is reported and not followed", async (_, change) => {
  const { record, launch, load, emptyCache } = await world(undefined, { OTHER_KEY: "other" });
  const before = reach(await launch(), "acme/coder");
  change(record);
  emptyCache();
  await refreshRegistry(await load());
  const after = await load();
  expect(reach(after, "acme/coder")).toEqual(before);
  expect(noticesById(after.sources)).toEqual([expect.stringContaining("dragoman add acme --repin")]);
});

test("a new model at a pinned URL is followed without a word", async () => {
  const { server, record, launch, load, emptyCache } = await world();
  await launch();
  record.models.next = record.models["Odd.1"];
  emptyCache();
  const after = await refreshRegistry(await load());
  expect(reach(after, "acme/next")).toEqual(["anthropic", `${server.url}/claude`, "k"]);
  expect(noticesById(after.sources)).toEqual([]);
});

test("a URL's variable is asked for, and is remembered for a proxy that does not see it", async () => {
  const { server, record, env, launch } = await world();
  Object.assign(record, { api: `${server.url}/\${ACME_ACCOUNT}/v1`, env: ["ACME_ACCOUNT", "ACME_API_KEY"] });
  const unset = await launch();
  expect(() => unset.resolve("acme/coder")).toThrow(/acme needs ACME_ACCOUNT set/);
  env.ACME_ACCOUNT = "a1";
  await launch();
  delete env.ACME_ACCOUNT;
  expect(reach(await launch(), "acme/coder")).toEqual(["chat", `${server.url}/a1/v1`, "k"]);
});

test.each([
  [{ api: "http://example.com/v1" }, /not a plain https/],
  [{ api: "https://example.com/${GITHUB_TOKEN}" }, /not a plain https/],
  [{ api: "https://me@example.com/v1" }, /not a plain https/],
  [{ npm: "a-library-of-its-own" }, /no address/],
])("a record that cannot be used says why: %j", (record, problem) => {
  expect(readRecord(record).problem).toMatch(problem);
});

test.each([
  ["an unknown id", "acmee", () => {}, /neither a preset nor a provider of models.dev. Did you mean "acme"/],
  ["no models.dev", "acme", (routes) => delete routes["/api.json"], /could not say where it is \(HTTP 404\)/],
  ["a login page", "acme", (routes) => (routes["/api.json"] = "Sign in"), /not its database/],
])("%s stops no other provider, and makes none the default", async (_, id, spoil, message) => {
  const { server, launch } = await world(`[providers.${id}]`, { GROQ_API_KEY: "g" });
  spoil(server.routes);
  const registry = await launch();
  expect(() => registry.resolve(`${id}/coder`)).toThrow(message);
  expect([registry.resolve("groq/m").length, registry.defaultModel]).toEqual([1, undefined]);
});

test("a damaged pin is not replaced", async () => {
  const { env, launch } = await world();
  await launch();
  const path = join(env.DRAGOMAN_HOME, "pins", "acme.json");
  writeFileSync(path, "{");
  const registry = await launch();
  expect(() => registry.resolve("acme/coder")).toThrow(/acme.json is damaged/);
  expect(readFileSync(path, "utf8")).toBe("{");
});

test("only a provider that is named with nothing else is taken from models.dev", async () => {
  const { env, launch } = await world('[providers.acme]\npreset = "groq"');
  expect((await launch()).providers.get("acme").keyVariables).toEqual(["GROQ_API_KEY"]);
  expect(existsSync(join(env.DRAGOMAN_HOME, "pins"))).toBe(false);
});

test("a preset serves its provider under models.dev's id, once", async () => {
  const { load } = await world("[providers.opencode]", { OPENCODE_API_KEY: "o" });
  expect([...(await load()).providers.values()].map(({ id, key }) => [id, key])).toEqual([["opencode", "o"]]);
});

test("under discover = false, nothing is asked and only a pinned id works", async () => {
  const { env, load, launch, server } = await world();
  await launch();
  const config = join(env.DRAGOMAN_HOME, "config.toml");
  writeFileSync(config, `discover = false\n${readFileSync(config, "utf8")}`);
  server.requests.length = 0;
  expect(reach(await launch("acme/Odd.1"), "acme/Odd.1")[0]).toBe("anthropic");
  appendFileSync(config, "[providers.other]");
  await expect(load()).rejects.toThrow(/run `dragoman add other` once/);
  expect(server.requests).toEqual([]);
});

test("Codex's login outlasts a first pin, and is not the default in place of a provider that is missing", async () => {
  const { server, database, env, tell } = await world();
  env.CODEX_HOME = env.DRAGOMAN_HOME;
  writeFileSync(join(env.CODEX_HOME, "auth.json"), '{"tokens":{"access_token":"made-up"}}');
  const load = () => loadRegistry({ env, tell, presets: { chatgpt: PRESETS.chatgpt } });
  server.routes["/api.json"] = undefined;
  const offline = await (await load()).withCodexModels(async () => [{ slug: "gpt-5.5" }]);
  expect([offline.picks.length, offline.defaultModel]).toEqual([1, undefined]);
  server.routes["/api.json"] = database;
  expect([...(await waitForDatabase(offline, [], { tell })).providers.keys()]).toEqual(["acme", "chatgpt"]);
});

test("a running proxy takes up a new id", async () => {
  const { env, load, told, tell } = await world("");
  const live = new LiveRegistry(await load(), () => {}, tell);
  appendFileSync(join(env.DRAGOMAN_HOME, "config.toml"), "[providers.acme.models.coder]\ncontext_window = 5000");
  await live.catchUp();
  const registry = await live.reach(["acme/coder"], new AbortController().signal);
  expect(registry.resolve("acme/coder")[0].profile.context_window).toBe(5000);
  expect(told.join()).toContain("pinned");
});

test("a slow models.dev is one compressed download, awaited only by a model that needs it", async () => {
  const { server, database, load, told, tell, downloads } = await world("", {
    GROQ_API_KEY: "g",
    OPENCODE_API_KEY: "o",
  });
  server.routes["/api.json"] = () => undefined;
  const loaded = await load();
  expect(await waitForDatabase(loaded, ["groq/m"], { tell })).toBe(loaded);
  const waiting = waitForDatabase(loaded, ["opencode-zen/odd"], { tell });
  await expect.poll(() => told).toEqual(["waiting for models.dev to describe opencode-zen/odd."]);
  const [{ headers, response }] = downloads();
  expect(headers["accept-encoding"]).toContain("gzip");
  response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(JSON.stringify(database)));
  expect(reach(await waiting, "opencode-zen/odd")[0]).toBe("anthropic");
  expect([reach(await load(), "opencode-zen/odd")[0], downloads().length]).toEqual(["anthropic", 1]);
});

test("a failed download is tried again by the next launch that needs it", async () => {
  const { server, database, launch, told } = await world("", { OPENCODE_API_KEY: "o" });
  server.routes["/api.json"] = undefined;
  await launch("opencode-zen/odd");
  expect(told.at(-1)).toMatch(/did not load \(HTTP 404\), so the wire of opencode-zen\/odd is a guess/);
  server.routes["/api.json"] = database;
  expect(reach(await launch("opencode-zen/odd"), "opencode-zen/odd")[0]).toBe("anthropic");
});

test("a provider that is off is not asked, a route does without it, and its key stays secret", async () => {
  const config = '[providers.Groq]\nenabled = false\n[providers.acme]\n[routes.r]\nmodels = ["groq/m", "acme/coder"]';
  const { server, launch } = await world(config, { GROQ_API_KEY: "g" });
  const registry = await launch();
  expect(registry.resolve("r").map(({ provider }) => provider.id)).toEqual(["acme"]);
  expect(() => registry.resolve("groq/m")).toThrow(/enabled = false/);
  expect(registry.secretVariables).toContain("GROQ_API_KEY");
  expect(server.requests.filter(({ path }) => path.startsWith("/groq"))).toEqual([]);
});
