import { fakeWires, functionOutput, functionTool, userMessage } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { PRESETS, resolveProfile } from "../../index";
import { ask, callsIn, httpError } from "../../testing/ask";

const DONE = { text: "Done." };
const ls = { name: "exec_command", arguments: { cmd: "ls" } };
const lines = (...payloads) => ({ raw: payloads.map((each) => `${JSON.stringify(each)}\n`).join("") });
const said = (content) => ({ message: { role: "assistant", content }, done: false });
const onPreset = (settings) => ({
  profiles: [resolveProfile("ollama", "m", { preset: PRESETS.ollama, settings: [settings] })],
});

test("no plainer form drops the context or allows truncation", async () => {
  const settings = { context_window: 50_000, optional_fields: { options: { top_k: 5 }, truncate: false } };
  const { sent } = await ask("ollama", {}, () => httpError(400, { error: "No." }), { settings });
  expect([sent[0].body.options.top_k, sent.at(-1).body.options.top_k]).toEqual([5, undefined]);
  for (const { body } of sent)
    expect(body).toMatchObject({ truncate: false, shift: false, options: { num_ctx: 50_000 } });
});

test("a prompt that does not fit is an overflow, at once", async () => {
  const refusal = httpError(400, { error: "the input length exceeds the context length" });
  const { error, sent } = await ask("ollama", {}, () => refusal);
  expect([error.code, sent.length]).toEqual(["context_length_exceeded", 1]);
});

test.each([
  [[], "high", undefined],
  [["none", "high"], "medium", true],
  [["none", "high"], "none", false],
  [["low", "medium", "high"], "medium", "medium"],
  [["low", "medium", "high"], "none", "low"],
])("a model with the efforts %j, asked for %s, gets think = %s", async (efforts, effort, think) => {
  expect((await ask("ollama", { reasoning: { effort } }, [DONE], { settings: { efforts } })).body.think).toBe(think);
});

test("a model that turns out not to think is asked again without it", async () => {
  const refusal = httpError(400, { error: '"m" does not support thinking' });
  const reply = await ask("ollama", { reasoning: { effort: "high" } }, (_, { body }) => (body.think ? refusal : DONE));
  expect([reply.text, reply.sent.length]).toEqual(["Done.", 2]);
});

test("the cached part of the prompt is counted", async () => {
  const last = { done: true, prompt_eval_count: 600, prompt_eval_cached_count: 590, eval_count: 3 };
  const { result } = await ask("ollama", {}, [lines(said("Done."), last)]);
  expect(result.usage).toMatchObject({ inputTokens: 600, cachedTokens: 590, outputTokens: 3 });
});

const XML_ERROR = "XML syntax error on line 5: element <parameter> closed by </function>";

test.each([
  ["a 500", httpError(500, { error: XML_ERROR })],
  ["an error line after text", lines(said("Looking."), { error: XML_ERROR })],
  ["another parser's error", lines({ error: "mismatched arg_key and arg_value counts: 1 keys, 0 values" })],
  ["a stream that just ends", lines(said("Look"), said("ing."))],
])("after %s, the model is told and its next call runs", async (_, stumble) => {
  const reply = await ask("ollama", {}, [stumble, { calls: [ls] }]);
  expect(reply.view.steps.at(-1).text).toContain("could not be read");
  expect(callsIn(reply)).toEqual([["exec_command", { cmd: "ls" }]]);
});

test("a garbled line fails the reply, and blank lines and CRLF do not", async () => {
  const frames = fakeWires.ollama.frames({ text: "One, two and three." });
  expect((await ask("ollama", {}, [{ raw: frames.join("\r\n") }])).text).toBe("One, two and three.");
  const garbled = frames.with(1, '{"message":\n').join("");
  expect((await ask("ollama", {}, () => ({ raw: garbled }))).code).toBe("unreadable_reply");
});

test("what the server would erase from a schema is in the descriptions", async () => {
  const parameters = {
    type: "object",
    properties: {
      day: { $ref: "#/$defs/day" },
      id: { description: "Which.", oneOf: [{ type: "integer" }, { const: "all", type: "string" }] },
      place: { allOf: [{ type: "object", properties: { city: { type: "string" } } }] },
      mode: { type: "string", enum: ["fast"] },
      tags: { type: "array", items: { type: "string" } },
      any: true,
    },
    $defs: { day: { type: "string", format: "date" } },
  };
  const tools = [{ ...functionTool("plan"), parameters }];
  expect((await ask("ollama", { tools }, [DONE], onPreset())).view.tools[0].schema.properties).toEqual({
    day: { type: "string", description: 'Schema: {"format":"date"}' },
    id: { type: ["integer", "string"], description: expect.stringMatching(/^Which\. Schema: .*"const":"all"/) },
    place: { type: "object", description: expect.stringContaining('"city"') },
    mode: { type: "string", enum: ["fast"] },
    tags: { type: "array", items: { type: "string" } },
    any: {},
  });
  const [withReferences] = (await ask("ollama", { tools })).view.tools;
  expect(withReferences.description).toContain('"$defs":{"day"');
});

test("an output schema leaves the model free to call tools", async () => {
  const schema = { type: "object", properties: { answer: { type: "string" } } };
  const fields = { text: { format: { type: "json_schema", name: "n", schema } } };
  const withTools = await ask("ollama", fields, [{ calls: [ls] }], onPreset());
  expect([withTools.body.format, withTools.view.steps[0].text]).toEqual([
    undefined,
    expect.stringContaining('"answer"'),
  ]);
  expect((await ask("ollama", { ...fields, tools: [] }, [{ text: "{}" }], onPreset())).body.format).toBe("json");
});

test("a thread from the chat wire goes on, with its reasoning", async () => {
  const first = await ask("chat", {}, [{ reasoning: "Plan.", calls: [ls] }], onPreset({ wire: "chat" }));
  const input = [userMessage("Go."), ...first.items, functionOutput(first.calls[0].call_id, "a.txt")];
  const { view } = await ask("ollama", { input }, [DONE], onPreset());
  expect(view.steps.slice(-2)).toMatchObject([{ reasoning: "Plan.", calls: [ls] }, { text: "a.txt" }]);
});
