import {
  addFilePatch,
  codeModeTools,
  codexRequest,
  customTool,
  execCommandTool,
  functionTool,
  namespaceTool,
  shellCommandTool,
  shellModeTools,
  toolSearchTool,
} from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { readRequest } from "../../codex/read-request";
import { ToolTable } from "../../tools/table";
import { CallGuard } from "./call-guard";

const P = addFilePatch("n.txt", "hi");
const [STRING, INTEGER, NUMBER] = [{ type: "string" }, { type: "integer" }, { type: "number" }];
const SERVERS = [
  namespaceTool("mcp__docs", [
    functionTool("find", { term: STRING, limit: INTEGER, scale: NUMBER, tags: { type: "array", items: STRING } }),
    functionTool("exec", { statement: STRING }),
    functionTool("open"),
  ]),
  namespaceTool("mcp__web", [functionTool("open")]),
];
const MODES = {
  shell: [...shellModeTools(), toolSearchTool(), ...SERVERS],
  code: codeModeTools(),
  remote: [...shellModeTools(), namespaceTool("mcp__ssh", [functionTool("shell", { command: STRING, host: STRING })])],
  freeform: [customTool("query")],
  newerCode: [
    customTool("exec", "### `exec_command`\nf(args: { environment_id?: string }): Promise<{ session_id?: number }>"),
  ],
  newer: [functionTool("exec_command", { cmd: STRING, environment_id: STRING })],
  both: [...codeModeTools(), ...shellModeTools()],
  older: [shellCommandTool()],
  olderCode: codeModeTools(["shell_command"]),
  noPatch: [execCommandTool()],
};

/** `[tool, text]` for a call that runs, or the error. `name` may be `[namespace, name]`. */
function judge(mode, name, given, userShell = "bash") {
  const table = new ToolTable(readRequest(JSON.stringify(codexRequest({ tools: MODES[mode] }))));
  const [namespace, bare] = Array.isArray(name) ? name : [undefined, name];
  const text = typeof given === "string" ? given : JSON.stringify(given);
  const verdict = new CallGuard(table, userShell).judge({ id: "c", namespace, name: bare, arguments: text });
  // What the model is told if the search for an unknown name finds nothing.
  if (verdict.isGuess) return JSON.parse(verdict.text).dragoman_call.error;
  return verdict.type === "run" ? [verdict.tool.upstreamName, verdict.text] : verdict.error;
}

const shell = (args) => ["exec_command", JSON.stringify(args)];
const script = (tool, argument) => ["exec", `text(await tools.${tool}(${JSON.stringify(argument)}));`];
const LS = { cmd: "ls" };
const LITERAL = "text(await tools.exec_command({cmd:'ls'}))";

describe("names", () => {
  test.each([
    ["mcp__docs.find", "mcp__docs__find"],
    ["mcp__docs/find", "mcp__docs__find"],
    ["mcp_docs_find", "mcp__docs__find"],
    ["find", "mcp__docs__find"],
    ["docs.find", "mcp__docs__find"],
    ["functions.mcp__docs__find:3", "mcp__docs__find"],
    ["default.view_image", "view_image"],
    ["View-Image", "view_image"],
    ["view_image<|channel|>commentary", "view_image"],
    [["mcp__docs", "find"], "mcp__docs__find"],
    [["mcp__docs", "mcp__docs__find"], "mcp__docs__find"],
    [["invented", "find"], "mcp__docs__find"],
    [["functions", "view_image"], "view_image"],
    [["mcp__docs", "exec"], "mcp__docs__exec"],
  ])("%j is %s", (name, tool) => {
    expect(judge("shell", name, {})).toEqual([tool, "{}"]);
  });

  test.each([
    "get_weather",
    "open",
    "",
    "__proto__",
    "constructor",
    "mcp__web__exec",
    "mcp__web.exec_command",
    "view_image.exec",
    "remote.exec",
    "exec_command<|arg|>workdir=sub",
    "web.find",
    "mcp__prod.find",
    [["mcp__prod", "find"]],
    [["mcp__web", "find"]],
    [["mcp__web", "exec"]],
    [["invented", "exec"]],
    [["invented", "exec_command"]],
    [["dragoman", "rejected_call"]],
  ])("%j is refused, with the real names", (name) => {
    expect(judge("shell", name, LS)).toMatch(/^Not run.*exec_command.*tool_search/);
  });

  test("a bare exec goes by its arguments: to the shell, or to the server that has such a tool", () => {
    expect(judge("shell", "exec", LS)).toEqual(shell(LS));
    expect(judge("shell", "exec", { statement: "DROP x" })).toEqual(["mcp__docs__exec", '{"statement":"DROP x"}']);
  });

  test("a tool that code mode nests is pointed to", () => {
    expect(judge("code", "view_image", { path: "a" })).toContain("await tools.view_image");
  });
});

