import { assistantMessage, functionCall, functionOutput, inputImage, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { followsUser } from "../history/openers";
import { HostMemory } from "../index";
import { ALL_WIRES, ask } from "../testing/ask";

const GO = userMessage("Go.");
const GOAL = userMessage('<codex_internal_context source="goal">\nContinue.');
const SUMMARY = { headers: { "x-codex-turn-metadata": '{"request_kind":"compaction"}' } };
let calls = 0;
const step = (output, name = "exec_command", args = { cmd: "cat missing" }) => [
  functionCall(`call_${++calls}`, name, args),
  functionOutput(`call_${calls}`, `Chunk ID: ${calls}\nWall time: 0.${calls} seconds\n${output}`),
];
const screenshot = (shown) => [
  functionCall(`call_${++calls}`, "next_page", {}),
  {
    ...functionOutput(`call_${calls}`, ""),
    output: [{ type: "input_text", text: "Taken." }, inputImage(`https://pages.test/${shown}.png`)],
  },
];
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).flat();
const outcomeOf = async (input, options = {}, wire = "chat") =>
  (await ask(wire, { input }, () => ({ text: "The work so far, in full. ".repeat(30) }), options)).code ?? "goes on";

test.each(ALL_WIRES)("%s: the fortieth repeat stops the turn, and nothing is sent", async (wire) => {
  const input = [GO, ...times(40, () => step("No such file."))];
  expect(await outcomeOf(input.slice(0, -2), {}, wire)).toBe("goes on");
  const { sent, error } = await ask(wire, { input });
  expect([sent.length, error]).toEqual([
    0,
    { code: "invalid_prompt", message: expect.stringContaining("last 40 turns") },
  ]);
});

test.each([
  ["a cycle of three", (at) => step(`Result ${at % 3}.`, "exec_command", { cmd: `try ${at % 3}` })],
  ["other words beside the same call", (at) => [assistantMessage(`Try ${at}.`), ...step("No.")]],
  ["a server that is started again and again", (at) => step(`Process running with session ID ${at}`)],
  ["polling a process that is gone", () => step("Unknown process id 7", "write_stdin", { session_id: 7 })],
  [
    "the same search in each of a goal's turns",
    () => [GOAL, { type: "web_search_call", action: { type: "search", query: "a" } }, assistantMessage("Hm.")],
  ],
  ["the same picture", () => screenshot(1)],
  [
    "typing the same into a process",
    () => step("Process running with session ID 7", "write_stdin", { session_id: 7, chars: "quit\n" }),
  ],
  ["the same call in each of a goal's turns", () => [GOAL, ...step("No."), assistantMessage("Stuck.")]],
])("%s is stopped", async (_, make) => {
  expect(await outcomeOf([GO, assistantMessage("Yes."), ...times(45, make)])).toBe("no_progress");
});

test.each([
  ["results that change", (at) => step(`${at} tests left.`)],
  ["waiting on a process", () => step("Process running with session ID 7", "write_stdin", { session_id: 7 })],
  ["pictures that change beside the same words", screenshot],
  ["waiting with Enter", () => step("Process running with session ID 7", "write_stdin", { chars: "\n" })],
  ["waiting on a script", () => step("Script running with cell ID 3", "wait", { cell_id: "3" })],
  ["waiting on an agent", () => step('{"status":{},"timed_out":true}', "wait_agent", {})],
  ["a look at a log between waits", (at) => (at % 2 ? step("Same.") : step('{"timed_out":true}', "wait_agent", {}))],
  ["a user who asks each time", () => [GO, ...step("No.")]],
])("%s goes on", async (_, make) => {
  expect(await outcomeOf([GO, ...times(60, make)])).toBe("goes on");
});

test("after a stop, a message or a resumed goal goes on", async () => {
  const stopped = [GO, ...times(40, () => step("No."))];
  expect([await outcomeOf([...stopped, GO]), await outcomeOf([...stopped, GOAL])]).toEqual(["goes on", "goes on"]);
});

test("the count outlives a summary", async () => {
  const memory = new HostMemory();
  const round = [GO, ...times(15, () => step("No."))];
  for (const expected of ["goes on", "goes on", "no_progress"]) {
    expect(await outcomeOf(round, { memory })).toBe(expected);
    await outcomeOf([...round, userMessage("Summarise.")], { ...SUMMARY, memory });
  }
});

describe("a goal", () => {
  const idle = (turns) => [GO, assistantMessage("Yes."), ...times(turns, () => [GOAL, assistantMessage("Hm.")]), GOAL];

  test("stops after ten turns with no call, and goes on when the user resumes it", async () => {
    const inputs = [idle(9), idle(10), [...idle(10), GOAL], [...idle(10), GOAL, assistantMessage("Hm."), GOAL]];
    expect(await Promise.all(inputs.map((input) => outcomeOf(input)))).toEqual([
      "goes on",
      "no_progress",
      "goes on",
      "goes on",
    ]);
  });

  test.each([
    ["calls", (at) => step(`Step ${at}.`)],
    ["searches at the provider", (at) => [{ type: "web_search_call", action: { type: "search", query: `${at}` } }]],
  ])("goes on while its turns make %s", async (_, work) => {
    const turn = (at) => [GOAL, ...(at % 5 ? [] : work(at)), assistantMessage("Hm.")];
    expect(await outcomeOf([GO, assistantMessage("Yes."), ...times(30, turn), GOAL])).toBe("goes on");
  });
});

test.each([
  ["a message", [assistantMessage("Done."), GO], true],
  ["a message and news of an agent", [assistantMessage("Done."), GO, userMessage("<subagent_notification>")], true],
  ["news of an agent", [GO, assistantMessage("Done."), userMessage("<subagent_notification>")], false],
  ["a goal's next turn", [GO, assistantMessage("Done."), GOAL], false],
  ["a goal's next turn after a summary", [GO, userMessage("Another model wrote this summary."), GOAL], false],
  ["a goal that is resumed after a failure", [GO, ...step("No."), GOAL], true],
])("%s is the user's act: %j", (_, input, expected) => {
  expect(followsUser(input)).toBe(expected);
});
