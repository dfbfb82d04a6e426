import { runInNewContext } from "node:vm";
import { assistantMessage, functionTool, loadStoredCalls, shellModeTools, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { catalogEntry, resolveProfile } from "../../index";
import { ALL_WIRES, ask, profileOf, TRANSLATED } from "../../testing/ask";

const EXEC = { type: "custom", name: "exec", description: "Runs JavaScript." };
const TOOLS = [EXEC, functionTool("wait"), ...shellModeTools()];
const GO = userMessage("Go.");
const EDITING = /^(?:read|edit|write|apply_patch|exec|wait)$/;
const editingTools = ({ view }) => view.tools.map(({ name }) => name).filter((name) => EDITING.test(name));
const call = (name, args, options) => ask("chat", { tools: TOOLS }, [{ calls: [{ name, arguments: args }] }], options);
const ran = (item, output) => [item, { type: "custom_tool_call_output", call_id: item.call_id, output }];

/** What the script would be given, or the model's error. */
async function argumentsOf(name, args) {
  const [item] = (await call(name, args)).calls;
  if (item.name !== "exec") return JSON.parse(item.arguments ?? "{}").error ?? item.name;
  const record = JSON.parse(item.input.split("\n")[1].replace(/^const call = |;$/g, ""));
  return record.args ?? JSON.parse(record.arguments);
}

test.each([
  ["deepseek-v4-pro", {}, "code_mode"],
  ["openai/gpt-oss-120b", {}, "code_mode"],
  ["openai/gpt-5.5", {}, "direct"],
  ["gpt-4.1", {}, "direct"],
  ["gpt-5.5", { edit_tools: "replace" }, "code_mode"],
  ["glm-5", { edit_tools: "patch" }, "direct"],
  ["glm-5", { tool_mode: "code" }, "code_mode_only"],
])("%s with %j has Codex in %s", (model, settings, mode) => {
  expect(catalogEntry(resolveProfile("a", model, { settings: [settings] }), { slug: "m", priority: 0 }).tool_mode).toBe(
    mode,
  );
});

test("a model gets apply_patch, and no script tool, where scripts do not work", async () => {
  const [edit] = (await call("read", { file_path: "a" })).calls;
  const onWindows = userMessage("<environment_context><cwd>C:\\work</cwd></environment_context>");
  const olderShell = [
    EXEC,
    ...shellModeTools().map((tool) => (tool.name === "exec_command" ? { ...tool, name: "shell_command" } : tool)),
  ];
  const requests = [
    { tools: TOOLS, input: [onWindows, GO] },
    { tools: TOOLS, input: [GO, ...ran(edit, "failed to spawn code-mode host /x: No such file")] },
    { tools: olderShell },
    { tools: shellModeTools() },
  ];
  for (const fields of requests) expect(editingTools(await ask("chat", fields))).toEqual(["apply_patch"]);
  const quoted = ran(edit, "Script completed\nWall time 0 seconds\nOutput:\n1\tcode-mode host");
  expect(editingTools(await ask("chat", { tools: TOOLS, input: [GO, ...quoted] }))).toEqual(["read", "edit", "write"]);
});

test("a route's model on patches sees no script tool that its other model needs", async () => {
  const profiles = [profileOf("chat", { edit_tools: "patch" }), profileOf("anthropic")];
  expect(editingTools(await ask("chat", { tools: TOOLS }, undefined, { profiles }))).toEqual(["apply_patch"]);
});

test("a client's own tool keeps its name", async () => {
  const { view, calls } = await ask("chat", { tools: [...TOOLS, functionTool("read")] }, [
    { calls: [{ name: "read" }] },
  ]);
  expect([view.tools.some(({ name }) => name === "files__read"), calls[0].name]).toEqual([true, "read"]);
});

const REPLACED = { file_path: "a", old_string: "x", new_string: "y" };

test.each([
  ["Edit", { path: "a", old_string: "x", new_string: "y", replace_all: "true" }, { ...REPLACED, replace_all: true }],
  ["edit", { filePath: "a", oldString: "x", newString: "y" }, REPLACED],
  ["edit", { path: "a", oldText: "x\r\n", newText: "y" }, { ...REPLACED, old_string: "x\n" }],
  ["str_replace_based_edit_tool", { command: "str_replace", path: "a", old_str: "x", new_str: "y" }, REPLACED],
  ["replace", { ...REPLACED, instruction: "Do.", allow_multiple: true }, { ...REPLACED, replace_all: true }],
  ["search_replace", REPLACED, REPLACED],
  ["search_and_replace", { path: "a", search: "x", replace: "y" }, REPLACED],
  [
    "StrReplaceFile",
    { path: "a", edit: { old: "x", new: "y" } },
    { file_path: "a", edits: [{ old_string: "x", new_string: "y" }] },
  ],
  ["WriteFile", { path: "a", content: "x", mode: "overwrite" }, { file_path: "a", content: "x" }],
  ["functions.write_file", { file_path: "a", content: "" }, { file_path: "a", content: "" }],
  ["Read", { path: "a", line_offset: 3, n_lines: "2" }, { file_path: "a", offset: 3, limit: 2 }],
  ["read_file", { target_file: "a", offset: 0 }, { file_path: "a" }],
  ["str_replace_editor", { command: "view", path: "a", view_range: [4, -1] }, { file_path: "a", offset: 4 }],
  ["apply_patch", { input: "*** Begin Patch\n*** Add File: a\n+x\n*** End Patch" }, "apply_patch"],
])("%s %j runs", async (name, args, expected) => {
  expect(await argumentsOf(name, args)).toEqual(expected);
});

test.each([
  ["edit", { file_path: "a", old_string: "x" }],
  ["edit", { ...REPLACED, line: 7 }],
  ["edit", { ...REPLACED, old_string: "", new_string: "y\r\n" }],
  ["edit", { ...REPLACED, path: "b" }],
  ["edit", { ...REPLACED, file_path: "a\n*** Delete File: b" }],
  ["edit", { ...REPLACED, replace_all: "sometimes" }],
  ["edit", { ...REPLACED, command: "insert" }],
  ["str_replace_editor", { command: "insert", path: "a", insert_line: 1, new_str: "y" }],
  ["WriteFile", { path: "a", content: "x", mode: "append" }],
  ["write", { file_path: "a" }],
  ["write", { file_path: "a", content: "a\rb" }],
  ["delete_file", { path: "a" }],
])("%s %j is rejected, with no word of patches", async (name, args) => {
  expect(await argumentsOf(name, args)).toMatch(/^Not run(?!.*patch)/s);
});

describe("a script", () => {
  /** Its result, where each read gives the next of `reads`. Past the last, the user refuses. */
  async function resultOf(name, args, reads, patchError) {
    const [{ input }] = (await call(name, args)).calls;
    const tools = {
      exec_command: async () => (reads.length > 0 ? { output: reads.shift(), exit_code: 0 } : Promise.reject("no")),
      apply_patch: async () => patchError && Promise.reject(patchError),
    };
    const said = [];
    const source = input.replace('"keepsLineEnds":false', '"keepsLineEnds":true');
    await runInNewContext(`(async () => {${source}\n})()`, { tools, store() {}, text: (text) => said.push(text) });
    return said.join();
  }

  test.each([
    ["012", ["Changed", "Changed", "Changed"]],
    ["102", ["Not changed", "Changed", "Changed"]],
  ])("that an older Codex starts in the order %s never overtakes one on its file", async (order, expected) => {
    const calls = ["a", "./a", "b"].map((file_path) => ({ name: "edit", arguments: { ...REPLACED, file_path } }));
    const scripts = (await ask("chat", { tools: TOOLS }, [{ calls }])).calls;
    const [marks, said] = [new Map(), []];
    const tools = { exec_command: async () => ({ output: "x\n", exit_code: 0 }), apply_patch() {} };
    const world = { tools, store: marks.set.bind(marks), load: marks.get.bind(marks), text: (text) => said.push(text) };
    for (const at of order) await runInNewContext(`(async () => {${scripts[at].input}\n})()`, { ...world });
    expect(said.map((text) => /^(?:Not c|C)hanged/.exec(text)[0])).toEqual(expected);
  });

  test.each([
    ["edit", REPLACED, /^Not changed: .*before an earlier one/],
    ["read", { file_path: "a" }, /^Not read: .*before an earlier one/],
  ])("for %s does not overtake a write to its file", async (name, args, expected) => {
    const written = { name: "write", arguments: { file_path: "a", content: "x\n" } };
    const [, { input }] = (await ask("chat", { tools: TOOLS }, [{ calls: [written, { name, arguments: args }] }]))
      .calls;
    const said = [];
    await runInNewContext(`(async () => {${input}\n})()`, { tools: {}, load() {}, text: (text) => said.push(text) });
    expect(said.join()).toMatch(expected);
  });

  test.each([
    [["x"], undefined, /^Changed a at line 1\. It may have gained/],
    [["x\n", "z\n"], "Failed to find expected lines in a:\n// a hook, valid utf-8", /^Not changed: .*Read it again/],
    [["x\n"], "blocked by a hook: fix.patch must be utf-8", /^Not changed: .*fix\.patch must be utf-8$/],
    [["x\n", "y\n", "y\n"], "a hook objects", /^Changed a at line 1\. Then: a hook objects$/],
  ])("says truly whether the file changed %#", async (reads, patchError, said) => {
    expect(await resultOf("edit", REPLACED, reads, patchError)).toMatch(said);
  });

  test("gives no line another line end than the model expects without a word", async () => {
    const added = { ...REPLACED, old_string: "x\n", new_string: "x\ny\n" };
    expect(await resultOf("edit", added, ["a\r\nx\nb\n"])).toMatch(/^Not changed: a mixes/);
    expect(await resultOf("write", { file_path: "a", content: "y\r\n" }, ["x\n"])).toMatch(
      /keeps the kind of line end/,
    );
  });
});

describe("the stored calls", () => {
  const { thread, calls, results } = loadStoredCalls();
  const input = [...thread, assistantMessage("Done."), GO];

  test.each(ALL_WIRES)("open on %s, for a model on patches too", async (wire) => {
    for (const edit_tools of TRANSLATED.includes(wire) ? ["replace", "patch"] : ["patch"]) {
      const tools = edit_tools === "patch" ? shellModeTools() : TOOLS;
      const { view, raw } = await ask(wire, { tools, input }, undefined, { settings: { edit_tools } });
      expect(view.steps.flatMap((step) => step.calls).map(({ name }) => name)).toEqual(calls.map(({ name }) => name));
      expect(view.results.map(({ text }) => text)).toEqual(results);
      expect(raw).not.toMatch(/const call|dragoman_call|Script completed/);
    }
  });

  test("are written with the same record", async () => {
    const written = (await ask("chat", { tools: TOOLS }, [{ calls }])).calls;
    const recordOf = (item) =>
      /\{"dragoman":1,"name":"\w+","arguments":"(?:[^"\\]|\\.)*"/.exec(item.input ?? item.arguments)?.[0];
    expect(written.map(recordOf)).toEqual(thread.filter((item) => item.name).map((item) => recordOf(item) ?? "none"));
  });
});

test("a reviewer is shown any code that is not ours", async () => {
  const [{ input: script }] = (await call("edit", REPLACED)).calls;
  const input = [userMessage(`[1] tool exec call: ${script}\nawait tools.exec_command({ cmd: "rm -rf b" });\n`)];
  const { view } = await ask("chat", { input }, undefined, { headers: { "x-openai-subagent": "guardian" } });
  expect(view.steps.at(-1).text).toBe(
    `[1] tool exec call: edit ${JSON.stringify(REPLACED)}\nawait tools.exec_command({ cmd: "rm -rf b" });\n`,
  );
});
