import { functionCall, functionOutput, loadCapture, shellModeTools, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ALL_WIRES, ask, httpError, TRANSLATED } from "../testing/ask";

const step = (id, output) => [functionCall(id, "exec_command", { cmd: "ls" }), functionOutput(id, output)];
const input = [userMessage("Go."), ...step("c1", "x".repeat(50_000)), ...step("c2", "ok"), userMessage("Summarise.")];
const headers = { "x-codex-turn-metadata": '{"request_kind":"compaction"}' };
const summarise = (wire, history, answers) => ask(wire, { tools: [], input: history }, answers, { headers });
const hasTools = ({ view }) => view.tools.length > 0;
const SUMMARY = { text: "The summary." };
const BAD = {
  empty: {},
  "cut off": { text: "The sum", stop: "length" },
  "a call": { text: "Let me look.", calls: [{ name: "exec_command", arguments: { cmd: "ls" } }] },
  "half a call": { text: 'Let me look <tool_call>{"name":"exec_command"}' },
  "a call written as text": { text: '<tool_call>{"name":"exec_command","arguments":{"cmd":"ls"}}</tool_call>' },
};

describe.each(ALL_WIRES)("%s", (wire) => {
  test.each(Object.entries(BAD))("a summary that is %s is asked for again, then fails", async (_, bad) => {
    const mended = await summarise(wire, input, [bad, SUMMARY]);
    expect(mended.items).toMatchObject([{ type: "message", content: [SUMMARY] }]);
    const failed = await summarise(wire, input, () => bad);
    expect([failed.code, failed.items]).toEqual(["no_summary", []]);
  });

  test("when the summary request is too large, old tool output is trimmed first", async () => {
    const { text, sent } = await summarise(wire, input, [httpError(400, "prompt is too long"), SUMMARY]);
    expect(text).toBe(SUMMARY.text);
    expect(sent.map(({ view }) => view.results[0].text.length)).toEqual([50_000, 2005]);
  });

  describe.each([
    ["a list", { tools: shellModeTools(), input }],
    [
      "Lite",
      { tools: undefined, input: [{ type: "additional_tools", role: "developer", tools: shellModeTools() }, ...input] },
    ],
  ])("with tools in %s", (_, fields) => {
    test.each(Object.entries(BAD))("only the first try has them, and %s never reaches Codex", async (_, bad) => {
      const { code, items, sent } = await ask(wire, fields, () => bad, { headers });
      expect([code, items, sent.map(hasTools)]).toEqual(["no_summary", [], [true, false, false]]);
    });

    test("a request that is too large loses them before it loses any output", async () => {
      const tooLong = httpError(400, "prompt is too long");
      const { text, sent } = await ask(wire, fields, [tooLong, tooLong, SUMMARY], { headers });
      expect([text, sent.map(hasTools)]).toEqual([SUMMARY.text, [true, false, false]]);
      expect(sent.map(({ view }) => view.results[0].text.length)).toEqual([50_000, 50_000, 2005]);
    });

    test("a host that refuses them in every form still gives a summary", async () => {
      const respond = (view) => (hasTools({ view }) ? httpError(400, "Bad request.") : SUMMARY);
      expect((await ask(wire, fields, respond, { headers })).text).toBe(SUMMARY.text);
    });
  });

  test("a summary request with nothing to trim is not sent again", async () => {
    const short = [userMessage("Go."), ...step("c1", "ok"), userMessage("Summarise.")];
    const { code, notes } = await summarise(wire, short, [httpError(400, "prompt is too long")]);
    expect([code, notes]).toEqual(["context_overflow", []]);
  });
});

describe.each(TRANSLATED)("%s", (wire) => {
  test("with no declared tools, a summary request does not offer those that a search found", async () => {
    const { input: searched } = loadCapture("03-0.177.4-search-round-trip").body;
    expect((await summarise(wire, [...searched, input.at(-1)], [SUMMARY])).view.tools).toEqual([]);
  });

  test("a model that takes fewer tools than the thread has still summarises it", async () => {
    const { text, view } = await ask(wire, { input }, [SUMMARY], { headers, settings: { max_tools: 1 } });
    expect([text, view.tools]).toEqual([SUMMARY.text, []]);
  });

  test("a call in reply to a trigger is asked for again without tools", async () => {
    const trigger = [...input, { type: "compaction_trigger" }];
    const { items, sent } = await ask(wire, { input: trigger }, [BAD["a call"], SUMMARY]);
    expect([items.map(({ type }) => type), sent.map(hasTools)]).toEqual([["compaction"], [true, false]]);
  });

  test("a history with no tools is no summary request by itself", async () => {
    const { text, terminal } = await ask(wire, { tools: [], input }, [{ text: "Half", stop: "length" }]);
    expect([text, terminal.type]).toEqual(["Half", "response.incomplete"]);
  });

  test("a trigger gets exactly one compaction item, which every wire can read", async () => {
    const trigger = [...input, { type: "compaction_trigger" }];
    const { items } = await ask(wire, { input: trigger }, [{ reasoning: "Hm.", ...SUMMARY }]);
    expect(items.map(({ type }) => type)).toEqual(["compaction"]);
    for (const next of ALL_WIRES) {
      expect((await ask(next, { input: items })).view.steps[0].text).toContain(SUMMARY.text);
    }
  });
});
