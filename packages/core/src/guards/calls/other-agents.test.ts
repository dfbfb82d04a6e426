import { codeModeTools, functionTool, namespaceTool, shellModeTools, toolSearchTool } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { ToolTable } from "../../tools/table";
import { CallGuard } from "./call-guard";

const json = JSON.stringify;
const SHELL = [...shellModeTools(), toolSearchTool()];

function judge(name, given, { tools = SHELL, shell = "bash", namespace = undefined } = {}) {
  const guard = new CallGuard(new ToolTable({ body: { tools }, input: [] }), shell);
  const verdict = guard.judge({ id: "c", name, namespace, arguments: json(given) });
  // What the model is told if the search for an unknown name finds nothing.
  if (verdict.isGuess) return JSON.parse(verdict.text).dragoman_call.error;
  return verdict.type === "run" ? `${verdict.tool.name} ${verdict.text}` : verdict.error;
}

test.each([
  ["Bash", { command: "ls", description: "List", timeout: 5000, run_in_background: false }, '{"cmd":"ls"'],
  ["run_shell_command", { command: "ls", dir_path: "a" }, '{"cmd":"ls","workdir":"a"}'],
  ["execute_command", { command: "ls", cwd: "a", requires_approval: false }, '"workdir":"a"'],
  ["run_terminal_cmd", { command: "ls", is_background: true }, '{"cmd":"ls"'],
  ["terminal", { command: "ls", cd: "a" }, '{"cmd":"ls","workdir":"a"}'],
  ["run_command", { CommandLine: "ls", Cwd: "a", Blocking: true }, '"workdir":"a"'],
])("%s runs in both modes", (name, given, part) => {
  expect(judge(name, given)).toMatch(/^exec_command /);
  expect(judge(name, given)).toContain(part);
  expect(judge(name, given, { tools: codeModeTools() })).toContain(part);
});

test.each([
  ["Bash", { command: "ls", env: { A: "1" } }, {}],
  ["execute_bash", { command: "y", is_input: "true" }, {}],
  ["execute_command", { command: "rm a", requires_approval: true }, {}],
  ["run_sql_command", { command: "drop table a" }, {}],
  ["Bash", { command: "ls" }, { shell: "powershell" }],
  ["Bash", { command: "ls" }, { namespace: "remote" }],
  ["Bash", { command: "ls" }, { tools: [...SHELL, namespaceTool("mcp__ssh", [functionTool("bash")])] }],
])("%s %j %# does not run", (name, given, options) => {
  expect(judge(name, given, options)).toMatch(/^Not run/);
});

test("a namespace that repeats the name is ignored", () => {
  expect(judge("exec_command", { cmd: "ls" }, { namespace: "exec_command" })).toBe('exec_command {"cmd":"ls"}');
});

test.each([
  ["read_file", { path: "a b; $(x)" }, { cmd: "cat 'a b; $(x)'" }],
  ["Read", { file_path: "-n", offset: 5, limit: 10 }, { cmd: "sed -n 5,14p ./-n" }],
  ["str_replace_editor", { command: "view", path: "a", view_range: [2, 3] }, { cmd: "sed -n 2,3p a" }],
  ["Grep", { pattern: "a|b", path: "src", "-C": 2, head_limit: 9 }, { cmd: "rg -n -C 2 -e 'a|b' src" }],
  ["Grep", { pattern: "--pre=x", type: "js", output_mode: "count" }, { cmd: "rg -c -t js -e --pre=x ." }],
  ["Glob", { pattern: "**/*.ts", path: "src" }, { cmd: "rg --files -g '**/*.ts'", workdir: "src" }],
  ["Glob", { pattern: "/a b/src/**/*.ts" }, { cmd: "rg --files -g '/**/*.ts'", workdir: "/a b/src" }],
  ["Glob", { pattern: "./.github/**" }, { cmd: "rg --files --hidden -g '/.github/**'" }],
  ["Grep", { pattern: "===", "-i": "true" }, { cmd: "rg -n -i -e '===' ." }],
  ["list_dir", { relative_workspace_path: "src" }, { cmd: "ls -la src" }],
])("%s %j runs as a command, which carries the call", (name, given, command) => {
  const dragoman_call = { dragoman: 1, name, arguments: json(given) };
  expect(judge(name, given)).toBe(`exec_command ${json({ ...command, dragoman_call })}`);
});

test.each([
  ["Grep", { pattern: "a", replace: "b" }, {}],
  ["Grep", { pattern: "a\nrm b" }, {}],
  ["read_file", { path: "a", host: "prod" }, {}],
  ["read_file", { path: "a" }, { namespace: "remote" }],
  [
    "read_file",
    { path: "a" },
    { tools: [...SHELL, ...["a", "b"].map((id) => namespaceTool(`mcp__${id}`, [functionTool("read_file")]))] },
  ],
])("%s %j %# is no look-up here", (name, given, options) => {
  expect(judge(name, given, options)).toMatch(/^Not run/);
});

