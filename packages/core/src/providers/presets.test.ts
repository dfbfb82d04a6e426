import { describe, expect, test } from "vitest";
import { catalogEntry, PRESETS, resolveProfile } from "../index";
import { ask, httpError } from "../testing/ask";

async function bodyFor(id, model, fields = {}, settings = {}) {
  const profile = resolveProfile("p", model, { preset: PRESETS[id], settings: [settings] });
  return (await ask(profile.wire, fields, undefined, { profiles: [profile], isLenient: true })).body;
}

describe("the prompt cache", () => {
  test.each([
    ["openrouter", "anthropic/claude-opus-5.5", "chat"],
    ["openrouter", "anthropic/claude-opus-5.5", "responses"],
    ["openrouter", "qwen/qwen3.7-plus", "chat"],
    ["opencode-zen", "claude-opus-5-5", undefined],
    ["no preset", "team/fable-5", "chat"],
    ["no preset", "claude-sonnet-5-5", "responses"],
  ])("is asked for at %s for %s on %s", async (id, model, wire) => {
    expect(JSON.stringify(await bodyFor(id, model, {}, { wire }))).toContain('"cache_control":{"type":"ephemeral"}');
  });

  test("is asked for at Vercel only for the makers that need it", async () => {
    expect((await bodyFor("vercel", "anthropic/claude-opus-5.5")).caching).toBe("auto");
    expect(JSON.stringify(await bodyFor("vercel", "openai/gpt-6.1-sol"))).not.toMatch(/"caching"|cache_control/);
  });
});

const LEVELS = { efforts: ["none", "low", "medium", "high"] };

test.each([
  ["qwen", "qwen3.8-max", {}, { enable_thinking: true, reasoning_effort: "low" }],
  ["qwen", "qwen3.7-plus", LEVELS, { enable_thinking: true, thinking_budget: 2048 }],
  ["together", "zai-org/GLM-5.3", LEVELS, { reasoning: { enabled: true }, reasoning_effort: "low" }],
  ["minimax", "MiniMax-M3.1-Flash", {}, { thinking: { type: "adaptive" }, output_config: { effort: "low" } }],
])("the effort reaches %s/%s", async (id, model, settings, expected) => {
  expect(await bodyFor(id, model, { reasoning: { effort: "low" } }, settings)).toMatchObject(expected);
});

test.each([
  ["moonshot", "kimi-k3"],
  ["opencode-go", "kimi-k3"],
  ["openrouter", "moonshotai/kimi-k3"],
])("Kimi at %s gets a type for every property", async (id, model) => {
  const properties = { open: {}, either: { type: "string", anyOf: [{ minLength: 1 }, { enum: [""] }] } };
  const tools = [{ type: "function", name: "t", description: "", parameters: { type: "object", properties } }];
  const { open, either } = (await bodyFor(id, model, { tools })).tools[0].function.parameters.properties;
  expect(either).not.toHaveProperty("type");
  for (const branch of [...open.anyOf, ...either.anyOf]) expect(branch).toHaveProperty("type");
});

const ALL_LEVELS = { efforts: ["none", "low", "medium", "high", "xhigh", "max"] };

test.each([
  ["MiniMax-M3.1-Flash", "max"],
  ["qwen/qwen3.8-max", "xhigh"],
  ["qwen3-8b", "medium"],
  ["accounts/fireworks/models/glm-5p3", "max"],
  ["k3.1-pro", "max"],
  ["x-ai/grok-4.7", "high"],
  ["anthropic/claude-sonnet-5.5", "high"],
  ["claude-opus-5-5", "medium"],
  ["us.anthropic.claude-opus-5", "high"],
])("at any host, %s starts at %s", (model, effort) => {
  const start = (sources) =>
    catalogEntry(resolveProfile("p", model, sources), { slug: model, priority: 0 }).default_reasoning_level;
  expect(start({ facts: [ALL_LEVELS] })).toBe(effort);
  expect(start({ facts: [ALL_LEVELS], settings: [{ default_effort: "low" }] })).toBe("low");
});

const HIGH = { reasoning: { effort: "high" } };
const TOOLS = { tools: [{ type: "function", name: "t", description: "", parameters: { type: "object" } }] };

test.each([
  ["minimax", "MiniMax-M3", {}, { thinking: { type: "adaptive" } }],
  ["opencode-go", "minimax-m3.1-flash", {}, { thinking: { type: "adaptive" } }],
  ["moonshot", "kimi-k2.6", {}, { thinking: { type: "enabled", keep: "all" } }],
  ["moonshot", "kimi-k3", { cache_ttl: "1h" }, { prompt_cache_options: { ttl: "1h" } }],
  ["zai-coding", "glm-5.3", { wire: "chat" }, { tool_stream: true }],
  ["anthropic", "claude-opus-5-5", {}, { tools: [{ eager_input_streaming: true }] }],
])("%s/%s with %j is sent %j", async (id, model, settings, expected) => {
  expect(await bodyFor(id, model, { ...HIGH, ...TOOLS }, settings)).toMatchObject(expected);
});

test.each([
  ["moonshot", "kimi-k3", "prompt_cache_options"],
  ["zai-coding", "glm-5.3", "tool_stream"],
  ["minimax", "MiniMax-M3", "eager_input_streaming"],
])("%s/%s is sent no %s", async (id, model, field) => {
  expect(JSON.stringify(await bodyFor(id, model, { ...HIGH, ...TOOLS }))).not.toContain(field);
});

test("a gateway that refuses eager input is asked once more, without it", async () => {
  const profiles = [resolveProfile("p", "claude-opus-5-5", { settings: [{ wire: "anthropic" }] })];
  const refusal = httpError(400, "tools.0.custom.eager_input_streaming: Extra inputs are not permitted");
  const { sent } = await ask("anthropic", TOOLS, [refusal, { text: "Done." }], { profiles });
  expect(sent.map(({ body }) => body.tools[0].eager_input_streaming)).toEqual([true, undefined]);
});
