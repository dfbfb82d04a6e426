import { functionCall, functionOutput, loadCapture, shellModeTools, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ALL_WIRES, ask, events, httpError, TRANSLATED } from "../testing/ask";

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
  "a call as bare JSON": { text: '{"name": "exec_command", "arguments": {"cmd": "ls"}}' },
  "a call in a fence": { text: 'Checking.\n```json\n{"name": "exec_command", "arguments": {"cmd": "ls"}}\n```' },
  "a call in unknown tags": { text: '<use tool="exec_command"><arg cmd="ls"/></use>' },
  "a call as code": { text: 'await tools.exec_command({ cmd: "ls" });' },
  "a patch": { text: "*** Begin Patch\n*** Add File: a.txt\n+a\n*** End Patch" },
};
const REPORT = "The user wants the herons counted. Nine are in the first file, and the second is unread. ".repeat(5);
/** Each may be a model that goes on with its work, or a poor summary. */
const DOUBTFUL = {
  "an announced step": "The listing is done. Now I'll run the tests.",
  "a lead-in": "Ich sehe mir die Datei an:",
  "a call and then words": 'exec_command({"cmd": "ls"})\nThat should show the files.',
  "many words and then a call": `${REPORT}\n{"name": "exec_command", "arguments": {"cmd": "ls"}}`,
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

    test.each(Object.entries(DOUBTFUL))("%s is taken only from a model that had none", async (_, doubtful) => {
      const { text, sent } = await ask(wire, fields, () => ({ text: doubtful }), { headers });
      expect([text, sent.map(hasTools)]).toEqual([doubtful, [true, false]]);
    });

    test.each([
      "Counted nine herons.",
      `${REPORT}Next, I'll read it.`,
      `${REPORT}\nLast run:\n\`\`\`\nexec_command({"cmd": "ls"})\n\`\`\``,
      'Ran `exec_command({"cmd": "ls"})` and used apply_patch (twice)',
    ])("a real summary is taken at once: %#", async (summary) => {
      const { text, sent } = await ask(wire, fields, () => ({ text: summary }), { headers });
      expect([text, sent.length]).toEqual([summary, 1]);
    });

    test("a server that fails on its model's call is asked without them", async () => {
      const respond = (view) => (hasTools({ view }) ? httpError(500, "Failed to parse input at pos 12") : SUMMARY);
      const { text, sent } = await ask(wire, fields, respond, { headers });
      expect([text, sent.map(hasTools)]).toEqual([SUMMARY.text, [true, false]]);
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

test("a summary that stops for a call which never came is asked for again", async () => {
  const promise = events({ choices: [{ delta: { content: "Checking the files." }, finish_reason: "tool_calls" }] });
  expect((await ask("chat", { input }, [promise, SUMMARY], { headers })).text).toBe(SUMMARY.text);
});

const said = (phase) => ({ type: "message", phase, content: [{ type: "output_text", text: "Checking the files." }] });

test.each([
  ["commentary", [said("commentary")]],
  ["a search and its answer", [{ type: "web_search_call", action: { query: "herons" } }, said("final_answer")]],
  ["a freeform call", [said(), { type: "custom_tool_call", call_id: "c3", name: "apply_patch", input: "x" }]],
])("OpenAI's %s is no summary", async (_, output) => {
  const work = events({ type: "response.completed", response: { output } });
  const { text, sent } = await ask("native", { input }, [work, SUMMARY], { headers });
  expect([text, sent.map(hasTools)]).toEqual([SUMMARY.text, [true, false]]);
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
