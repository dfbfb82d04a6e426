import { describe, expect, test } from "vitest";
import { PRESETS, resolveProfile } from "../index";
import { ask } from "../testing/ask";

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
