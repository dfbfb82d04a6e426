import { functionCall, functionOutput, loadCapture, shellModeTools, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ALL_WIRES, ask, events, httpError, profileOf, TRANSLATED } from "../testing/ask";

const step = (id, output) => [functionCall(id, "exec_command", { cmd: "ls" }), functionOutput(id, output)];
const input = [userMessage("Go."), ...step("c1", "x".repeat(50_000)), ...step("c2", "ok"), userMessage("Summarise.")];
const headers = { "x-codex-turn-metadata": '{"request_kind":"compaction"}' };
const summarise = (wire, history, answers) => ask(wire, { tools: [], input: history }, answers, { headers });
const hasTools = ({ view }) => view.tools.length > 0;
const REPORT = "The user wants the herons counted. Nine are in the first file, and the second is unread. ".repeat(6);
const SUMMARY = { text: REPORT.trim() };
const short = [userMessage("Go."), ...step("c1", "ok"), userMessage("Summarise.")];
const TRANSCRIPT = /^This is a shortened transcript/;
const BAD = {
  empty: {},
  "one word": { text: "Done." },
  "a refusal": { text: "Es tut mir leid, aber dabei kann ich nicht helfen." },
  "a status line": { text: `正在运行测试。${" ".repeat(600)}。` },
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
/** Each may be a model that goes on with its work, or a poor summary. */
const DOUBTFUL = {
  "an announced step": "The listing is done. Now I'll run the tests.",
  "a lead-in": "Ich sehe mir die Datei an:",
  "a call and then words": 'exec_command({"cmd": "ls"})\nThat should show the files.',
  "many words and then a call": `${REPORT}\n{"name": "exec_command", "arguments": {"cmd": "ls"}}`,
};

describe.each(ALL_WIRES)("%s", (wire) => {
  test.each(Object.entries(BAD))(
    "a summary that is %s is asked for again, then gives way to a transcript",
    async (_, bad) => {
      const mended = await summarise(wire, input, [bad, SUMMARY]);
      expect(mended.items).toMatchObject([{ type: "message", content: [SUMMARY] }]);
      const failed = await summarise(wire, input, () => bad);
      expect([failed.code, failed.items.length, failed.sent.length]).toEqual([undefined, 1, 3]);
      expect(failed.text).toMatch(/User: Go\.\n\nCall of exec_command: .*x \[…\] x.*Tool result: ok$/s);
    },
  );

  test("a summary is measured against its thread, and in bytes", async () => {
    const chinese = "用户想要统计苍鹭的数量，第一个文件里有九只。".repeat(8);
    expect((await summarise(wire, input, [{ text: chinese }])).text).toBe(chinese);
    const context = userMessage(`<environment_context>${"x".repeat(9000)}</environment_context>`);
    const tiny = [context, userMessage("Go."), ...step("c1", "x".repeat(150)), userMessage("Summarise.")];
    expect((await summarise(wire, tiny, [{ text: "Listed." }])).text).toBe("Listed.");
  });

  test("a provider's own trouble is no reason for a transcript", async () => {
    expect((await summarise(wire, input, () => httpError(401, "Bad key."))).code).toBe("bad_key");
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
    const shortThread = { ...fields, input: fields.input.filter(({ call_id }) => call_id !== "c1") };

    test.each(Object.entries(BAD))("only the first try has them, and %s never reaches Codex", async (_, bad) => {
      const { text, calls, sent } = await ask(wire, fields, () => bad, { headers });
      expect([text, calls, sent.map(hasTools)]).toEqual([expect.stringMatching(TRANSCRIPT), [], [true, false, false]]);
    });

    test.each(Object.entries(DOUBTFUL))("%s is taken only from a model that had none", async (_, doubtful) => {
      const { text, sent } = await ask(wire, shortThread, () => ({ text: doubtful }), { headers });
      expect([text, sent.map(hasTools)]).toEqual([doubtful, [true, false]]);
    });

    test.each([
      "Counted nine herons.",
      `${REPORT}Next, I'll read it.`,
      `${REPORT}\nLast run:\n\`\`\`\nexec_command({"cmd": "ls"})\n\`\`\``,
      'Ran `exec_command({"cmd": "ls"})` and used apply_patch (twice)',
    ])("a real summary is taken at once: %#", async (summary) => {
      const { text, sent } = await ask(wire, shortThread, () => ({ text: summary }), { headers });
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
    const { code, notes } = await summarise(wire, short, [httpError(400, "prompt is too long")]);
    expect([code, notes]).toEqual(["context_overflow", []]);
  });
});

test("a summary that stops for a call which never came is asked for again", async () => {
  const promise = events({ choices: [{ delta: { content: "Checking the files." }, finish_reason: "tool_calls" }] });
  expect((await ask("chat", { input: short }, [promise, SUMMARY], { headers })).text).toBe(SUMMARY.text);
});

test("a route's next model is asked before a transcript is made", async () => {
  const respond = (_, { profile }) => (profile.wire === "chat" ? BAD["one word"] : SUMMARY);
  const profiles = [profileOf("chat"), profileOf("anthropic")];
  expect((await ask("chat", { input }, respond, { headers, profiles })).text).toBe(SUMMARY.text);
});

test("a transcript fits a small window in any script, and keeps the last summary and the latest work", async () => {
  const earlier = userMessage(
    `Another language model started to solve this problem. ${"鹭".repeat(9000)} Nine so far.`,
  );
  const work = Array.from({ length: 50 }, (_, at) => step(`c${at}`, `${"鹭".repeat(300)} ${at}`)).flat();
  const fields = { input: [earlier, ...work, userMessage("Summarise.")] };
  const { text } = await ask("chat", fields, () => ({}), { headers, settings: { context_window: 32_000 } });
  expect(text).toMatch(/Nine so far\..*鹭 49$/s);
  expect(Buffer.byteLength(text)).toBeLessThan(32_500);
});

const said = (phase) => ({ type: "message", phase, content: [{ type: "output_text", text: "Checking the files." }] });

test.each([
  ["commentary", [said("commentary")]],
  ["a search and its answer", [{ type: "web_search_call", action: { query: "herons" } }, said("final_answer")]],
  ["a freeform call", [said(), { type: "custom_tool_call", call_id: "c3", name: "apply_patch", input: "x" }]],
])("OpenAI's %s is no summary", async (_, output) => {
  const work = events({ type: "response.completed", response: { output } });
  const { text, sent } = await ask("native", { input: short }, [work, SUMMARY], { headers });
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

  test("a trigger that gets no summary gets the transcript as its item", async () => {
    const { items } = await ask(wire, { input: [...input, { type: "compaction_trigger" }] }, () => BAD["one word"]);
    expect(items).toMatchObject([{ type: "compaction", encrypted_content: expect.stringContaining("User: Go.") }]);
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
