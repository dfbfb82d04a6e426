import { functionCall, functionOutput, functionTool, inputImage, reasoningItem, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { HostMemory } from "../index";
import { ask, httpError } from "../testing/ask";

const FIELDS = {
  tools: [
    {
      ...functionTool("run"),
      parameters: {
        type: "object",
        properties: { a: { $ref: "#/$defs/A" } },
        $defs: { A: { type: ["string", "null"] } },
      },
    },
  ],
  input: [
    userMessage("Go."),
    { type: "reasoning", summary: [], content: [{ type: "reasoning_text", text: "R" }] },
    functionCall("call_1", "run"),
    functionOutput("call_1", [inputImage()]),
    userMessage("More."),
    functionCall("call_2", "run"),
    functionOutput("call_2", "ok"),
  ],
  reasoning: { effort: "high" },
  prompt_cache_key: "thread",
  text: { format: { type: "json_schema", name: "n", schema: { type: "object" } } },
};
const CAPPED = { max_tokens_field: "max_tokens", max_output_tokens: 64_000 };

test.each([
  [
    "chat",
    "Unrecognized request argument supplied: stream_options",
    /stream_options/,
    'omit_fields = ["stream_options"]',
  ],
  [
    "chat",
    { detail: [{ type: "extra_forbidden", loc: ["body", "prompt_cache_key"] }] },
    /prompt_cache_key/,
    'omit_fields = ["prompt_cache_key"]',
  ],
  ["chat", "Invalid parameter: 'stream_options.include_usage'", /stream_options/, 'omit_fields = ["stream_options"]'],
  ["responses", "Invalid value: 'reasoning.encrypted_content'", /"include"/, 'omit_fields = ["include"]'],
  ["responses", "Unknown parameter: 'tools[0].strict'", /\},"strict":false\}\]/, "strict_field = false"],
  ["responses", "Unknown parameter: 'include'.", /"include"/, 'omit_fields = ["include"]'],
  [
    "chat",
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    /"max_tokens"/,
    'max_tokens_field = "max_completion_tokens"',
    CAPPED,
  ],
  [
    "chat",
    "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]",
    /64000/,
    "max_output_tokens = 8192",
    CAPPED,
  ],
  [
    "anthropic",
    "max_tokens: 32000 > 8,192, which is the maximum for claude-20241022",
    /32000/,
    "max_output_tokens = 8192",
  ],
  [
    "chat",
    "reasoning_effort: 'high' is invalid. Supported values are: 'low', 'medium'.",
    /"high"/,
    'efforts = ["low","medium"]',
  ],
  ["gemini", "Thinking level HIGH is not supported for this model.", /HIGH/, 'efforts = ["low","medium"]'],
  ["chat", "This model does not support reasoning_effort", /reasoning_effort/, 'omit_fields = ["reasoning_effort"]'],
  ["responses", "Unsupported parameter: 'reasoning.effort'", /effort/, "efforts = []"],
  [
    "responses",
    { message: "Your organization must be verified to generate reasoning summaries.", param: "reasoning.summary" },
    /"summary":"auto"/,
    "reasoning_summary = false",
  ],
  [
    "anthropic",
    "thinking.type: Input tag 'adaptive' does not match any of the expected tags",
    /adaptive/,
    'thinking = "budget"',
  ],
  [
    "chat",
    "'messages.1': property 'reasoning_content' is unsupported",
    /reasoning_content/,
    'reasoning_replay = "none"',
  ],
  [
    "chat",
    "The reasoning_content in the thinking mode must be passed back to the API.",
    /^(?!.*"reasoning_content":"")/,
    "reasoning_required = true",
  ],
  ["chat", "Invalid schema for function 'run': $ref is not allowed", /\$ref/, 'schema_form = "typed"'],
  [
    "gemini",
    'Unknown name "parametersJsonSchema" at tools[0].function_declarations[0]',
    /parametersJsonSchema/,
    'schema_form = "basic"',
  ],
  ["chat", "This response_format type is unavailable now", /json_schema/, 'structured_output = "object"'],
  [
    "anthropic",
    "messages.0.content.0.cache_control: Extra inputs are not permitted",
    /cache_control/,
    'cache_marks = "never"',
  ],
  ["chat", "Tool call id was call_1 but must be a-z, A-Z, 0-9, with a length of 9.", /"call_1"/, 'call_ids = "nine"'],
  [
    "gemini",
    "Multimodal function responses are not supported for this model.",
    /"response":\{[^}]*\},"parts"/,
    "images_in_results = false",
  ],
])("%s: %j is learned", async (wire, said, refused, line, settings = undefined) => {
  const forms = [];
  const options = { memory: new HostMemory(), settings, startAttempt: (attempt) => forms.push(attempt.settings) };
  const host = (_view, { raw }) => (refused.test(raw) ? httpError(400, said) : { text: "{}" });
  const { text, sent, view } = await ask(wire, FIELDS, host, options);
  expect([text, sent.length]).toEqual(["{}", 2]);
  expect(
    Object.entries(forms[1])
      .map(([key, value]) => `${key} = ${JSON.stringify(value)}`)
      .join("\n"),
  ).toBe(line);
  expect([view.tools.length, view.steps.flatMap(({ images }) => images).length]).toEqual([1, 1]);
  expect((await ask(wire, FIELDS, host, options)).sent).toHaveLength(1);
});