test.each([
  ["Edit", { file_path: "a", old_string: "heron", new_string: "egret" }],
  ["Edit", { file_path: "a", old_string: "heron", new_string: "egret", replace_all: true }],
  ["MultiEdit", { file_path: "a", edits: [{ old_string: "heron", new_string: "egret" }] }],
  ["Write", { file_path: "a", content: "heron\r\n" }],
  ["str_replace_editor", { command: "create", path: "a", file_text: "heron" }],
  ["remove_comments", { path: "heron" }],
  ["delete_files", { paths: ["heron", "egret"] }],
])("%s %j gets advice and no patch, which could do something else", (name, given) => {
  for (const tools of [SHELL, codeModeTools()]) {
    const error = judge(name, given, { tools });
    expect(error).toMatch(/^Not run.* with apply_patch\..*the first place where they match/);
    expect(error).not.toMatch(/heron|\*\*\*/);
  }
});

test("a word stays a word in zsh and fish", () => {
  const commandOf = (...call) => JSON.parse(judge(...call).replace("exec_command ", "")).cmd;
  expect(commandOf("Bash", { command: ["echo", "=ls"] }, { shell: "zsh" })).toBe("echo '=ls'");
  expect(commandOf("Grep", { pattern: "a b\\", path: "; c #" }, { shell: "fish" })).toBe(
    "rg -n -e 'a b'\\\\'' '; c #'",
  );
});

test("the call is in the request's own form", () => {
  const tools = codeModeTools();
  expect(judge("Read", { path: "a" }, { tools })).toMatch(/^exec .*\n.*\ntext\(await tools.exec_command\(/);
  expect(judge("Read", { path: "it's" }, { shell: "pwsh" })).toContain("Get-Content -LiteralPath 'it''s'");
  expect(judge("TodoWrite", { todos: [] }, { tools: [functionTool("update_plan")] })).toContain("with update_plan");
});

test.each([
  ["search_issues", { query: "a" }],
  ["get_file_contents", { repo: "r", path: "a" }],
  ["mcp__fs__read_file", { path: "a" }],
])("%s may be found by a search", (name, given) => {
  expect(judge(name, given)).toContain("tool_search");
});

test.each([
  [{ timeout: 120000 }, 120_000],
  [{ timeout: 1500 }, 1500],
  [{ timeout: "60" }, 60_000],
  [{ timeout: 1800 }, 1_800_000],
  [{ timeout_ms: 600 }, 600],
  [{ timeoutSeconds: 2000 }, 2_000_000],
  [{ timeout: 600000, run_in_background: true }, 1000],
  [{ timeout: 60, yield_time_ms: 300 }, 300],
  [{ timeout: 0, run_in_background: false }, undefined],
])("a command with %j waits %s ms", (options, wait) => {
  const [, text] = judge("Bash", { command: "ls", ...options }).split("exec_command ");
  expect(JSON.parse(text).yield_time_ms).toBe(wait);
});

test("the older shell tool takes a timeout as its own", () => {
  const tools = [functionTool("shell_command")];
  expect(judge("Bash", { command: "ls", timeout: 90 }, { tools })).toContain('"timeout_ms":90000');
  expect(judge("KillShell", { shell_id: "7" }, { tools })).toContain("nothing to read or to stop");
});

test.each([
  ["BashOutput", { bash_id: "7" }, { session_id: 7, chars: "" }],
  ["TaskOutput", { task_id: 7, block: true, timeout: 30000 }, { session_id: 7, chars: "", yield_time_ms: 30000 }],
  ["KillShell", { shell_id: "7" }, { session_id: 7, chars: "\u0003" }],
])("%s %j runs as write_stdin", (name, given, input) => {
  expect(judge(name, given)).toBe(`write_stdin ${json(input)}`);
  expect(judge(name, given, { tools: codeModeTools() })).toContain(`tools.write_stdin(${json(input)})`);
});

test.each([
  ["KillShell", { shell_id: "bash_1" }, SHELL, /write_stdin.*\\u0003/],
  ["kill_process", { pid: 7 }, SHELL, /write_stdin.*\\u0003/],
  ["BashOutput", { bash_id: "7", filter: "error" }, SHELL, /write_stdin.*new output/],
  ["Task", { prompt: "Count." }, SHELL, /tool_search with the query "spawn agent"/],
  ["Task", { prompt: "Count." }, [namespaceTool("agents", [functionTool("spawn_agent")])], /with agents__spawn_agent/],
  ["Task", { prompt: "Count." }, shellModeTools(), /do the task yourself/],
])("%s %j %# is told what to do", (name, given, tools, advice) => {
  expect(judge(name, given, { tools })).toMatch(/^Not run/);
  expect(judge(name, given, { tools })).toMatch(advice);
});
