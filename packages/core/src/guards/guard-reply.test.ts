import { agentMessage, functionCall, functionOutput, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { NO_USAGE } from "../model/usage";
import { ask, callsIn, events } from "../testing/ask";
import { judgeCalls } from "./judge-calls";

const LS = { name: "exec_command", arguments: { cmd: "ls" } };
const UNKNOWN = { name: "read_file", arguments: { path: "a" } };
const written = (call) => `<tool_call>${JSON.stringify(call)}</tool_call>`;

/** A Responses stream whose one message has these deltas, and then this text. */
function restated(deltas, text) {
  const item = { type: "message", id: "m", role: "assistant" };
  return events(
    { type: "response.output_item.added", output_index: 0, item: { ...item, content: [] } },
    ...deltas.map((delta) => ({ type: "response.output_text.delta", output_index: 0, item_id: "m", delta })),
    { type: "response.output_item.done", output_index: 0, item: { ...item, content: [{ type: "output_text", text }] } },
    { type: "response.completed", response: { id: "r", status: "completed" } },
  );
}

describe("no words are lost", () => {
  test.each(["<", "<thin", "<tool"])("from a reply that is only %j", async (text) => {
    expect(await ask("chat", {}, [{ text }])).toMatchObject({ text, terminal: { type: "response.completed" } });
  });

  test.each([
    [[" "], "Hi."],
    [["<think>Hm.</think>"], "<think>Hm.</think>Hi."],
    [["Draft"], "Hi."],
  ])("when the deltas %j differ from the final text", async (deltas, text) => {
    expect((await ask("responses", {}, [restated(deltas, text)])).text).toBe("Hi.");
  });

  test("when a thought's tags come one character at a time", async () => {
    const chunks = [..."<think>a < b</think>Hi."].map((content) => ({ choices: [{ delta: { content } }] }));
    const { items } = await ask("chat", {}, [events(...chunks, "[DONE]")]);
    expect(items).toMatchObject([{ summary: [{ text: "a < b" }] }, { content: [{ text: "Hi." }] }]);
  });

  test("from a second message", async () => {
    const chunks = [{ content: "One." }, { reasoning_content: "Hm." }, { content: "Two." }];
    const answer = events(...chunks.map((delta) => ({ choices: [{ delta }] })), "[DONE]");
    const { items } = await ask("chat", {}, [answer]);
    expect(items.filter(({ type }) => type === "message").map(({ content }) => content[0].text)).toEqual([
      "One.",
      "Two.",
    ]);
  });

  test("from a thought that is never closed", async () => {
    const { items } = await ask("chat", {}, [{ text: "<think>Is a <", calls: [LS] }]);
    expect(items).toMatchObject([{ summary: [{ text: "Is a <" }] }, { name: "exec_command" }]);
  });
});

test("white space beside a call makes no message", async () => {
  const { items } = await ask("chat", {}, [{ text: "<think>Hm.</think>\n\n", calls: [LS] }]);
  expect(items.map(({ type }) => type)).toEqual(["reasoning", "function_call"]);
});

test("reasoning between calls keeps its place, and text is not held", () => {
  const call = (id) => ({ type: "call", call: { id, name: "run", arguments: "{}" } });
  const block = (id, kind) => [
    { type: "block-start", id, kind },
    { type: "block-end", id },
  ];
  const seen = [];
  const rules = { callGuard: { judge: () => ({ type: "run", repairs: [] }) }, rejectedSteps: 0 };
  const stage = judgeCalls(rules, () => {})({ push: (event) => seen.push(event.call?.id ?? event.id ?? event.type) });
  for (const event of [call("a"), ...block("text", "text"), ...block("thought", "reasoning"), call("b")]) {
    stage.push(event);
  }
  expect(seen).toEqual(["text", "text"]);
  stage.push({ type: "finish", reason: "stop", usage: NO_USAGE });
  expect(seen.slice(2)).toEqual(["a", "thought", "thought", "b", "finish"]);
});

describe("calls written as text", () => {
  test("stay text where nothing can be called", async () => {
    expect((await ask("chat", { tools: [] }, [{ text: written(LS) }])).text).toBe(written(LS));
  });

  test("may hold their arguments as JSON text", async () => {
    const text = written({ ...LS, arguments: JSON.stringify(LS.arguments) });
    expect(callsIn(await ask("chat", {}, [{ text }]))).toEqual([[LS.name, LS.arguments]]);
  });

  test("stay text if any of them names no tool", async () => {
    const text = written(LS) + written(UNKNOWN);
    expect(await ask("chat", {}, [{ text }, { text: "NONE" }])).toMatchObject({ text, calls: [] });
  });

  test.each([
    written({ ...LS, workdir: "sub" }),
    "<|tool_call_begin|>apply_patch<|tool_call_argument_begin|>x<|tool_call_begin|>y<|tool_call_end|>",
  ])("%s would lose a part, and does not run", async (text) => {
    expect((await ask("chat", {}, [{ text }])).calls).toMatchObject([{ name: "rejected_call" }]);
  });

  test("keep a string that looks like JSON, and read other values as JSON", async () => {
    const parameter = (name, isString, value) =>
      `<|DSML|parameter name="${name}" string="${isString}">${value}</|DSML|parameter>`;
    const body = parameter("cmd", true, '"my tool"') + parameter("workdir", false, '"sub"');
    const reply = await ask("chat", {}, [{ text: `<|DSML|invoke name="exec_command">${body}</|DSML|invoke>` }]);
    expect(callsIn(reply)).toEqual([["exec_command", { cmd: '"my tool"', workdir: "sub" }]]);
  });
});

describe("the limit on rejected steps", () => {
  const rejected = (id) => functionCall(id, "rejected_call", {}, "dragoman");
  const valid = (id) => functionCall(id, LS.name, LS.arguments);
  const threeSteps = (...makers) =>
    ["a", "b", "c"].flatMap((step) => {
      const calls = makers.map((make, at) => make(step + at));
      return [...calls, ...calls.map((call) => functionOutput(call.call_id, "ok"))];
    });

  test.each([
    ["calls that ran", threeSteps(valid), [UNKNOWN]],
    ["steps in which one call ran", threeSteps(valid, rejected), [UNKNOWN]],
    ["steps before an agent's message", [...threeSteps(rejected), agentMessage("Task:", "Again.")], [UNKNOWN]],
    ["a reply with one good call", threeSteps(rejected), [UNKNOWN, LS]],
  ])("does not count %s", async (_, history, calls) => {
    const reply = await ask("chat", { input: [userMessage("Go."), ...history] }, [{ calls }]);
    expect([reply.code, reply.calls.length]).toEqual([undefined, calls.length]);
  });
});

describe("an answer that must match a schema", () => {
  const answer = (wire, reply, schema = { type: "object" }) =>
    ask(wire, { text: { format: { type: "json_schema", name: "n", schema } } }, [reply], {
      settings: { structured_output: "prompt" },
    });

  test("may come after calls", async () => {
    expect(callsIn(await answer("chat", { text: "Let me look.", calls: [LS] }))).toEqual([[LS.name, LS.arguments]]);
  });

  test("is checked by its final text", async () => {
    expect((await answer("responses", restated(["Draft"], "{}"))).text).toBe("{}");
  });

  test("does not pass a schema that cannot be evaluated", async () => {
    expect((await answer("chat", { text: "{}" }, { $ref: "#/$defs/missing" })).code).toBe("bad_request");
  });
});

describe("a summary", () => {
  const headers = { "x-codex-turn-metadata": '{"request_kind":"compaction"}' };
  const summarise = (reply) => ask("chat", {}, () => reply, { headers });

  test.each(["The parser reads <tool_call> tags.", "The config is {}"])("%j is kept", async (text) => {
    expect((await summarise({ reasoning: "Hm.", text })).text).toBe(text);
  });

  test.each([{ reasoning: "Hm." }, { text: '<tool_call>{"name":"exec_comm' }])("%j is none", async (reply) => {
    expect((await summarise(reply)).text).toContain("shortened transcript");
  });
});