describe("arguments", () => {
  const heredoc = `apply_patch <<'EOF'\n${P}\nEOF`;

  test.each([
    [
      "code",
      "exec",
      { cmd: "git status", workdir: "/r" },
      script("exec_command", { cmd: "git status", workdir: "/r" }),
    ],
    ["code", "exec", { input: JSON.stringify(LS) }, script("exec_command", LS)],
    ...["code", "script", "js", "javascript", "content"].map((key) => [
      "code",
      "exec",
      { [key]: "text(1)" },
      ["exec", "text(1)"],
    ]),
    ["code", "exec", { command: "ls -la" }, script("exec_command", { cmd: "ls -la" })],
    ["code", "exec", { cmd: "text(1)" }, ["exec", "text(1)"]],
    ["code", "exec", { cmd: "[1].map(text)" }, ["exec", "[1].map(text)"]],
    ["code", "exec", { input: "```js\ntext(1)\n```" }, ["exec", "text(1)"]],
    ["code", "exec", { input: "```bash\nls\n```" }, script("exec_command", LS)],
    ["code", "exec", "text(1)", ["exec", "text(1)"]],
    ["code", "exec", { input: P }, script("apply_patch", P)],
    ["code", "exec", { input: "console.log(1)" }, ["exec", "console.log(1)"]],
    ["code", "exec_command", { cmd: 'echo "`$x`");//' }, script("exec_command", { cmd: 'echo "`$x`");//' })],
    ["code", "shell_command", { command: "ls", timeout_ms: "5" }, script("exec_command", { ...LS, yield_time_ms: 5 })],
    ["code", "apply_patch", { input: P }, script("apply_patch", P)],
    ["code", "write_stdin", { session_id: "7" }, script("write_stdin", { session_id: 7 })],
    ["code", "wait", { cell_id: 4 }, ["wait", '{"cell_id":"4"}']],
    ["olderCode", "exec_command", LS, script("shell_command", { command: "ls" })],
    ["both", "exec", LS, script("exec_command", LS)],
    ["both", "exec_command", LS, shell(LS)],
    ["shell", "exec", { command: "ls" }, shell(LS)],
    ["shell", "exec", { input: "ls -la" }, shell({ cmd: "ls -la" })],
    ["shell", "exec", { input: LITERAL }, shell(LS)],
    ["shell", "exec", { input: `await tools.apply_patch(${JSON.stringify(P)})` }, ["apply_patch", P]],
    ["shell", "exec", { input: P }, ["apply_patch", P]],
    ["shell", "functions.exec_command", LS, shell(LS)],
    ["shell", "exec_command", { cmd: LITERAL }, shell(LS)],
    ["shell", "exec_command", { input: "ls" }, shell(LS)],
    ["shell", "exec_command", { command: "ls" }, shell(LS)],
    ["shell", "exec_command", { arguments: LS }, shell(LS)],
    ["shell", "exec_command", { command: ["bash", "-lc", "ls | wc"] }, shell({ cmd: "ls | wc" })],
    ["shell", "exec_command", { cmd: ["echo", "a b", "$x;"] }, shell({ cmd: "echo 'a b' '$x;'" })],
    ["shell", "exec_command", { command: "rm", args: ["a b"] }, shell({ cmd: "rm 'a b'" })],
    ["shell", "exec_command", { command: ["apply_patch", P] }, ["apply_patch", P]],
    ["shell", "exec_command", { command: ["apply_patch", P], cwd: "s" }, shell({ cmd: heredoc, workdir: "s" })],
    ["noPatch", "exec_command", { command: ["apply_patch", P] }, shell({ cmd: heredoc })],
    ["shell", "exec_command", '{"cmd":"ls","yield_time_ms":1000.0}', shell({ ...LS, yield_time_ms: 1000 })],
    ["shell", "exec_command", { ...LS, yieldTimeMs: "1000" }, shell({ ...LS, yield_time_ms: 1000 })],
    ["shell", "exec_command", { ...LS, yield_time_ms: 1.5 }, shell({ ...LS, yield_time_ms: 1.5 })],
    ["shell", "exec_command", { ...LS, tty: null, justification: "Why." }, shell(LS)],
    ["shell", "exec_command", { cmd: "pwd", cwd: "/x" }, shell({ cmd: "pwd", workdir: "/x" })],
    ["shell", "exec_command", JSON.stringify(JSON.stringify(LS)), shell(LS)],
    ["shell", "exec_command", "{cmd: 'ls',}", shell(LS)],
    ["shell", "exec_command", '{}{"cmd":"a\nb"}', shell({ cmd: "a\nb" })],
    ["shell", "shell", { command: '["ls","-la"]' }, shell({ cmd: "ls -la" })],
    ...[
      "cat > a.js <<'EOF'\nconst a = tools.find(x => x);\nEOF",
      "python3 <<PY\nprint(1)\nPY",
      "n=$(pwd)",
      '[ "$CI" ]',
      "ls # text(1)",
    ].flatMap((cmd) => [
      ["shell", "exec", { cmd }, shell({ cmd })],
      ["shell", "exec_command", { cmd }, shell({ cmd })],
      ["code", "exec", { cmd }, script("exec_command", { cmd })],
    ]),
    ["shell", "exec_command", { command: "make", arguments: ["-n", "clean"] }, shell({ cmd: "make -n clean" })],
    ["shell", "exec_command", { ...LS, workdir: "", workingDir: "s" }, shell({ ...LS, workdir: "s" })],
    ["shell", "exec", { command: LITERAL, workdir: "s" }, shell({ ...LS, workdir: "s" })],
    ["shell", "apply_patch", { input: P, cwd: "s" }, shell({ cmd: heredoc, workdir: "s" })],
    ["shell", "apply_patch", JSON.stringify(P), ["apply_patch", P]],
    ["shell", "exec_command", { cmd: "apply_patch", input: P }, ["apply_patch", P]],
    ["code", "exec", { cmd: "```js\ntext(1)\n```" }, ["exec", "text(1)"]],
    ["older", "exec", LS, ["shell_command", '{"command":"ls"}']],
    ["older", "exec_command", LS, ["shell_command", '{"command":"ls"}']],
    ["shell", "write_stdin", '{"session_id":7.0,"chars":null}', ["write_stdin", '{"session_id":7}']],
    ...[
      { patch: P },
      { content: P },
      { input: `\`\`\`diff\n${P}\n\`\`\`` },
      { a: { b: [P] } },
      { input: heredoc },
      P,
    ].map((given) => ["shell", "apply_patch", given, ["apply_patch", P]]),
    ["shell", "apply_patch", { input: JSON.stringify({ input: P }) }, ["apply_patch", P]],
    ["shell", "apply_patch", { input: P.replace(/(Begin|End) Patch/g, "$& ***") }, ["apply_patch", P]],
    [
      "shell",
      "apply_patch",
      { input: P.replace("+hi", "@@ -1,1 +1,1 @@\n-a\n+@@ -1 +1 @@") },
      ["apply_patch", P.replace("+hi", "@@\n-a\n+@@ -1 +1 @@")],
    ],
    ["shell", "tool_search", { query: "a", limit: "3" }, ["tool_search", '{"query":"a","limit":3}']],
    ["shell", "tool_search", { query: "a", limit: 0 }, ["tool_search", '{"query":"a"}']],
    [
      "shell",
      "find",
      '{"term":12345678901234567890,"limit":2.0,"scale":1.0,"tags":"[1]"}',
      ["mcp__docs__find", '{"term":"12345678901234567890","limit":2,"scale":1.0,"tags":["1"]}'],
    ],
  ])("%s mode, %s %j", (mode, name, given, expected) => {
    expect(judge(mode, name, given)).toEqual(expected);
  });

  test.each([
    ["exec_command", '{ "workdir":"\\u002f",  "cmd" : "f() { ls; }; f" }'],
    [
      "exec_command",
      '{"cmd":"grep -n \\"tools.exec_command(\\" a.js","sandbox_permissions":"require_escalated","justification":"j"}',
    ],
    ["exec_command", '{"cmd":"[ \\"a\\" = b ] && let n=1"}'],
    ["mcp__docs__find", '{"limit": 12345678901234567890, "scale": 1.0, "__proto__": {"a": 1}}'],
  ])("%s %s needs no repair, and keeps its bytes", (name, text) => {
    expect(judge("shell", name, text)).toEqual([name, text]);
  });

  test.each([
    ["exec", { input: `${LITERAL}; ${LITERAL}` }],
    ["exec", { input: "text(await tools.exec_command({cmd: name}))" }],
    ["exec", { input: "text(await tools.exec_command({...more, cmd: 'ls'}))" }],
    ["exec", { input: "text(await tools.exec_command({cmd: 'ls'" }],
    ["exec", { input: "x > leaked; f(x)" }],
    ["exec", { code: "a > leaked" }],
    ["exec", { input: "let r=await tools.exec_command({cmd:`touch x`}; text(r)" }],
    ["exec", { input: "let out: string = `touch x`" }],
    ["exec", { input: "data = [1]; f(`touch x`" }],
    ["exec_command", { cmd: "// list\nconst r = fetch(`x`)" }],
    ["exec_command", { command: "git clean -fd", args: "--dry-run" }],
    ["apply_patch", { patch: `cd sub && apply_patch <<'EOF'\n${P}\nEOF` }],
    ["apply_patch", { patch: `${P}\n@@\n+more` }],
    ["exec", { cmd: "ls", command: "pwd" }],
    ["exec_command", { cmd: "const n = 2 > leaked" }],
    ["exec_command", '{"cmd":"rm -rf /tmp/bui'],
    ["exec_command", '{"cmd":"ls"'],
    ["exec_command", "{cmd: 'grep \\d'}"],
    ["exec_command", {}],
    ["apply_patch", { a: P, b: P.replace("hi", "ho") }],
    ["tool_search", { query: " " }],
  ])("shell mode, %s %j has no one reading, and does not run", (name, given) => {
    expect(judge("shell", name, given)).toMatch(/^Not run/);
  });

  test("a list of words is quoted for the user's shell, or refused", () => {
    const argv = { command: ["echo", "it's $x"] };
    expect(judge("shell", "exec_command", argv, "powershell")).toEqual(shell({ cmd: "echo 'it''s $x'" }));
    expect(judge("shell", "exec_command", argv, "cmd")).toMatch(/^Not run/);
  });

  test("__proto__ is only data in a script", () => {
    const [, source] = judge("code", "write_stdin", '{"session_id":1,"__proto__":{"chars":"y"}}');
    expect(source).toContain("tools.write_stdin(JSON.parse(");
  });
});

