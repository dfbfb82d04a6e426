import { callTool, faults, inOrder } from "@dragoman/fixtures";
import { expect } from "vitest";
import { CHILD_TASK, DONE, isChild } from "../testing/models";
import { testWithCodex } from "../testing/pairings";

/** More than a run may repeat itself. */
const STEPS = 43;
const often = (step) => Array.from({ length: STEPS }, () => step);

testWithCodex("a repeated call is stopped, and the next message goes on", { wires: ["chat"] }, async (stack) => {
  const { codex, provider } = stack;
  provider.play(callTool("exec_command", { cmd: "cat missing" }));
  expect((await codex.exec("Go.")).failure).toContain("[no_progress]");
  expect(provider.requests).toHaveLength(40);
  provider.play([DONE]);
  expect((await codex.resume("Leave it.")).answer).toBe(DONE.text);
});

testWithCodex("a wait on a process is not stopped", { wires: ["chat"] }, async ({ provider, turn, results }) => {
  // Codex makes a poll that types nothing last five seconds.
  const poll = (view) => {
    const session_id = Number(/session ID (\d+)/.exec(view.results[0].text)[1]);
    return callTool("write_stdin", { session_id, chars: " ", yield_time_ms: 1 })(view);
  };
  const start = callTool("exec_command", { cmd: "stty -echo; sleep 80", tty: true, yield_time_ms: 1 });
  provider.play([start, ...often(poll), DONE]);
  await turn();
  expect(results().filter((text) => text.includes("running with session ID"))).toHaveLength(STEPS + 1);
});

testWithCodex(
  "a wait on an agent is not stopped",
  { wires: ["chat"], mode: "shell-agents-v2", config: { features: { multi_agent_v2: { min_wait_timeout_ms: 1 } } } },
  async ({ provider, turn }) => {
    const spawn = callTool("spawn_agent", { task_name: "surveyor", message: CHILD_TASK, fork_turns: "none" });
    const parent = inOrder([spawn, ...often(callTool("wait_agent", { timeout_ms: 1 })), DONE]);
    provider.play((view, request) => (isChild(view) ? faults.holdOpen() : parent(view, request)));
    await turn();
    const { results } = provider.requests.findLast(({ view }) => !isChild(view)).view;
    expect(results.filter(({ text }) => /"timed_out": ?true/.test(text))).toHaveLength(STEPS);
  },
);
