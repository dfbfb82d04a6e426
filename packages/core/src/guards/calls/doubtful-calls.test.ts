import {
  addFilePatch,
  applyPatchTool,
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

const REJECTED = "rejected";
const PATCH = addFilePatch("n.txt", "hi");
const STRING = { type: "string" };
const LS = { cmd: "ls" };

/** `[tool, arguments or input]` for a call that runs. `name` may be `[namespace, name]`. */
function judge(name, given, { tools = shellModeTools(), userShell = "bash", isCut = false } = {}) {
  const table = new ToolTable(readRequest(JSON.stringify(codexRequest({ tools }))));
  const [namespace, bare] = Array.isArray(name) ? name : [undefined, name];
  const text = typeof given === "string" ? given : JSON.stringify(given);
  const verdict = new CallGuard(table, userShell).judge({ id: "c", namespace, name: bare, arguments: text, isCut });
  if (verdict.type === "reject") return REJECTED;
  return [verdict.tool.upstreamName, verdict.tool.kind === "custom" ? verdict.text : JSON.parse(verdict.text)];
}

const shell = (cmd, options) => ["exec_command", { cmd, ...options }];

describe("a command", () => {
  test.each([
    ["exec_command", "rm -rf build"],
    ["exec_command", { cmd: 7 }],
    ["exec_command", { cmd: ["rm", null] }],
    ["exec_command", { cmd: ["CI=1", "make"] }],
    ["exec_command", { cmd: ["/bin/rm -rf build"] }],
    ["exec_command", { cmd: "/bin/rm -rf", args: ["build"] }],
    ["exec_command", { cmd: ["find", ".", "-delete", "&&", "ls"] }],
    ["exec_command", { cmd: ["find", "-exec", "wc", "{}", ";", "-delete", ";", "ls"] }],
    ["exec_command", { cmd: ["find", "-exec", "wc", "{}", "+", ";", "ls"] }],
    ["exec_command", { cmd: ["rm", "-exec", "a", ";", "ls"] }],
    ["exec_command", { cmd: ["bash", "-c", "const n = 2 > file"] }],
    ["exec_command", { cmd: "rm -r build", arguments: { cmd: "rm -r build", dry_run: true } }],
    ["exec_command", { cmd: "make", args: { workdir: "s" } }],
    ["exec_command", "{cmd: 'ls'}); ({workdir: 's'}"],
    ["exec_command", { code: "a > file" }],
    ["exec_command", { patch: "rm -r build" }],
    ["exec_command", { cmd: "```sh\nls\n```", language: "python" }],
    ["exec", { input: "a > file" }, { tools: [customTool("query")] }],
    ["exec_command", LS, { tools: [applyPatchTool()] }],
    ["exec_command", { cmd: "const n = 1" }, { tools: [...codeModeTools(), ...shellModeTools()] }],
    ["exec_command", LS, { isCut: true }],
    ["write_stdin", { session_id: 1 }, { tools: codeModeTools(["exec_command"]) }],
    ["write_stdin", "yes", { tools: codeModeTools() }],
  ])("%s %j does not run", (name, given, options = undefined) => {
    expect(judge(name, given, options)).toBe(REJECTED);
  });

  test.each([
    [{ cmd: ["bash", "-c", "rm $0", "a"] }, shell("bash -c 'rm $0' a")],
    [{ cmd: ["bash", "-n", "deploy.sh"] }, shell("bash -n deploy.sh")],
    [{ cmd: ["/opt/my tools/run", "a"] }, shell("'/opt/my tools/run' a")],
    [{ cmd: ["find", "(", "-empty", ")"] }, shell("find '(' -empty ')'")],
    [{ cmd: ["ls", "-a"], command: ["ls", "-a"] }, shell("ls -a")],
    [{ cmd: null, command: "ls", args: "[]" }, shell("ls")],
    [{ cmd: [], command: "ls", input: {} }, shell("ls")],
    [{ cmd: "import image.png" }, shell("import image.png")],
    [{ script: "#!/bin/bash\nls" }, shell("#!/bin/bash\nls")],
    [{ input: "echo '```'" }, shell("echo '```'")],
    [{ input: "files=($(ls)); f(){ :; }; g x(y)" }, shell("files=($(ls)); f(){ :; }; g x(y)")],
    [{ cmd: `${PATCH}\nnpm test` }, shell(`${PATCH}\nnpm test`)],
    [{ cmd: "ls", tty: "False", login: "true" }, shell("ls", { tty: false, login: true })],
    [{ arguments: { cmd: "ls", workdir: "s" }, workdir: "s" }, shell("ls", { workdir: "s" })],
  ])("%j runs with every word", (given, expected) => {
    expect(judge("exec_command", given)).toEqual(expected);
  });

  test.each([
    ["pwsh", ["pwsh", "-Command", "ls | sort"], "ls | sort"],
    ["pwsh", ["pwsh", "-File", "a.ps1"], "pwsh -File a.ps1"],
    ["pwsh", ["python", "-c", "pass"], "python -c pass"],
    ["", ["python", "-c", "pass"], "python -c pass"],
    ["cmd", ["git", "status"], "git status"],
  ])("in the shell %j, %j is %s", (userShell, cmd, expected) => {
    expect(judge("exec_command", { cmd }, { userShell })).toEqual(shell(expected));
  });

  test("keeps its time limit where the tool has one", () => {
    const call = { command: "make", timeout_ms: 5 };
    expect(judge("shell", call, { tools: [shellCommandTool()] })).toEqual(["shell_command", call]);
    const tools = [functionTool("exec_command", { cmd: STRING, timeout_ms: { type: "number" } })];
    expect(judge("shell", call, { tools })).toEqual(shell("make", { timeout_ms: 5 }));
  });
});

describe("a script, where none can run", () => {
  test.each([
    "await other.exec_command({cmd:'ls'})",
    "await tools[exec_command]({cmd:'ls'})",
    "await tools.exec_command({cmd:'ls'}, {workdir:'s'})",
    "store(await tools.exec_command({cmd:'ls'}))",
    "text(await tools.exec_command({cmd:'ls'}), await tools.exec_command({cmd:'pwd'}))",
    "await tools.exec_command({cmd:'ls', workdir: /s/})",
    "await tools.exec_command({cmd:['ls',,'a']})",
    `await tools.exec_command({cmd: \`rm -r build/\${name}\`})`,
    "await tools.exec_command({cmd: `grep \\d`})",
    "await tools.write_stdin({session_id: ~7})",
    "await tools.view_image({path: /a/})",
    "await tools.view_image(['a'])",
  ])("%s is more than one plain call", (code) => {
    expect(judge("exec", { code })).toBe(REJECTED);
  });

  test("is not parsed if its syntax tree would fill the memory", () => {
    expect(judge("exec", { code: `await tools.view_image({path: [${"1,".repeat(20_000)}]})` })).toBe(REJECTED);
  });

  test("is run as its one call, in its folder", () => {
    expect(judge("exec", { code: "tools.exec_command({cmd:'ls'});;" })).toEqual(shell("ls"));
    expect(judge("exec", { code: "await tools.exec_command({cmd: `ls\npwd`})" })).toEqual(shell("ls\npwd"));
    const code = `await tools.apply_patch(${JSON.stringify(PATCH)})`;
    const command = `apply_patch <<'EOF'\n${PATCH}\nEOF`;
    expect(judge("exec", { code, cwd: "s" })).toEqual(shell(command, { workdir: "s" }));
  });
});

test("in code mode, a script that reads like a command never goes to the shell", () => {
  expect(judge("exec", { input: "a > file" }, { tools: codeModeTools() })).toEqual(["exec", "a > file"]);
});

describe("a patch", () => {
  test.each([
    { patch: `${PATCH}\n${PATCH}` },
    { patch: `*** Begin Patch\n*** Delete File: a\n${PATCH}` },
    { patch: "*** End Patch\n*** Begin Patch" },
    { patch: PATCH.slice(0, -3) },
    { input: 7 },
    { input: PATCH, cmd: "rm -r build" },
  ])("%j does not run", (given) => {
    expect(judge("apply_patch", given)).toBe(REJECTED);
  });

  test.each([{ env: {}, sudo: false }, { cwd: "./", sandbox_permissions: "use_default" }, { cmd: "applypatch" }])(
    "is applied with %j, which changes nothing",
    (options) => {
      expect(judge("apply_patch", { input: PATCH, ...options })).toEqual(["apply_patch", PATCH]);
    },
  );

  test("cannot end the here-document that carries it", () => {
    const patch = PATCH.replace("+hi", "+hi\nEOF\nPATCH_1\nrm -r build");
    const command = `apply_patch <<'PATCH_2'\n${patch}\nPATCH_2`;
    expect(judge("apply_patch", { input: `${patch}\n`, cwd: "s" })).toEqual(shell(command, { workdir: "s" }));
  });

  test("is not sent as a here-document to a shell that has none", () => {
    expect(judge("apply_patch", { input: PATCH }, { tools: [execCommandTool()], userShell: "pwsh" })).toBe(REJECTED);
  });
});

describe("a name", () => {
  const server = (name, tool) => namespaceTool(name, [functionTool(tool, { command: STRING })]);
  const call = { command: "reboot" };

  test.each([
    ["two servers have it", "shell", call, [server("mcp__a", "shell"), server("mcp__b", "shell")]],
    ["the server lacks one key", "shell", { ...call, host: "h" }, [server("mcp__a", "shell")]],
    ["no key points to the server", "shell", {}, [server("mcp__a", "shell")]],
    ["its group lacks the tool", ["prod", "drop"], call, [server("prod", "list"), server("test", "drop")]],
  ])("leads nowhere when %s", (_, name, given, tools) => {
    expect(judge(name, given, { tools })).toBe(REJECTED);
  });

  test("under another machine's prefix never reaches this one's shell", () => {
    const tools = [functionTool("container.exec", { command: STRING })];
    const [shown] = judge("container.exec", call, { tools });
    expect(judge(["remote", shown], call, { tools })).toBe(REJECTED);
  });

  test("with its server, in any spelling, goes to that server", () => {
    const tools = [server("mcp__my_a", "run"), server("mcp__my_b", "run")];
    expect(judge(["mcp__My-B", "run"], call, { tools })).toEqual(["mcp__my_b__run", call]);
  });
});

describe("another tool's arguments", () => {
  const NUMBER = { type: "number" };
  const properties = {
    id: NUMBER,
    force: { type: "boolean" },
    anything: {},
    either: { anyOf: [NUMBER, {}] },
    optional: { anyOf: [NUMBER, { type: "null" }] },
    nullable: { ...STRING, nullable: true },
    tags: { type: "array" },
    filter: { type: "object", properties: { id: NUMBER } },
    user_name: STRING,
    page_size: NUMBER,
    pageSize: NUMBER,
  };
  const fit = (given, more) => {
    const tool = { ...functionTool("save"), parameters: { type: "object", properties, ...more } };
    return judge("save", given, { tools: [tool] })[1];
  };

  test.each([
    { anything: null, either: null, optional: null, nullable: null },
    { anything: "7", either: "7", id: "0x10", force: "yes" },
    { anything: "true", tags: '{"id":1}', filter: "[1]" },
    { userName: "a", user_name: "b" },
    { PageSize: 1 },
    { arguments: { id: 1 }, force: true },
    { arguments: { other: 1 } },
    { record: { id: 1 } },
  ])("%j leaves doubt, and is not changed", (given) => {
    expect(fit(given)).toEqual(given);
  });

  test("are not changed where the schema allows them as they are", () => {
    expect(fit({ userName: "a" }, { additionalProperties: true })).toEqual({ userName: "a" });
    const given = { input: { id: 1 } };
    expect(fit(given, { properties: { id: NUMBER, input: { type: "object" } } })).toEqual(given);
  });

  test.each([
    [{ arguments: { id: 1, other: 2 } }, { id: 1, other: 2 }],
    [{ params: '{"id":1}' }, { id: 1 }],
    [{ optional: "7" }, { optional: 7 }],
    [{ filter: '{"id":"1"}' }, { filter: { id: 1 } }],
    ["{id: -1}", { id: -1 }],
    ["null", {}],
  ])("%j is %j", (given, expected) => {
    expect(fit(given)).toEqual(expected);
  });

  test.each([
    ["view_image", '"[1]"'],
    ["view_image", "a.png"],
    ["query", '{"input":"DELETE FROM t'],
    ["query", "<tool_call>query"],
    ["query", { input: 7 }],
    ["query", { database: "test", sql: "" }],
    ["tool_search", { limit: 3 }],
  ])("%s %j does not run", (name, given) => {
    const tools = [...shellModeTools(), customTool("query"), toolSearchTool()];
    expect(judge(name, given, { tools })).toBe(REJECTED);
  });

  test.each(["SELECT 1", { sql: "SELECT 1" }])("a freeform tool takes %j as its input", (given) => {
    expect(judge("query", given, { tools: [customTool("query")] })).toEqual(["query", "SELECT 1"]);
  });
});
