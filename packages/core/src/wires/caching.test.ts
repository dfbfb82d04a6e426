import { loadCapture } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { costAt } from "../model/price";
import { ask, events, httpError } from "../testing/ask";

const HOUR = { cache_ttl: "1h", cache_marks: "always" };
const PRICE = { input: 4, output: 0, cacheRead: 0.4, cacheWrite: 5 };
const DONE = { text: "Done." };
const marksIn = ({ raw }) => raw.match(/"cache_control":\{.*?\}/g) ?? [];
const said = (role, text) => ({ type: "message", role, content: text });
const TWO_TURNS = {
  instructions: "Work.",
  input: [said("user", "One."), said("assistant", "Yes."), said("user", "Two.")],
};

test.each([
  ["anthropic", 3],
  ["chat", 3],
  ["responses", 1],
])("%s: every mark asks for an hour", async (wire, count) => {
  const request = await ask(wire, TWO_TURNS, [DONE], { settings: HOUR, isLenient: true });
  expect(marksIn(request)).toEqual(Array(count).fill('"cache_control":{"type":"ephemeral","ttl":"1h"}'));
  expect(request.body.cache_ttl).toBeUndefined();
});

test.each(["chat", "responses", "gemini"])("%s: a model with no marks is sent the same", async (wire) => {
  const settings = { cache_ttl: "1h", cache_ttl_field: true };
  expect((await ask(wire, {}, [DONE], { settings })).raw).toBe((await ask(wire)).raw);
});

test("a gateway with a field for the lifetime gets it, and Ollama keeps its model", async () => {
  const settings = { ...HOUR, cache_ttl_field: true };
  expect((await ask("responses", {}, [DONE], { settings, isLenient: true })).body.cache_ttl).toBe("1h");
  expect((await ask("ollama", {}, [DONE], { settings })).body.keep_alive).toBe("1h");
  expect((await ask("ollama")).body.keep_alive).toBeUndefined();
});

const split = (hour) => ({ ephemeral_1h_input_tokens: hour, ephemeral_5m_input_tokens: 1e6 - hour });
const WRITING = {
  anthropic: (cache_creation) =>
    events(
      { type: "message_start", message: { usage: { cache_creation_input_tokens: 1e6, cache_creation } } },
      { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Done." } },
      { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 1 } },
      { type: "message_stop" },
    ),
  chat: (cache_creation_token_details) =>
    events({
      choices: [{ delta: { content: "Done." }, finish_reason: "stop" }],
      usage: { prompt_tokens: 1e6, prompt_tokens_details: { cache_write_tokens: 1e6, cache_creation_token_details } },
    }),
};

test.each([
  ["anthropic", HOUR, split(1e6), 8],
  ["anthropic", {}, split(500_000), 6.5],
  ["anthropic", HOUR, split(0), 5],
  ["anthropic", HOUR, undefined, 8],
  ["anthropic", {}, undefined, 5],
  ["chat", HOUR, undefined, 8],
  ["chat", HOUR, split(0), 5],
  ["chat", { cache_ttl: "1h" }, undefined, 5],
])("%s with %j: a million tokens written as %j cost $%d", async (wire, settings, lifetimes, dollars) => {
  const counted = [];
  await ask(wire, {}, [WRITING[wire](lifetimes)], { settings, countUsage: (usage) => counted.push(usage) });
  expect(counted.map((usage) => costAt(PRICE, usage))).toEqual([dollars]);
});

test.each([
  ["an hour, in words", /"ttl"/, "cache_control.ttl: Extra inputs are not permitted"],
  ["an hour, without words", /"ttl"/, "Bad request."],
  ["an option, without words", /"tool_choice"/, "Bad request."],
])("a host that refuses %s still gets marks", async (_what, disliked, words) => {
  const answer = (_view, { raw }) => (disliked.test(raw) ? httpError(400, words) : DONE);
  const request = await ask("anthropic", { ...TWO_TURNS, parallel_tool_calls: false }, answer, {
    settings: { cache_ttl: "1h" },
  });
  expect(request.sent.length).toBeGreaterThan(1);
  expect(request.code).toBeUndefined();
  expect(marksIn(request)).toHaveLength(3);
});

test("a thinking budget changes twice at most as the window fills", async () => {
  const settings = { thinking: "budget", context_window: 40_000, efforts: ["high"] };
  const budgets = new Set();
  for (let words = 1000; words < 30_000; words += 500) {
    const fields = { input: [said("user", "word ".repeat(words))], reasoning: { effort: "high" } };
    budgets.add((await ask("anthropic", fields, [DONE], { settings })).body.thinking.budget_tokens);
  }
  expect([...budgets]).toEqual([16_384, 8192, 3072]);
});

const REFUSALS = [
  "Bad request.",
  "output_config.effort requires a model that supports per-turn effort",
  "messages.3.output_config: Extra inputs are not permitted",
  "Unexpected value(s) for the `anthropic-beta` header.",
  "effort cannot be set here",
  "The thinking level cannot change in a conversation.",
  "messages.3: all messages must have non-empty content",
  "the message at position 5 with role 'system' must not be empty",
  "System message must be at the beginning.",
  "Invalid request: unknown field tools",
  "参数错误",
];

test.each(REFUSALS)("an effort message that is refused with %j becomes the request's effort", async (words) => {
  const settings = { effort_messages: true, drop_stale_thinking: true, efforts: ["low", "high", "max"] };
  const thought = { reasoning: "Hm.", ...DONE };
  const first = await ask("anthropic", { reasoning: { effort: "high" } }, [thought], { settings });
  const fields = { input: [said("user", "One."), ...first.items, said("user", "Two.")], reasoning: { effort: "max" } };
  const answer = (_view, { body }) => (body.messages.at(-1).role === "system" ? httpError(400, words) : DONE);
  const request = await ask("anthropic", fields, answer, { settings });
  expect([request.text, request.sent[0].body.output_config.effort]).toEqual([DONE.text, "high"]);
  expect(request.body.output_config.effort).toBe("max");
  expect(marksIn(request)).not.toEqual([]);
});

test.each(REFUSALS)("a message of tools that is refused with %j joins the list", async (words) => {
  const { input, tools } = loadCapture("03-0.177.4-search-round-trip").body;
  const namesIn = ({ body }) => body.tools.map((tool) => tool.function.name);
  const answer = (_view, { body }) => (body.messages.some((message) => message.tools) ? httpError(400, words) : DONE);
  const request = await ask("chat", { input, tools }, answer, { settings: { tool_messages: true } });
  expect([request.text, request.sent.length > 1]).toEqual([DONE.text, true]);
  expect(namesIn(request)).toEqual(namesIn(await ask("chat", { input, tools })));
  expect(request.body.messages[0].role).toBe("system");
});

test.each(["anthropic", "chat"])("%s: no thread gets more than four marks, or two lifetimes", async (wire) => {
  const options = { settings: HOUR };
  const own = (await ask(wire, {}, [{ reasoning: "Hm.", ...DONE }], options)).items;
  const foreign = Array(12)
    .fill([said("assistant", "Yes."), said("user", "More.")])
    .flat();
  const away = [...own, said("developer", "<model_switch>"), said("user", "Go on."), ...foreign];
  const marks = marksIn(
    await ask(wire, { instructions: "Work.", input: [said("user", "One."), ...away, ...away, ...away] }, [DONE], {
      ...options,
      isLenient: true,
    }),
  );
  expect(marks.length).toBeLessThanOrEqual(4);
  expect([...new Set(marks)]).toEqual(['"cache_control":{"type":"ephemeral","ttl":"1h"}']);
});
