import {
  anthropicSignature,
  assistantMessage,
  callTool,
  deferred,
  functionCall,
  functionOutput,
  functionTool,
  inputImage,
  namespaceTool,
  shellModeTools,
  toolSearchOutput,
  toolSearchTool,
  userMessage,
  webSearchTool,
} from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { HostMemory, PRESETS, resolveProfile } from "../../index";
import { ask, events, httpError } from "../../testing/ask";

const own = (model = "claude-opus-5-5") => ({
  profiles: [resolveProfile("anthropic", model, { preset: PRESETS.anthropic })],
});
const thinking = (text) => ({ type: "thinking", thinking: text, signature: anthropicSignature(text) });
const use = (id) => ({ type: "tool_use", id, name: "exec_command", input: { cmd: id } });
const SEARCH = { type: "server_tool_use", id: "srv_1", name: "web_search", input: { query: "tides" } };
const HITS = { type: "web_search_tool_result", tool_use_id: "srv_1", content: [{ encrypted_content: "abc" }] };
const message = (blocks, stop_reason, opening = { input_tokens: 10 }, usage = { output_tokens: 5 }) =>
  events(
    { type: "message_start", message: { usage: opening } },
    ...blocks.flatMap((content_block, index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason, stop_details: { explanation: "Against policy." } }, usage },
    { type: "message_stop" },
  );
const after = ({ items, calls }) => [
  userMessage("Go."),
  ...items,
  ...calls.map((call) => functionOutput(call.call_id, "ok")),
];

test.each([
  ["claude-haiku-4-5", "high", { type: "enabled", budget_tokens: 16_384 }, undefined, 64_000],
  ["claude-sonnet-4-20250514", undefined, undefined, undefined, 64_000],
  ["claude-opus-4-6", "xhigh", { type: "adaptive" }, "max", 100_000],
  ["claude-sonnet-5", "none", { type: "disabled" }, undefined, 100_000],
  ["claude-opus-5-5", "none", { type: "adaptive" }, "low", 100_000],
  ["claude-fable-5", undefined, { type: "adaptive", display: "summarized" }, undefined, 100_000],
])("%s at effort %s", async (model, effort, form, level, cap) => {
  const { body } = await ask("anthropic", { reasoning: { effort } }, undefined, own(model));
  expect(body.thinking).toEqual(form && expect.objectContaining(form));
  expect([body.output_config?.effort, body.max_tokens]).toEqual([level, cap]);
});

test("signed, empty and redacted blocks go back whole and in order, also between calls", async () => {
  const blocks = [
    thinking("One."),
    thinking(""),
    { type: "text", text: "Hi." },
    use("a"),
    { type: "redacted_thinking", data: anthropicSignature("") },
    thinking("Two."),
    use("b"),
  ];
  const first = await ask("anthropic", {}, [message(blocks, "tool_use")]);
  expect((await ask("anthropic", { input: after(first) })).body.messages[1].content).toEqual(blocks);
});

test("cache marks go on the system prompt, the end of the previous request and the end of this one", async () => {
  const input = [userMessage("1"), assistantMessage("2"), userMessage("3"), assistantMessage("4"), userMessage("5")];
  const { body } = await ask("anthropic", { instructions: "0", input });
  const blocks = [...body.system, ...body.messages.flatMap(({ content }) => content)];
  expect(blocks.filter((block) => block.cache_control).map(({ text }) => text)).toEqual(["0", "3", "5"]);
});

test("on Anthropic itself, a search leaves the signed tool list as it was", async () => {
  const tools = [...shellModeTools(), toolSearchTool()];
  const first = await ask("anthropic", { tools }, [callTool("tool_search", { query: "q" })], own());
  const hits = toolSearchOutput(first.calls[0].call_id, [namespaceTool("mcp__m", [deferred(functionTool("find"))])]);
  const { body } = await ask(
    "anthropic",
    { tools, input: [userMessage("Go."), ...first.items, hits] },
    undefined,
    own(),
  );
  expect(body.tools).toEqual([
    ...first.body.tools,
    expect.objectContaining({ name: "mcp__m__find", defer_loading: true }),
  ]);
  expect(body.messages[2].content[0].content).toEqual([{ type: "tool_reference", tool_name: "mcp__m__find" }]);
  expect(body.thinking.block_binding).toEqual({ prefix_mismatch_behavior: "drop_block" });
});

