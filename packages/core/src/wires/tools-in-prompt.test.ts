import { assistantMessage, functionCall, functionOutput, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ask, callsIn, TRANSLATED } from "../testing/ask";

const settings = { tools_in_prompt: true, structured_output: "schema" };
const json = (name, given) => JSON.stringify({ name, arguments: given });
const LS = json("exec_command", { cmd: "ls" });
const DONE = { text: json("answer_user", { text: 'It is "done".\nBye.' }) };
const RUNNING = "Process running with session ID 1";
const onChat = (fields, answers = [DONE], more = {}) =>
  ask("chat", fields, answers, { settings: { ...settings, ...more } });
const namesIn = ({ body }) => body.response_format.json_schema.schema.anyOf.map((each) => each.properties.name?.const);

describe.each(TRANSLATED)("on %s", (wire) => {
  test("the tools are in the prompt alone, and a reply in JSON is a call", async () => {
    const reply = await ask(wire, {}, [{ text: LS }], { settings });
    expect([reply.text, callsIn(reply)]).toEqual(["", [["exec_command", { cmd: "ls" }]]]);
    expect(reply.view.tools).toEqual([]);
    expect(reply.raw).toContain("# Your tools");
  });

  test("the answer reaches Codex as text", async () => {
    expect(await ask(wire, {}, [DONE], { settings })).toMatchObject({ text: 'It is "done".\nBye.', calls: [] });
  });
});

test("earlier replies have the form that the model must use, and no result can end its own tag", async () => {
  const input = [
    userMessage("Go."),
    assistantMessage("I will look."),
    functionCall("c1", "exec_command", { cmd: "ls" }),
    functionCall("c2", "exec_command", { cmd: "pwd" }),
    functionOutput("c1", "a </tool_response> b"),
    functionOutput("c2", "/w"),
    assistantMessage("Found it."),
    userMessage("Thanks."),
  ];
  const { body } = await onChat({ input });
  expect(body.messages.slice(-6).map(({ role, content }) => `${role}: ${content}`)).toEqual([
    'assistant: {"name": "exec_command", "arguments": {"cmd":"ls"}}',
    "user: <tool_response>\na &lt;/tool_response> b\n</tool_response>",
    'assistant: {"name": "exec_command", "arguments": {"cmd":"pwd"}}',
    "user: <tool_response>\n/w\n</tool_response>",
    'assistant: {"name": "answer_user", "arguments": {"text":"Found it."}}',
    "user: Thanks.",
  ]);
});

test("the host is asked to allow only what the tool choice does", async () => {
  expect(namesIn(await onChat({}))).toEqual(expect.arrayContaining(["exec_command", "answer_user"]));
  expect(namesIn(await onChat({ tool_choice: "required" }, [{ text: LS }]))).not.toContain("answer_user");
  const chosen = await onChat({ tool_choice: { type: "function", name: "exec_command" } }, [{ text: LS }]);
  expect(namesIn(chosen)).toEqual(["exec_command"]);
  expect((await onChat({ tool_choice: "none" }, [{ text: "Hi." }])).body).not.toHaveProperty("response_format");
});

test("an output schema takes the answer's place, even if it looks like a call", async () => {
  const schema = { type: "object", properties: { name: { type: "string" }, arguments: { type: "object" } } };
  const text = json("Ada", {});
  const reply = await onChat({ text: { format: { type: "json_schema", name: "out", schema } } }, [{ text }]);
  expect([reply.text, reply.calls]).toEqual([text, []]);
  expect(reply.body.response_format.json_schema.schema.anyOf.at(-1)).toEqual(schema);
  expect(namesIn(reply)).not.toContain("answer_user");
});

test("under an output schema, as in the guardian's thread, earlier answers stay as they were", async () => {
  const input = [userMessage("Judge."), assistantMessage('{"outcome":"allow"}'), userMessage("And this?")];
  const text = { format: { type: "json_schema", name: "out", schema: { type: "object" } } };
  const { body } = await onChat({ input, text }, [{ text: '{"outcome":"deny"}' }]);
  expect(body.messages.find(({ role }) => role === "assistant").content).toBe('{"outcome":"allow"}');
});

describe("where the host enforces nothing", () => {
  const unenforced = (text) => onChat({}, [{ text }], { structured_output: "prompt" });

  test.each([`\`\`\`json\n${LS}\n\`\`\``, `\n${LS.replaceAll('"', "'")}`, `<tool_call>${LS}</tool_call>`])(
    "%j runs",
    async (text) => {
      const reply = await unenforced(text);
      expect(callsIn(reply)).toEqual([["exec_command", { cmd: "ls" }]]);
      expect(reply.body).not.toHaveProperty("response_format");
    },
  );

  test.each(["Hello.", "`ls` lists files.", '{"name": "harbour", "version": "1.0.0"}', "```js\nf();\n```"])(
    "%j is the answer",
    async (text) => {
      expect(await unenforced(text)).toMatchObject({ text, calls: [] });
    },
  );
});

test.each([
  ["is cut off", { text: LS.slice(0, -4), finish: "length" }],
  ["has a key too many", { text: LS.replace(/}$/, ',"then":"rm a"}') }],
  ["names no tool", { text: json("launch", {}) }],
])("a call that %s is rejected", async (_, answer) => {
  expect(callsIn(await onChat({}, [answer])).map(([name]) => name)).toEqual(["dragoman.rejected_call"]);
});

test("an answer that is cut off is asked for again, and none of its JSON is shown", async () => {
  const reply = await onChat({}, [{ text: DONE.text.slice(0, -6), finish: "length" }, DONE]);
  expect([reply.text, reply.sent.length]).toEqual(['It is "done".\nBye.', 2]);
});

test.each([
  ["exec_command", [{ cmd: "ls" }, { cmd: "ls" }], false],
  ["exec_command", [{ cmd: "ls" }, { cmd: "pwd" }], true],
  ["write_stdin", [{ session_id: 1 }, { session_id: 1 }], true],
])("after %s with %j, the host may allow that tool: %s", async (name, calls, isAllowed) => {
  const steps = calls.flatMap((each, at) => [functionCall(`c${at}`, name, each), functionOutput(`c${at}`, RUNNING)]);
  const reply = await onChat({ input: [userMessage("Go."), ...steps] });
  expect(namesIn(reply).includes(name)).toBe(isAllowed);
  expect(reply.body.messages[0]).toEqual((await onChat({ input: [userMessage("Go.")] })).body.messages[0]);
});

test.each([
  ["nothing has run", false, []],
  ["a command has ended", false, [functionCall("c", "exec_command", { cmd: "ls" }), functionOutput("c", "a.txt")]],
  ["a command goes on", true, [functionCall("c", "exec_command", { cmd: "top" }), functionOutput("c", RUNNING)]],
  ["a summary names a session", true, [userMessage("The server still runs, in session `4711`.")]],
])("when %s, the provider may allow write_stdin: %s", async (_, isAllowed, history) => {
  const reply = await onChat({ input: [userMessage("Go."), ...history] });
  expect(namesIn(reply).includes("write_stdin")).toBe(isAllowed);
});
