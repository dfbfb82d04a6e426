import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { callTool } from "@dragoman/fixtures";
import { expect } from "vitest";
import { DONE } from "../testing/models";
import { testWithCodex } from "../testing/pairings";
import { breaksIn } from "../testing/prefix";

const CHAT = { wires: ["chat"] };
const call = (name, given = {}) => ({ calls: [{ name, arguments: given }] });
const shell = (cmd) => call("exec_command", { cmd });
const sessionOf = ({ results }) => /session ID (\d+)/.exec(results[0].text)[1];

const lean = {
  ...CHAT,
  mode: "shell-search",
  mcp: true,
  catalog: { include_skills_usage_instructions: true },
  config: { features: { code_mode: { direct_only_tool_namespaces: ["message_user", "goals"] } } },
};
testWithCodex("tools that are seldom needed run unlisted, and the list stays", lean, async (stack) => {
  const { provider, turn, shown, results } = stack;
  provider.play([call("get_goal"), call("list_mcp_resources"), DONE]);
  await turn();

  expect(shown(0).tools.filter(({ name }) => /goal|user_input|resource|agent_models/.test(name))).toEqual([]);
  expect(results()).toEqual([expect.stringContaining('"goal"'), expect.stringContaining('"resources"')]);
  expect(provider.requests[0].raw).toMatch(/read all of its SKILL\.md.*skill-creator/);
  expect(provider.requests[0].raw).not.toContain("How to use skills");
  expect(breaksIn(provider.requests)).toEqual([]);
});

const deferring = { ...lean, wires: ["anthropic"], dragoman: { provider: { deferred_tools: true } } };
testWithCodex("a search finds them as it does any tool", deferring, async ({ provider, turn, shown, version }) => {
  const search = (query) => callTool("tool_search", { query });
  provider.play([search("goal"), callTool("get_goal"), search("spawn agent"), DONE, DONE]);
  await turn();
  await turn("Call update_goal later.");

  const names = shown(-1).tools.map(({ name }) => name);
  expect(names.join()).toContain("update_goal");
  expect(names.includes("list_agent_models")).toBe(version !== "0.144.0");
  expect(breaksIn(provider.requests)).toEqual([]);
});

const small = {
  ...CHAT,
  catalog: { truncation_policy: { mode: "tokens", limit: 2000 } },
  dragoman: { model: { context_window: 16_000 } },
};
testWithCodex("output names its lost lines and true limit, and has no colours", small, async (stack) => {
  const { provider, codex, turn, shown, results } = stack;
  const text = "\u001b[31mred\u001b[0m\r\n1%\r100%\n";
  writeFileSync(join(codex.workspace, "a.txt"), text);
  provider.play([shell("seq 1 30000"), shell("tee < a.txt"), shell("cat a.txt"), DONE]);
  await turn();

  const [long, printed, file] = results();
  const gap = /\n(\d+)\n\[Lines (\d+) to (\d+) of 30000 .* 2000 tokens.*\]\n(\d+)\n/.exec(long);
  const [, before, first, last, after] = gap.map(Number);
  expect([first, last]).toEqual([before + 1, after - 1]);
  expect(printed).toContain("Output:\nred\r\n100%\n");
  expect(file).toContain(text);
  expect(JSON.stringify(shown(0).tools)).toContain("the most is 2000");
  expect(JSON.stringify(shown(0).tools)).not.toContain("10000 tokens");
});

testWithCodex("a command is left running, and stopped", CHAT, async ({ provider, turn, results }) => {
  provider.play([
    call("Bash", { command: "sleep 60", run_in_background: true }),
    (view) => call("write_stdin", { session_id: Number(sessionOf(view)), chars: "q" }),
    (view) => call("KillShell", { shell_id: sessionOf(view) }),
    DONE,
  ]);
  await turn();

  const [started, typed, stopped] = results();
  expect(started).toMatch(/still running.*\\u0003/);
  expect(typed).toMatch(/Before you run it again, stop it/);
  expect(stopped).toContain("Process exited");
});

testWithCodex("in code mode, output reads as text", { ...CHAT, mode: "code-only" }, async (stack) => {
  const { provider, turn, shown, results } = stack;
  provider.play([callTool("exec", 'text(await tools.exec_command({ cmd: "seq 1 3" }))'), DONE]);
  await turn();

  expect(results()[0]).toMatch(/"exit_code":0.*\n1\n2\n3/);
  expect(shown(0).tools.find(({ name }) => name === "exec").description).not.toContain("not JSON");
});