test("elsewhere, a stale signature costs one retry, and later thinking is replayed again", async () => {
  const memory = new HostMemory();
  const step = (text, id) => ask("anthropic", {}, [message([thinking(text), use(id)], "tool_use")]);
  const input = after(await step("Old.", "a"));
  const stale = httpError(400, "Invalid `signature` in `thinking` block. It is bound to a different conversation.");
  const answer = (_view, { raw }) => (raw.includes("Old.") ? stale : { text: "Done." });
  expect((await ask("anthropic", { input }, answer, { memory })).sent).toHaveLength(2);
  const later = await ask("anthropic", { input: [...input, ...after(await step("New.", "b"))] }, answer, { memory });
  expect([later.sent.length, later.raw.includes("New.")]).toEqual([1, true]);
});

test("a budget is left off in the middle of another model's turn", async () => {
  const input = [userMessage("Go."), functionCall("c", "exec_command"), functionOutput("c", "ok")];
  const { body } = await ask("anthropic", { input, reasoning: { effort: "high" } }, undefined, own("claude-haiku-4-5"));
  expect(body.thinking).toBeUndefined();
});

test("a paused search is continued, shown as a web_search_call, and replayed", async () => {
  const tools = [webSearchTool()];
  const first = await ask(
    "anthropic",
    { tools },
    [message([SEARCH], "pause_turn"), message([HITS, { type: "text", text: "High." }], "end_turn")],
    { ...own(), isLenient: true },
  );
  expect(first.body.messages.at(-1)).toEqual({ role: "assistant", content: [SEARCH] });
  expect(first.items.find(({ type }) => type === "web_search_call").action.query).toBe("tides");
  expect([first.text, first.usage.output_tokens]).toEqual(["High.", 10]);

  const replay = async (items) =>
    (await ask("anthropic", { tools, input: [userMessage("Go."), ...items, userMessage("More.")] }, undefined, own()))
      .body.messages[1].content;
  expect(await replay(first.items)).toEqual([SEARCH, HITS, { type: "text", text: "High." }]);
  expect(await replay(first.items.toSpliced(2, 1))).toEqual([{ type: "text", text: "High." }]);
});

test("a reply that pauses for ever fails", async () => {
  const { code, sent } = await ask("anthropic", {}, () => message([SEARCH], "pause_turn"), { isLenient: true });
  expect([code, sent.length]).toEqual(["provider_error", 9]);
});

test.each([
  ["refusal", "invalid_prompt", /Against policy/],
  ["model_context_window_exceeded", "context_length_exceeded", /too long/],
  ["something_new", "server_error", /something_new/],
])("the stop reason %s is a failure, and its call does not run", async (reason, code, words) => {
  const { error, calls } = await ask("anthropic", {}, [message([{ type: "text", text: "Hi" }, use("a")], reason)]);
  expect([error, calls]).toEqual([{ code, message: expect.stringMatching(words) }, []]);
});

test("input counts what was read from and written to the cache, but not a prompt that searches repeated", async () => {
  const usageOf = async (blocks, opening, closing) =>
    (await ask("anthropic", {}, [message([...blocks, { type: "text", text: "Hi" }], "end_turn", opening, closing)]))
      .usage;
  expect(
    await usageOf(
      [],
      { input_tokens: 1, cache_read_input_tokens: 900, cache_creation_input_tokens: 90 },
      { input_tokens: 10, cache_read_input_tokens: null },
    ),
  ).toMatchObject({
    input_tokens: 1000,
    input_tokens_details: { cached_tokens: 900, cache_write_tokens: 90 },
  });
  expect((await usageOf([SEARCH, HITS], { input_tokens: 60_000 }, { input_tokens: 125_000 })).input_tokens).toBe(
    65_000,
  );
});

test.each([
  [`data:image/png;base64,${"A".repeat(6e6)}`, "larger than 5 MB"],
  ["data:image/svg+xml;base64,AAAA", "cannot read its format"],
])("an image that would be refused for good leaves a placeholder: %#", async (url, why) => {
  expect((await ask("anthropic", { input: [userMessage(inputImage(url))] })).view.steps[0].text).toContain(why);
});
