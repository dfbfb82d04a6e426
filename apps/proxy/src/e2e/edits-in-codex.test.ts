import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { addFilePatch, CODEX_VERSIONS, callTool, inOrder } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { CHILD_ANSWER, CHILD_TASK, DONE, isChild, toolNames, waitForSpawned } from "../testing/models";
import { startStack } from "../testing/stack";

/** With spaces and an escape that JSON.stringify would not write. */
const ARGUMENTS = '{ "file_path": "a.txt",\n "old_string": "one", "new_string": "tw\\u00f6" }';
const EDIT = { calls: [{ name: "edit", arguments: ARGUMENTS }] };
const callsIn = ({ body }) => body.messages.flatMap(({ tool_calls = [] }) => tool_calls.map((call) => call.function));

async function start(context, version, script, options) {
  const catalog = { tool_mode: "code_mode" };
  const stack = await startStack(context, { version, wire: "chat", script, catalog, ...options });
  writeFileSync(join(stack.codex.workspace, "a.txt"), "one\n");
  return stack;
}

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("a fork shows the model its call byte for byte", async (context) => {
    const { codex, provider, turn } = await start(context, version, [EDIT, DONE, DONE]);
    const { threadId } = await turn();
    const forkId = await codex.fork(threadId);
    expect(forkId).not.toBe(threadId);
    expect(await codex.exec("More.", ["resume", forkId])).toMatchObject({ threadId: forkId, answer: DONE.text });
    expect(callsIn(provider.requests[2])).toEqual(EDIT.calls);
    expect(provider.requests[2].view.results).toEqual(provider.requests[1].view.results);
  });

  test.for([false, true])("a sub-agent edits, and sees its call (fork_context %s)", async (fork_context, context) => {
    const parent = inOrder([callTool("spawn_agent", { message: CHILD_TASK, fork_context }), waitForSpawned, DONE]);
    const child = inOrder([EDIT, { text: CHILD_ANSWER }]);
    const script = (view, request) => (isChild(view) ? child : parent)(view, request);
    const { codex, provider, turn } = await start(context, version, script);
    await turn();
    expect(callsIn(provider.requests.findLast(({ view }) => isChild(view)))).toEqual(EDIT.calls);
    expect(codex.readFile("a.txt")).toBe("twö\n");
  });

  test.for([
    [0, "twö\n", /^Changed a.txt/],
    [2, "one\n", /^Not changed: .*Ask first/s],
  ])("a hook sees the change, and decides by exit code %i", async ([code, text, told], context) => {
    const hook = { type: "command", command: `cat >seen.json; echo Ask first. >&2; exit ${code}` };
    const config = { hooks: { PreToolUse: [{ matcher: "Edit", hooks: [hook] }] } };
    const { codex, turn, results } = await start(context, version, [EDIT, DONE], { config });
    // Codex runs a new hook only once it has been trusted, and this one is the test's own.
    await turn("Go.", ["--dangerously-bypass-hook-trust"]);
    expect(JSON.parse(codex.readFile("seen.json")).tool_input.command).toContain("-one\n+twö");
    expect([codex.readFile("a.txt"), ...results()]).toEqual([text, expect.stringMatching(told)]);
  });

  test("without the program that runs scripts, the model gets apply_patch", async (context) => {
    const patch = inOrder([callTool("apply_patch", addFilePatch("b.txt", "new")), DONE]);
    const script = (view, request) => (toolNames(view).includes("edit") ? EDIT : patch(view, request));
    const { codex, provider, turn } = await start(context, version, script, { lacksScriptHost: true });
    await turn();
    expect([codex.readFile("a.txt"), codex.readFile("b.txt")]).toEqual(["one\n", "new\n"]);
    // Codex 0.144 declares scripts all the same, so one has to fail first.
    expect(provider.requests).toHaveLength(version === "0.144.0" ? 3 : 2);
  });
});
