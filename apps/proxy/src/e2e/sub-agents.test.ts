import { callTool } from "@dragoman/fixtures";
import { expect } from "vitest";
import { CHILD_ANSWER, CHILD_TASK, DONE, isChild, parentAndChild, textOf, waitForSpawned } from "../testing/models";
import { testWithCodex } from "../testing/pairings";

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
