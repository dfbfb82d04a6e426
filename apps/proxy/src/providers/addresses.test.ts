import { PRESETS } from "@dragoman/core";
import { expect, test } from "vitest";
import { createProvider } from "./find-providers";
import { describeModels } from "./models/models-dev";
import { providerUrl } from "./provider";
import { Registry } from "./registry/registry";

const API = "https://api.example.com/openai/v1";
const mixed = { name: "Mixed", baseUrl: API, keyVariables: [], mixesWires: true, settings: { wire: "chat" } };

/** Where a request for the model `m` goes, given the user's table and what models.dev says of the model. */
function routeOf(table, described, preset = mixed) {
  const sources = { config: {}, env: { REGION: "north" }, keys: new Map(), presets: { mixed: preset } };
  const provider = createProvider("mixed", table, "config", sources);
  const database = { mixed: { api: API, npm: "@ai-sdk/openai-compatible", models: { m: { provider: described } } } };
  const lists = new Map([[provider, { described: describeModels(database, provider, sources.presets) }]]);
  const [{ profile }] = new Registry(sources, [provider], lists).resolve("mixed/m");
  return `${profile.wire} ${providerUrl(provider, profile, "/x").href}`;
}

const claude = (api) => ({ npm: "@ai-sdk/anthropic", api });

test("models.dev gives a model its wire and its path", () => {
  expect(routeOf({}, claude("https://api.example.com/claude/v1"))).toBe("anthropic https://api.example.com/claude/x");
  expect(routeOf({}, { shape: "responses" })).toBe(`responses ${API}/x`);
  expect(routeOf({}, { npm: "@ai-sdk/openai", shape: "completions" })).toBe(`chat ${API}/x`);
});

test.each(["https://other.example.com/v1", "http://api.example.com/v1", "https://api.example.com:8443/v1", "nonsense"])(
  "models.dev cannot send a key to %s",
  (api) => expect(routeOf({}, { api })).toBe(`chat ${API}/x`),
);

test("a path from models.dev is dropped with the address or the wire that it was for", () => {
  const described = claude("https://api.example.com/claude/v1");
  expect(routeOf({ base_url: "https://api.example.com/old" }, described)).toBe(
    "anthropic https://api.example.com/old/x",
  );
  expect(routeOf({ models: { m: { wire: "chat" } } }, described)).toBe(`chat ${API}/x`);
});

test("the user's URL for a model wins, as it was pasted", () => {
  const models = { m: { base_url: "https://mine.example.com/v2/chat/completions/?v=1" } };
  expect(routeOf({ models }, { api: "https://api.example.com/v3" })).toBe("chat https://mine.example.com/v2/x?v=1");
});

test("a model's URL is checked as a provider's is", () => {
  expect(() => routeOf({ models: { m: { base_url: "example.com" } } })).toThrow(/for the model "m" that starts with/);
  expect(() => routeOf({ models: { m: { base_url: "https://a:b@example.com" } } })).toThrow(/has a login/);
  const login = { base_url: "http://localhost:1", auth: "codex-login", models: { m: { base_url: API } } };
  expect(() => routeOf(login)).toThrow(/would send Codex's login/);
});

test("a preset's other paths follow its base URL to any host", () => {
  const preset = { ...mixed, wirePaths: { chat: "/openai/v1", anthropic: "/anthropic" } };
  const table = { base_url: "https://gateway.example.com/team/openai/v1/" };
  expect(routeOf(table, claude(), preset)).toBe("anthropic https://gateway.example.com/team/anthropic/x");
});

test("a preset's other hosts are used only at its own address", () => {
  const modelUrls = [{ match: /^m$/, url: "https://other.{REGION}.example.com/v1" }];
  const preset = { ...mixed, baseUrl: "https://{REGION}.example.com/v1", modelUrls };
  expect(routeOf({}, {}, preset)).toBe("chat https://other.north.example.com/v1/x");
  const at = (base_url) => routeOf({ base_url }, {}, preset);
  expect(at("https://south.example.com/v1")).toBe("chat https://other.south.example.com/v1/x");
  expect(at("https://gateway.example.org/v1")).toBe("chat https://gateway.example.org/v1/x");
});

test("OpenCode moves to its other address without models.dev", () => {
  const sources = { config: {}, env: {}, keys: new Map(), presets: PRESETS };
  const urlsAt = (base_url) => {
    const provider = createProvider("opencode-go", { base_url }, "config", sources);
    return ["responses", "anthropic", "gemini"].map((wire) => providerUrl(provider, { wire }, "").pathname);
  };
  const moved = ["/inference/go/openai/v1", "/inference/go/anthropic", "/inference/go/google/v1beta"];
  expect(urlsAt("https://opencode.ai/inference/go/openai/v1")).toEqual(moved);
  expect(urlsAt(undefined)).toEqual(["/zen/go/v1", "/zen/go", "/zen/go/v1"]);
});