test("a blob that OpenAI cannot verify is left out on the retry", async () => {
  const input = [userMessage("Go."), reasoningItem("R", "OPAQUE"), functionCall("c", "run"), functionOutput("c", "ok")];
  const refusal = httpError(400, "The encrypted content could not be verified.");
  const { sent } = await ask("native", { input }, [refusal, { text: "Done." }], { isLenient: true });
  expect(sent.map(({ raw }) => raw.includes("OPAQUE"))).toEqual([true, false]);
});

describe("what one thread teaches", () => {
  const HOUR = 3_600_000;
  const refusing = (pattern, said) => (_view, request) =>
    pattern.test(request.raw) ? httpError(400, said) : { text: "{}" };
  const inThread = (thread, host, options) => ask("chat", { ...FIELDS, prompt_cache_key: thread }, host, options);

  test("holds for others only when a second thread needs it too, and for an hour", async () => {
    const memory = new HostMemory();
    const host = refusing(/json_schema/, "json_schema is not supported");
    const tries = async (thread, now) => (await inThread(thread, host, { memory, now: () => now })).sent.length;
    const counts = [];
    for (const thread of "aabc") counts.push(await tries(thread, 0));
    expect([...counts, await tries("a", HOUR + 1), await tries("c", HOUR + 2)]).toEqual([2, 1, 2, 1, 2, 2]);
  });

  test("holds for the model at once if it loses nothing, and is noted on each trace", async () => {
    const memory = new HostMemory();
    const host = refusing(/"call_1"/, "Tool call id must have a length of 9.");
    await inThread("a", host, { memory });
    const { sent, notes } = await inThread("b", host, { memory, now: () => 9 * HOUR });
    expect(sent).toHaveLength(1);
    expect(notes.map(({ message }) => message)).toContain("Changed call_ids, as this provider has needed before.");
  });

  test("is only what helped", async () => {
    const { body } = await inThread("a", refusing(/json_schema/, "reasoning_content or json_schema is wrong"));
    expect(JSON.stringify(body.messages)).toContain("reasoning_content");
  });

  test("is kept apart for clients that name no thread", async () => {
    const memory = new HostMemory();
    const opening = (text) => ({ ...FIELDS, prompt_cache_key: undefined, input: [userMessage(text)] });
    await ask("chat", opening("One."), [httpError(400, "No schema registry."), { text: "{}" }], { memory });
    expect((await ask("chat", opening("Two."), [{ text: "{}" }], { memory })).raw).toContain("$ref");
  });

  const nearlyFull = (used) =>
    httpError(400, `'max_tokens' is too large. The maximum context length is 32768 and you have ${used} input tokens`);

  test("is nothing, if it follows from one request's size", async () => {
    const options = { memory: new HostMemory(), settings: CAPPED };
    const full = await inThread("a", [nearlyFull(31_900), { text: "{}" }], options);
    const next = await inThread("a", [{ text: "{}" }], options);
    expect([full.body.max_tokens, next.body.max_tokens]).toEqual([868, 64_000]);
  });

  test("a prompt that leaves no room for an answer has overflowed", async () => {
    expect((await inThread("a", [nearlyFull(32_700)], { settings: CAPPED })).code).toBe("context_overflow");
  });

  test("signed reasoning is kept if leaving it out did not help", async () => {
    const memory = new HostMemory();
    const input = [userMessage("Go."), reasoningItem("R", "OPAQUE"), functionCall("c", "run"), functionOutput("c", "")];
    await ask("native", { input }, () => httpError(400, "Bad signature."), { memory, isLenient: true });
    expect((await ask("native", { input }, undefined, { memory, isLenient: true })).raw).toContain("OPAQUE");
  });
});
