import { CODEX_VERSIONS, callTool, createCodex, fakeModel } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { CHILD_ANSWER, CHILD_TASK, DONE, isChild, parentAndChild, textOf, waitForSpawned } from "../testing/models";
import { testWithCodex } from "../testing/pairings";
import { startProxied, TOKEN } from "../testing/stack";

const lastOfParent = (provider) => provider.requests.findLast(({ view }) => !isChild(view)).view;

testWithCodex("a V1 child gets its task and the parent gets the answer", {}, async ({ provider, turn }) => {
  provider.play(parentAndChild([callTool("spawn_agent", { message: CHILD_TASK }), waitForSpawned, DONE]));
  await turn();
  expect(lastOfParent(provider).results[1].text).toContain(CHILD_ANSWER);
});

for (const fork of ["none", "all"]) {
  testWithCodex(
    `V2 agents talk in plain text, with fork_turns ${fork}`,
    { mode: "shell-agents-v2" },
    async ({ provider, turn }) => {
      const spawn = callTool("spawn_agent", { task_name: "surveyor", message: CHILD_TASK, fork_turns: fork });
      // A quick child has answered before the parent could wait, and a wait would then last until its timeout.
      const finish = (view) => (textOf(view, "user").includes(CHILD_ANSWER) ? DONE : callTool("wait_agent")(view));
      provider.play(parentAndChild([spawn, finish, DONE]));
      await turn("Survey the river.");

      const child = provider.requests.find(({ view }) => isChild(view)).view;
      expect(textOf(child, "user").includes("Survey the river.")).toBe(fork === "all");
      expect(textOf(lastOfParent(provider), "user")).toContain(CHILD_ANSWER);
    },
  );
}

testWithCodex("a forked child gets the parent's answers, and not its remarks", {}, async ({ provider, turn }) => {
  const remark = (view) => ({ ...callTool("exec_command", { cmd: "true" })(view), text: "Let me look." });
  const spawn = callTool("spawn_agent", { message: CHILD_TASK, fork_context: true });
  provider.play(parentAndChild([remark, { ...DONE, reasoning: "That is all." }, spawn, waitForSpawned, DONE]));
  await turn();
  await turn("Hand it on.");
  expect(textOf(provider.requests.find(({ view }) => isChild(view)).view, "assistant")).toBe(DONE.text);
});

/** A Codex whose catalog has two providers' models, with a thread on the first. */
async function startOn(context, version, wire, mode) {
  const { url, provider } = await startProxied(context, { wire, dragoman: { wires: [wire, "anthropic"] } });
  const models = [wire, "anthropic"].map(fakeModel);
  const catalog = { visibility: "list", description: "A model." };
  const codex = createCodex({ version, mode, catalog, models, baseUrl: `${url}/v1`, token: TOKEN });
  context.onTestFinished(() => codex.close());
  return { provider, codex };
}

describe.concurrent.for(CODEX_VERSIONS)("Codex %s", (version) => {
  test.for([
    ["chat", "shell", { fork_context: false }],
    ["native", "shell", {}],
    ["chat", "shell-agents-v2", { task_name: "surveyor", fork_turns: "none" }],
  ])("a %s parent in mode %s cannot start a child elsewhere, and hears why", async ([wire, mode, more], context) => {
    const { provider, codex } = await startOn(context, version, wire, mode);
    const spawn = callTool("spawn_agent", { message: CHILD_TASK, model: fakeModel("anthropic"), ...more });
    const wait = (view) =>
      mode === "shell" ? waitForSpawned(view) : callTool("wait_agent", { timeout_ms: 10_000 })(view);
    provider.play(parentAndChild([spawn, wait, DONE]));
    await codex.exec("Go.");
    expect(new Set(provider.requests.map((request) => request.wire))).toEqual(new Set([wire]));
    expect(provider.requests[0].raw).not.toContain("fake-anthropic");
    const told = provider.requests.at(-1).raw;
    // Now and then Codex 0.144 reports a child that failed at once as completed, with no words.
    if (version === "0.144.0" && /"completed\\+":null/.test(told)) return;
    expect(told).toMatch(/subagents_may_use = \[\\+"fake-anthropic/);
  });
});

test.for(["chat", "native"])("list_agent_models shows a %s thread only its own provider", async (wire, context) => {
  const { provider, codex } = await startOn(context, "0.177.4", wire, "shell-search");
  provider.play([{ calls: [{ name: "list_agent_models", arguments: {} }] }, DONE]);
  await codex.exec("Go.");
  expect(provider.requests.at(-1).view.results[0].text.match(/fake-\w+/g)).toEqual([`fake-${wire}`]);
});
