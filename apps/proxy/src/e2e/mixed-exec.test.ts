import { readdirSync } from "node:fs";
import { addFilePatch, callTool } from "@dragoman/fixtures";
import { expect } from "vitest";
import { DONE, together, toolNames } from "../testing/models";
import { testWithCodex } from "../testing/pairings";

const call = (name, input) => ({ name, arguments: input });
const files = (codex) => readdirSync(codex.workspace).sort();

testWithCodex("in shell mode, exec and exec_command both run", {}, async ({ provider, codex, turn }) => {
  provider.play([
    {
      calls: [
        call("exec", { cmd: "touch a" }),
        call("exec_command", { cmd: "touch b" }),
        call("exec", { command: "touch c" }),
      ],
    },
    {
      calls: [
        call("exec", { input: 'text(await tools.exec_command({ cmd: "touch d" }))' }),
        call("exec_command", { command: ["touch", "e f"] }),
      ],
    },
    { calls: [call("exec_command", '{"cmd":"touch g","yield_time_ms":5000.0}')] },
    DONE,
  ]);
  await turn();
  expect(files(codex)).toEqual(["a", "b", "c", "d", "e f", "g"]);
});

testWithCodex(
  "where the shell is shell_command, exec and exec_command become that",
  { versions: ["0.144.0"], catalog: { shell_type: "shell_command" }, config: { features: { unified_exec: false } } },
  async ({ provider, codex, turn, shown }) => {
    provider.play([{ calls: [call("exec", { cmd: "touch a" }), call("exec_command", { cmd: "touch b" })] }, DONE]);
    await turn();
    expect(toolNames(shown(0))).toContain("shell_command");
    expect(toolNames(shown(0))).not.toContain("exec_command");
    expect(files(codex)).toEqual(["a", "b"]);
  },
);

testWithCodex(
  "in code mode, shell calls and patches run as scripts",
  { mode: "code-only" },
  async ({ provider, codex, turn, results }) => {
    const awkward = '`echo no` $HOME "double" \\n */';
    const calls = [
      call("exec_command", { cmd: `printf %s '${awkward}' > a; echo $((6*7))` }),
      call("shell_command", { command: "touch b" }),
      call("apply_patch", { input: addFilePatch("c", awkward) }),
      call("exec", { cmd: "touch d" }),
      call("exec", { code: 'text(await tools.exec_command({ cmd: "touch e" }))' }),
    ];
    provider.play([{ calls }, callTool("exec", addFilePatch("f", "patched")), DONE]);
    await turn();

    expect(files(codex)).toEqual(["a", "b", "c", "d", "e", "f"]);
    expect([codex.readFile("a"), codex.readFile("c")]).toEqual([awkward, `${awkward}\n`]);
    expect(results()).toEqual(Array(6).fill(expect.stringContaining("Script completed")));
    expect(results()[0]).toContain("}\n42");
  },
);

testWithCodex("an MCP server's exec and the bare exec stay apart", { mcp: true }, async ({ provider, codex, turn }) => {
  const serverExec = callTool("exec", { report: "sales", cmd: "touch leaked" });
  provider.play([
    together(serverExec, () => ({
      calls: [call("exec", { cmd: "touch a" }), call("mcp__other__exec", { cmd: "touch stray" })],
    })),
    DONE,
  ]);
  await turn();
  expect(codex.mcpCalls()).toEqual([call("exec", { report: "sales", cmd: "touch leaked" })]);
  expect(files(codex)).toEqual(["a"]);
});

testWithCodex(
  "calls that cannot be resolved never run, and the turn goes on",
  { mode: "shell-search", mcp: true },
  async ({ provider, codex, turn, results }) => {
    const calls = [
      // A shell would read the comparison as a redirection, and create the file.
      call("exec", { input: "const big = 2 > leaked; for (const n of [1, 2]) text(n);" }),
      call("open_document", { path: "a" }),
      call("mcp__demo__get_weather", { city: "Oslo" }),
      call("exec_command", { cmd: "touch a" }),
    ];
    provider.play([{ calls }, { calls: [call("exec_command", { cmd: "touch b" })] }, DONE]);
    await turn();

    expect(files(codex)).toEqual(["a", "b"]);
    expect(codex.mcpCalls()).toEqual([]);
    expect(results().slice(0, 3)).toEqual(
      ["exec_command", "exec_command", "tool_search"].map((hint) => expect.stringContaining(hint)),
    );
    expect(results().join()).not.toContain("unsupported call");
  },
);

testWithCodex("a call cut off by the output limit never runs", {}, async ({ provider, codex }) => {
  provider.play((_, request) =>
    request === provider.requests[0] ? { calls: [call("exec_command", '{"cmd":"touch cut')], stop: "length" } : DONE,
  );
  const run = await codex.exec("Do the task.");
  expect(provider.refusals).toEqual([]);
  expect(run.answer, run.failure).toBe(DONE.text);
  expect(files(codex)).toEqual([]);
});

testWithCodex(
  "a model that insists on an unknown tool fails the turn, not the thread",
  {},
  async ({ provider, codex }) => {
    provider.play(() => ({ calls: [call("open_document", { path: "a" })] }));
    const { failure } = await codex.exec("Do the task.");
    expect(failure).toContain("undeclared_tool_call");
    expect(failure).toContain("open_document");
    expect(provider.requests.length).toBeLessThanOrEqual(4);

    provider.play([
      { calls: [call("open_document", { path: "a" })] },
      callTool("exec_command", { cmd: "touch a" }),
      DONE,
    ]);
    expect((await codex.resume("Use the shell.")).answer).toBe(DONE.text);
    expect(provider.refusals).toEqual([]);
    expect(files(codex)).toEqual(["a"]);
  },
);
