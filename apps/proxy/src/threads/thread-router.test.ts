import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { readRequest, slugOf } from "@dragoman/core";
import { describe, expect, test, vi } from "vitest";
import { loadRegistry } from "../providers/registry/load-registry";
import { homeWith } from "../testing/home";
import { answer, switchTo, turnOn, writeRollout } from "../testing/rollouts";
import { ThreadRouter } from "./thread-router";

const CONFIG = `discover = false
default_model = "cloud/big"
[providers.cloud]
base_url = "http://127.0.0.1:1/cloud"
[providers.local]
base_url = "http://127.0.0.1:1/local"
`;
const [THREAD, OTHER] = [randomUUID(), randomUUID()];

async function setUp(options = {}, more = "") {
  const env = homeWith(CONFIG + more);
  const registry = await loadRegistry({ env });
  const codexHome = env.DRAGOMAN_HOME;
  const router = new ThreadRouter({ codexHome, ...options });
  return {
    record: (id, records, meta) => writeRollout(codexHome, id, records, meta),
    /** The model that gets the request, or the error's code. */
    send: (model, headers, { input = "Go.", user } = {}) =>
      router.route(readRequest(JSON.stringify({ model, input }), headers), registry, user).then(
        ([target]) => slugOf(target.profile),
        (error) => error.code,
      ),
  };
}

const metadata = (fields) => ({ "x-codex-turn-metadata": JSON.stringify(fields) });
const childOf = (id, kind) => ({
  "thread-id": randomUUID(),
  "x-codex-parent-thread-id": id,
  "x-openai-subagent": kind,
});
const TITLE = { "thread-id": randomUUID(), originator: "codex-tui", ...metadata({ thread_source: "thread_title" }) };
const CONSOLIDATION = { "thread-id": randomUUID(), "x-openai-subagent": "memory_consolidation" };

describe.each([
  ["/review", childOf(THREAD, "review")],
  ["an approval's review", childOf(THREAD, "guardian")],
  ["a sub-agent", childOf(THREAD, "collab_spawn")],
  ["a sub-agent's sub-agent", { ...childOf(randomUUID(), "collab_spawn"), "session-id": THREAD }],
  ["a summary", { "thread-id": THREAD, ...metadata({ request_kind: "compaction" }) }],
])("%s with a bare name", (_, headers) => {
  test("follows its thread's last turn, whatever other threads do", async () => {
    const { send } = await setUp({ codexHome: undefined, startModel: () => "cloud/big" });
    await send("cloud/big", { "thread-id": THREAD });
    await send("local/small", { "thread-id": THREAD });
    await send("cloud/big", { "thread-id": OTHER });
    expect(await send("gpt-5.5", headers)).toBe("local/small");
  });

  test("follows a switch that no turn has followed", async () => {
    const { send, record } = await setUp();
    await send("cloud/big", { "thread-id": THREAD });
    record(THREAD, [turnOn("cloud/big"), answer(), switchTo("local/small")]);
    expect(await send("gpt-5.5", headers)).toBe("local/small");
  });

  test("goes nowhere if its thread is unknown, or its model is gone", async () => {
    const { send, record } = await setUp();
    await send("cloud/big", { "thread-id": OTHER });
    await send("cloud/big", { "thread-id": THREAD }, { user: "someone else" });
    expect(await send("gpt-5.5", headers)).toMatch(/^unknown_/);
    record(THREAD, [turnOn("gone/x"), answer()]);
    expect(await send("gpt-5.5", headers)).toBe("unknown_model");
  });
});

test("a model of ours in the request or in [roles] wins, and does not move the thread", async () => {
  const { send } = await setUp({}, '[roles]\nsubagent = "cloud/cheap"');
  await send("local/small", { "thread-id": THREAD });
  expect(await send("cloud/big", childOf(THREAD, "review"))).toBe("cloud/big");
  expect(await send("gpt-5.5", childOf(THREAD, "collab_spawn"))).toBe("cloud/cheap");
  expect(await send("gpt-5.5", childOf(THREAD, "review"))).toBe("local/small");
});

test("a review that opens a thread goes to the model that the request for its title names", async () => {
  const { send } = await setUp({ startModel: () => "cloud/big" });
  const headers = { ...childOf(THREAD, "review"), originator: "codex-tui" };
  const review = send("gpt-5.5", headers, { input: "Review this." });
  await send("cloud/big", TITLE, { input: "Give a title.\nSomething else." });
  await send("local/small", TITLE, { input: "Give a title.\nReview this." });
  expect([await review, await send("gpt-5.5", headers)]).toEqual(["local/small", "local/small"]);
});

test("memories are drawn from an earlier thread by that thread's model", async () => {
  const { send, record } = await setUp({ startModel: () => "cloud/big" });
  await send("cloud/big", { "thread-id": THREAD });
  const headers = { "thread-id": THREAD, ...metadata({ request_kind: "memory" }) };
  const drawFrom = (model, model_provider = "dragoman") => {
    const path = record(OTHER, [turnOn(model), answer()], { model_provider });
    return send("gpt-5.4", headers, { input: `Context:\n- rollout_path: ${path}\n` });
  };
  expect([await drawFrom("local/small"), await drawFrom("gpt-5.5")]).toEqual(["local/small", "unknown_thread"]);
  expect(await drawFrom("cloud/big", "a-gateway")).toBe("unknown_thread");
});

