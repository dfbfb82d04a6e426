import { expect, test } from "vitest";
import { limitAgentModels } from "./agent-models";

const models = { allows: (name) => name.startsWith("local/"), offered: () => ["local/big", "local/small"] };
const GIVEN = "Available model overrides (optional):\n- `cloud/x`: Far\n- `local/small`: Near\nMore.";
const LIMITED = "Available model overrides (optional):\n- `local/small`: Near\n- `local/big`\nMore.";
const tools = (description) => [{ type: "namespace", name: "agents", tools: [{ name: "spawn_agent", description }] }];
const called = (call, output) => ({
  input: [
    { ...call, call_id: "1" },
    { call_id: "1", output },
  ],
});

test.each([
  ["a tool's description", (list) => ({ tools: tools(list), input: "Go." })],
  ["a tool that a search found", (list) => ({ input: [{ type: "tool_search_output", tools: tools(list) }] })],
  ["the listing tool's output", (list) => called({ name: "list_agent_models" }, list)],
  [
    "a script's output",
    (list) => called({ name: "exec", input: "text(await tools.list_agent_models({}))" }, [{ text: list }]),
  ],
])("%s lists only what a sub-agent may use", (_, bodyWith) => {
  expect(limitAgentModels(bodyWith(GIVEN), models)).toEqual(bodyWith(LIMITED));
  expect(limitAgentModels(bodyWith(LIMITED), models)).toBeUndefined();
});

test("so does Codex's error for an unknown model", () => {
  const error = (names) =>
    called({ name: "spawn_agent" }, `Unknown model \`y\` for spawn_agent. Available models: ${names}`);
  expect(limitAgentModels(error("cloud/x, local/small"), models)).toEqual(error("local/small, local/big"));
});

test("a file that quotes such a list stays as it is", () => {
  expect(limitAgentModels(called({ name: "exec_command" }, GIVEN), models)).toBeUndefined();
});