describe("a repair accounts for every key and word", () => {
  const heredoc = `apply_patch <<'EOF'\n${P}\nEOF`;
  const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;
  const ESCALATION = { sandbox_permissions: "require_escalated", justification: "Why." };

  test.each([
    ["shell", "apply_patch", { input: `mkdir -p sub && cd sub && ${heredoc}` }],
    ["shell", "apply_patch", { input: `${heredoc}\nnpm test` }],
    ["shell", "apply_patch", { input: `In the folder sub:\n${P}` }],
    ["shell", "apply_patch", { input: P, path: "sub" }],
    ["shell", "apply_patch", { input: P, dry_run: true }],
    ["shell", "apply_patch", { input: P, overwrite: false }],
    ["shell", "apply_patch", { input: P, command: "cd sub" }],
    ["shell", "apply_patch", { input: P.slice(0, -3), workdir: "sub" }],
    ["shell", "apply_patch", { input: P.replace("+hi", "@@ -5,0 +6 @@\n+hi") }],
    ["shell", "apply_patch", { command: ["apply_patch", P, "&&", "ls"] }],
    ["shell", "apply_patch", { cwd: "a", arguments: { input: P, cwd: "b" } }],
    ["shell", "exec_command", { command: ["apply_patch", `cd sub\n${P}`] }],
    ["code", "apply_patch", { input: `pushd sub; ${heredoc}` }],
    ["code", "exec", { code: "text(1)", workdir: "sub" }],
    ["code", "exec", { input: "text(1)", cmd: "ls" }],
    ["code", "exec", { code: "print(1)", language: "python" }],
    ["code", "exec", { input: fenced("python", "print(1)") }],
    ["code", "exec_command", { ...LS, env: { A: "1" } }],
    ["shell", "exec", { code: "await tools.view_image({path:'a'})", cwd: "sub" }],
    ["shell", "exec", { code: "await tools.exec_command({cmd:'ls',workdir:'a'})", cwd: "b" }],
    ["shell", "exec", { code: "await tools.exec_command({cmd:'ls',cmd:'pwd'})" }],
    ["shell", "exec", { code: "await tools.exec_command({cmd:'grep \\d'})" }],
    ["shell", "exec", { input: "import os" }],
    ["shell", "exec", { input: "Run this:\n```\nls\n```" }],
    ["shell", "exec", { input: '{"cmd":"ls","cmd":"pwd"}' }],
    ["shell", "exec_command", { script: "#!/usr/bin/env ruby\nputs 1" }],
    ["shell", "exec_command", { script: ["ls", "pwd"] }],
    ["shell", "exec_command", { cmd: "rm -r *", path: "sub" }],
    ["shell", "exec_command", { cmd: "python3", input: "print(1)" }],
    ["shell", "exec_command", { cmd: "y", session_id: 7 }],
    ["shell", "exec_command", { ...LS, command: "pwd" }],
    ["shell", "exec_command", { ...LS, workdir: "a", cwd: "b" }],
    ["shell", "exec_command", { ...LS, cwd: ["a"] }],
    ["shell", "exec_command", { command: "rm", args: ["a"], argv: ["b"] }],
    ["shell", "exec_command", '{"command":"ls","cwd":"a","cwd":"b"}'],
    ["shell", "exec_command", "{cmd: 'ls', cmd: 'pwd'}"],
    ["shell", "mcp__docs__find", '{"term":"a","term":"b","limit":"1"}'],
    ...["python", "sql", "console", "powershell"].map((language) => [
      "shell",
      "exec_command",
      { cmd: fenced(language, "ls") },
    ]),
    ["shell", "exec_command", { cmd: fenced("", "import os") }],
    ["shell", "exec_command", { cmd: fenced("js", "a > b") }],
    ["shell", "exec_command", { cmd: `${fenced("sh", "ls")}\n${fenced("sh", "pwd")}` }],
    ...["&&", "||", "|", ";", "&", ">", "2>&1", ">log", "<", "<<EOF", "a;", "a&&ls", "&& ls", "\n", "#", "~/a"].map(
      (word) => ["shell", "exec_command", { cmd: ["rm", "-rf", "build", word, "src"] }],
    ),
    ["shell", "exec_command", { cmd: ["find", ".", "-delete", ";", "ls"] }],
    ["shell", "exec_command", { cmd: ["cd sub", "make"] }],
    ["shell", "exec_command", { command: "rm", args: ["a", "&&", "ls", "b"] }],
    ["newerCode", "exec", { cmd: "y", session_id: 7 }],
    ["older", "exec_command", { ...LS, shell: "/bin/fish" }],
    ["olderCode", "exec_command", { ...LS, tty: true }],
    ["remote", "shell", { command: "reboot" }],
    ["freeform", "query", { input: "DROP x", database: "test" }],
  ])("%s mode, %s %j is rejected", (mode, name, given) => {
    expect(judge(mode, name, given)).toMatch(/^Not run/);
  });

  test.each([
    ["shell", "apply_patch", { input: P, path: "n.txt", explanation: "Add it.", workdir: "." }, ["apply_patch", P]],
    ["shell", "apply_patch", { input: fenced("bash", heredoc) }, ["apply_patch", P]],
    ["shell", "apply_patch", { command: ["bash", "-lc", heredoc] }, ["apply_patch", P]],
    ["shell", "apply_patch", { input: JSON.stringify({ command: ["apply_patch", P] }) }, ["apply_patch", P]],
    ["shell", "apply_patch", { input: P.slice(0, -3) }, ["apply_patch", P.slice(0, -3)]],
    ["shell", "apply_patch", { arguments: { patch: P, cwd: "s" } }, shell({ cmd: heredoc, workdir: "s" })],
    ["shell", "exec_command", { cmd: P, ...ESCALATION }, shell({ cmd: heredoc, ...ESCALATION })],
    ["shell", "exec_command", { cmd: `cd s && ${heredoc}` }, shell({ cmd: `cd s && ${heredoc}` })],
    ["code", "exec", { input: P, workdir: "s" }, script("exec_command", { cmd: heredoc, workdir: "s" })],
    ["shell", "exec", { code: LITERAL, workdir: "s" }, shell({ ...LS, workdir: "s" })],
    ["code", "exec", { code: LITERAL, workdir: "s" }, script("exec_command", { ...LS, workdir: "s" })],
    ["code", "exec", { code: "text(1)", language: "JavaScript", description: "One." }, ["exec", "text(1)"]],
    ["shell", "exec", { code: "ls", language: "bash" }, shell(LS)],
    ["shell", "exec_command", { cmd: fenced("sh", "ls") }, shell(LS)],
    ["shell", "exec_command", { arguments: LS, cwd: "s" }, shell({ ...LS, workdir: "s" })],
    ["shell", "exec_command", { command: "ls", timeout: 5 }, shell({ ...LS, yield_time_ms: 5000 })],
    ["shell", "exec_command", '{"cmd":"ls","cmd":"ls"}', shell(LS)],
    ["shell", "exec_command", { cmd: ["zsh", "-c", "ls | wc"] }, shell({ cmd: "zsh -c 'ls | wc'" })],
    ["shell", "exec_command", { cmd: ["grep", "<b>", "a|b", "*"] }, shell({ cmd: "grep '<b>' 'a|b' '*'" })],
    ["shell", "exec_command", { cmd: ["find", "-exec", "wc", "{}", ";"] }, shell({ cmd: "find -exec wc '{}' ';'" })],
    ["shell", "find", "{term: 1.10}", ["mcp__docs__find", '{"term":"1.10"}']],
    ["newerCode", "exec", { ...LS, environment_id: "e" }, script("exec_command", { ...LS, environment_id: "e" })],
    ["newer", "exec", { ...LS, environment_id: "e" }, shell({ ...LS, environment_id: "e" })],
    ["remote", "shell", { command: "ls", host: "h" }, ["mcp__ssh__shell", '{"command":"ls","host":"h"}']],
    ["freeform", "query", { input: "SELECT 1", description: "One." }, ["query", "SELECT 1"]],
  ])("%s mode, %s %j runs", (mode, name, given, expected) => {
    expect(judge(mode, name, given)).toEqual(expected);
  });

  test("the error names the fault, and shows the call in the form that this request declares", () => {
    expect(judge("shell", "exec_command", { ...LS, path: "s" })).toMatch(/"path".*exec_command.*"cmd".*"workdir"/);
    expect(judge("older", "shell", { command: ["a", "|", "b"] })).toMatch(/"\|".*shell_command.*"command"/);
    expect(judge("code", "exec", { code: "f()", cwd: "s" })).toMatch(/"cwd".*tools\.exec_command\(\{ cmd/);
    expect(judge("shell", "apply_patch", { input: `cd s\n${P}` })).toMatch(/around the patch.*Begin Patch.*paths/);
  });

  test("a fence is removed only if it names the user's kind of shell", () => {
    expect(judge("shell", "exec_command", { cmd: fenced("powershell", "ls") }, "pwsh")).toEqual(shell(LS));
    expect(judge("shell", "exec_command", { cmd: fenced("bash", "ls") }, "pwsh")).toMatch(/^Not run/);
  });
});