test.each([
  ["one Codex follows its last turn", { startModel: () => "local/small" }, "cloud/big"],
  ["a shared proxy stops once two providers are in use", {}, "unknown_thread"],
])("a job that names no thread: %s", async (_, options, afterSwitch) => {
  const { send } = await setUp(options);
  await send("local/small", { "thread-id": THREAD });
  expect(await send("gpt-5.4", CONSOLIDATION)).toBe("local/small");
  await send("cloud/big", { "thread-id": OTHER });
  expect(await send("gpt-5.4", CONSOLIDATION)).toBe(afterSwitch);
});

test("a thread's model is found behind long lines and a cut one", async () => {
  const { send, record } = await setUp();
  const long = answer("é".repeat(200_000));
  const path = record(THREAD, [turnOn("cloud/big"), long, turnOn("local/small"), long, long]);
  appendFileSync(path, '{"type":"turn_context","payload":{"model":"cloud/b');
  expect(await send("gpt-5.5", childOf(THREAD, "review"))).toBe("local/small");
});

describe("a thread that the terminal UI reopens", () => {
  const turn = (id, fields = {}) => ({ "thread-id": id, originator: "codex-tui", ...metadata(fields) });
  async function reopen(options = { mayBeUnchosen: () => true }) {
    const proxy = await setUp(options);
    proxy.record(THREAD, [turnOn("local/small"), answer(), switchTo("cloud/big"), turnOn("cloud/big")]);
    return proxy;
  }

  test("moves to another provider only when the turn is sent again", async () => {
    const { send } = await reopen();
    const again = () => send("cloud/big", turn(THREAD));
    expect([await again(), await again(), await again()]).toEqual(["thread_moved", "cloud/big", "cloud/big"]);
  });

  test("is free to stay with its provider, and then to be switched", async () => {
    const { send } = await reopen();
    expect(await send("local/other", turn(THREAD))).toBe("local/other");
    expect(await send("cloud/big", turn(THREAD))).toBe("cloud/big");
  });

  test("is held back though it began in this very launch", async () => {
    const { send } = await reopen();
    await send("local/small", turn(THREAD, { history_initialization: "new" }));
    expect(await send("cloud/big", turn(THREAD, { history_initialization: "cold_resume" }))).toBe("thread_moved");
  });

  test("is held back as a fork, until it is forked again", async () => {
    const { send, record } = await reopen();
    record(THREAD, [turnOn("local/small"), answer()]);
    expect(await send("cloud/big", turn(OTHER, { forked_from_thread_id: THREAD }))).toBe("thread_moved");
    expect(await send("cloud/big", turn(randomUUID(), { forked_from_thread_id: THREAD }))).toBe("cloud/big");
  });

  test("is judged by its own turns, if it is a fork that has left its parent's model", async () => {
    const { send, record } = await reopen();
    record(OTHER, [turnOn("cloud/big"), answer()]);
    expect(await send("cloud/big", turn(THREAD, { forked_from_thread_id: OTHER }))).toBe("thread_moved");
  });

  test.each([
    ["a turn on its own model", (send) => send("local/small", turn(THREAD, { history_initialization: "warm" }))],
    ["an hour", () => vi.spyOn(Date, "now").mockReturnValue(Date.now() + 3_600_000)],
  ])("is held back anew after %s", async (_, between) => {
    const { send } = await reopen();
    expect(await send("cloud/big", turn(THREAD))).toBe("thread_moved");
    await between(send);
    expect(await send("cloud/big", turn(THREAD)).finally(() => vi.restoreAllMocks())).toBe("thread_moved");
  });

  test("is held back though a fork of it just was", async () => {
    const { send, record } = await reopen();
    record(THREAD, [turnOn("local/small"), answer()]);
    expect(await send("cloud/big", turn(OTHER, { forked_from_thread_id: THREAD }))).toBe("thread_moved");
    expect(await send("cloud/big", turn(THREAD))).toBe("thread_moved");
  });

  test("is held back though the App began it", async () => {
    const { send } = await reopen();
    const headers = { ...turn(THREAD), originator: "codex_vscode", "user-agent": "codex-tui/0.177.4 (Debian)" };
    expect(await send("cloud/big", headers)).toBe("thread_moved");
  });

  test("is held back though this proxy served it to exec", async () => {
    const { send } = await reopen();
    await send("local/small", { ...turn(THREAD), originator: "codex_exec" });
    expect(await send("cloud/big", turn(THREAD))).toBe("thread_moved");
  });

  test("keeps its title back too, whichever request comes first", async () => {
    const { send } = await reopen();
    const title = () => send("cloud/big", TITLE, { input: "Give a title.\nGo." });
    expect(await Promise.all([title(), send("cloud/big", turn(THREAD))])).toEqual(["thread_moved", "thread_moved"]);
    expect(await title()).toBe("thread_moved");
    expect([await send("cloud/big", turn(THREAD)), await title()]).toEqual(["cloud/big", "cloud/big"]);
  });

  test.each([
    ["picked in /model", [0, 14, 5000], "cloud/big"],
    ["reopened with a prompt", [0, 14], "thread_moved"],
    ["reopened, and then given other settings", [0, 3000, 3014, 5000], "thread_moved"],
  ])("is told from a switch by its record: %s", async (_, times, outcome) => {
    const { send, record } = await reopen();
    const settings = times.map((time) => ({ ...switchTo("cloud/big"), timestamp: new Date(time).toISOString() }));
    const started = { type: "event_msg", payload: { type: "task_started" } };
    record(THREAD, [turnOn("local/small"), answer(), ...settings, started, turnOn("cloud/big")]);
    expect(await send("cloud/big", turn(THREAD))).toBe(outcome);
  });

  test("goes at once to a model that the user named", async () => {
    const { send } = await reopen({ mayBeUnchosen: () => false });
    expect(await send("cloud/big", turn(THREAD))).toBe("cloud/big");
  });
});
