import { readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import {
  CODEX_VERSIONS,
  callTool,
  dragomanConfig,
  fakeModel,
  faults,
  inOrder,
  quietCodexConfig,
} from "@dragoman/fixtures";
import { describe, expect, test, vi } from "vitest";
import { openApp } from "../install/testing/app";
import { createDesktop } from "../install/testing/desktop";
import { CHAT, write } from "../testing/machine";

const DONE = { text: "The herons are counted." };
const NOTICE = "has taken over";
const RUN = callTool("exec_command", { cmd: "true" });

/** The default model is a route whose first model has no credit, so each thread is told of the second. */
async function createFallback(version, wire = "responses", codexConfig = {}) {
  const desktop = await createDesktop(version);
  const { provider } = desktop;
  const tables = dragomanConfig(provider, { wires: ["chat", wire] }).replace(`"${CHAT}"`, '"either"');
  const route = `[routes.either]\nmodels = ["${CHAT}", "${fakeModel(wire)}"]`;
  write(desktop.ourConfig, `port = ${desktop.port}\n${tables}\n${route}`);
  write(desktop.config, quietCodexConfig(codexConfig));
  const play = (script) => {
    const respond = Array.isArray(script) ? inOrder(script) : script;
    provider.play((view, request) =>
      request.wire === "chat" ? faults.httpError(402, "Pay.") : respond(view, request),
    );
  };
  const rollouts = () =>
    readdirSync(join(desktop.home, "sessions"), { recursive: true })
      .filter((name) => name.endsWith(".jsonl"))
      .map((name) => join(desktop.home, "sessions", name));
  /** Codex has stored a notice, the request that `quotes` picks has the text around it, and no request has the notice. */
  const expectUnseen = (quotes, words = DONE.text) => {
    expect(rollouts().some((file) => readFileSync(file, "utf8").includes(NOTICE))).toBe(true);
    expect(provider.requests.findLast(quotes)?.raw).toContain(words);
    expect(provider.requests.filter(({ raw }) => /Dragoman ›|has taken over/.test(raw))).toEqual([]);
  };
  return { ...desktop, play, rollouts, expectUnseen };
}

describe.for(CODEX_VERSIONS)("a notice in Codex %s", (version) => {
  test.for([
    ["an answer", "responses", [DONE], DONE.text],
    ["a call and an answer", "native", [RUN, DONE], DONE.text],
    ["a call and a failure", "responses", [RUN, faults.httpError(402, "Pay.")], ""],
    ["a call and an empty answer", "native", [RUN, {}], ""],
  ])("is not the output of exec, before %s", async ([, wire, script, answer]) => {
    const { exec, play, readFile } = await createFallback(version, wire);
    play(script);
    const { stdout, stderr } = await exec("-o", "answer.txt", "Go.");
    expect(stderr).toContain(NOTICE);
    expect([stdout.trim(), readFile("answer.txt") ?? ""]).toEqual([answer, answer]);
  });

  test.for(["responses", "native"])("from exec is said once, and reaches no %s model", async (wire) => {
    const { exec, play, expectUnseen } = await createFallback(version, wire);
    play([RUN, DONE, DONE]);
    const runs = [await exec("--json", "Go."), await exec("--json", "resume", "--last", "Resumed.")];
    expect(runs.map(({ stdout }) => stdout.split(NOTICE).length - 1)).toEqual([1, 0]);
    expectUnseen(({ raw }) => raw.includes("Resumed."));
  });

  test("leaves the answer to --output-schema whole", async () => {
    const { exec, play, workspace, readFile } = await createFallback(version);
    const schema = {
      type: "object",
      properties: { n: { type: "number" } },
      required: ["n"],
      additionalProperties: false,
    };
    write(join(workspace, "schema.json"), JSON.stringify(schema));
    play([{ text: '{"n":3}' }]);
    const { stdout, stderr } = await exec("--output-schema", "schema.json", "-o", "answer.json", "Go.");
    expect(stderr).toContain(NOTICE);
    expect([JSON.parse(stdout), JSON.parse(readFile("answer.json"))]).toEqual([{ n: 3 }, { n: 3 }]);
  });

  test.for(["responses", "native"])("reaches no %s model in a step, a resume, a fork or a summary", async (wire) => {
    const machine = await createFallback(version, wire);
    await machine.install();
    machine.play([RUN, DONE, DONE, DONE, { text: "The herons were counted. ".repeat(20) }]);
    const first = await openApp(machine);
    const threadId = await first.startThread();
    await first.say(threadId, "Go.");
    await first.quit();
    const app = await openApp(machine);
    await app.call("thread/resume", { threadId });
    await app.say(threadId, "Resumed.");
    const { thread: fork } = await app.call("thread/fork", { threadId });
    await app.say(fork.id, "Forked.");
    const compacted = app.next("turn/completed");
    await app.call("thread/compact/start", { threadId });
    expect((await compacted).turn.status).toBe("completed");
    for (const word of ["Resumed.", "Forked."]) machine.expectUnseen(({ raw }) => raw.includes(word));
  });

  test("reaches no sub-agent that is given the thread", async () => {
    const machine = await createFallback(version);
    await machine.install();
    const isChild = ({ view }) => view.steps.some(({ role, text }) => role === "user" && text.includes("Measure."));
    const parent = inOrder([
      DONE,
      callTool("tool_search", { query: "spawn agent" }),
      callTool("spawn_agent", { message: "Measure.", fork_context: true }),
      DONE,
    ]);
    machine.play((view, request) => (isChild(request) ? { text: "81 metres." } : parent(view, request)));
    const app = await openApp(machine);
    const threadId = await app.startThread();
    await app.say(threadId, "Count the herons.");
    await app.say(threadId, "Delegate.");
    await vi.waitUntil(() => machine.provider.requests.some(isChild), 30_000);
    machine.expectUnseen(isChild, "Count the herons.");
  });

  test("reaches no automatic reviewer", async () => {
    const config = { approval_policy: "on-request", approvals_reviewer: "auto_review", sandbox_mode: "read-only" };
    const machine = await createFallback(version, "responses", config);
    await machine.install();
    const isReview = ({ body }) => body.text?.format?.schema !== undefined;
    const escalate = { cmd: "true", sandbox_permissions: "require_escalated", justification: "To count." };
    const thread = inOrder([DONE, callTool("exec_command", escalate), DONE]);
    machine.play((view, request) => (isReview(request) ? { text: '{"outcome":"deny"}' } : thread(view, request)));
    const app = await openApp(machine);
    const threadId = await app.startThread();
    await app.say(threadId, "Go.");
    await app.say(threadId, "Run it.");
    machine.expectUnseen(isReview);
  });

  test("reaches no model that writes memories", async () => {
    const machine = await createFallback(version, "responses", { features: { memories: true } });
    await machine.install();
    const isMemory = ({ raw, body }) => raw.includes("rollout_summary") && body.text?.format !== undefined;
    machine.play(() => DONE);
    const first = await openApp(machine);
    await first.say(await first.startThread(), "Go.");
    await first.quit();
    // Memories come from threads that have rested. Without its index, Codex goes by the files' times.
    const yesterday = new Date(Date.now() - 86_400_000);
    for (const file of machine.rollouts()) utimesSync(file, yesterday, yesterday);
    for (const name of readdirSync(machine.home)) if (name.startsWith("state")) rmSync(join(machine.home, name));
    const app = await openApp(machine);
    await app.say(await app.startThread(), "Another thread.");
    await vi.waitUntil(() => machine.provider.requests.some(isMemory), 20_000);
    machine.expectUnseen(isMemory);
  });
});
