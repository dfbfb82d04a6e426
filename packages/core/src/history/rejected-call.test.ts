import { functionOutput, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ALL_WIRES, ask, callsIn, TRANSLATED } from "../testing/ask";

const unknown = { calls: [{ name: "read file", arguments: { path: "a" } }] };
const answered = (reply) => [
  ...reply.items,
  ...reply.calls.map((call) => functionOutput(call.call_id, "unsupported call")),
];

describe.each(TRANSLATED)("%s", (wire) => {
  test("an undeclared call cannot run, and its neighbour can", async () => {
    const reply = await ask(wire, {}, [{ calls: [...unknown.calls, { name: "exec", arguments: { cmd: "ls" } }] }]);
    expect(callsIn(reply).map(([name]) => name)).toEqual(["dragoman.rejected_call", "exec_command"]);
    expect(reply.notes.map(({ kind }) => kind)).toEqual(["rejection", "repair"]);
  });

  test("with tool_choice none, no call runs", async () => {
    const reply = await ask(wire, { tool_choice: "none" }, () => ({
      calls: [{ name: "exec_command", arguments: { cmd: "ls" } }],
    }));
    expect([reply.code, reply.calls]).toEqual(["malformed_call", []]);
  });

  test("after three wholly rejected steps the turn fails, until the user speaks again", async () => {
    const input = [userMessage("Go.")];
    for (let step = 0; step < 3; step++) input.push(...answered(await ask(wire, { input }, [unknown])));
    const { error, calls } = await ask(wire, { input }, [unknown]);
    expect(error).toEqual({
      code: "invalid_prompt",
      message: expect.stringMatching(/read file.*undeclared_tool_call/),
    });
    expect(calls).toEqual([]);
    for (const prompt of [userMessage("Again."), { type: "function_call_output", name: "beat", output: "Wake." }]) {
      expect((await ask(wire, { input: [...input, prompt] }, [unknown])).calls).toHaveLength(1);
    }
  });
});

test.each(ALL_WIRES)("%s is shown a stored version 1 rejection as the model's own call and its error", async (wire) => {
  const stored = {
    type: "function_call",
    call_id: "c1",
    namespace: "dragoman",
    name: "rejected_call",
    arguments: '{"version":1,"name":"read file","arguments":"{\\"path\\":\\"a\\"}","error":"Not run: no such tool."}',
  };
  const { view, raw } = await ask(wire, {
    input: [userMessage("Go."), stored, functionOutput("c1", "unsupported call")],
  });
  expect(view.steps[1].calls).toMatchObject([{ name: expect.stringMatching(/^read_file/), arguments: { path: "a" } }]);
  expect(view.results).toMatchObject([{ text: "Not run: no such tool." }]);
  expect(raw).not.toMatch(/rejected_call|unsupported call/);
});
