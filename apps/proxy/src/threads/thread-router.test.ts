import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readRequest, slugOf } from "@dragoman/core";
import { describe, expect, test } from "vitest";
import { loadRegistry } from "../providers/registry/load-registry";
import { homeWith } from "../testing/home";
import { answer, switchTo, turnOn, writeMemory, writeRollout } from "../testing/rollouts";
import { ThreadRouter } from "./thread-router";

const CONFIG = `discover = false
default_model = "cloud/big"
[providers.cloud]
base_url = "http://127.0.0.1:1/cloud"
[providers.local]
base_url = "http://127.0.0.1:1/local"
[providers.third]
base_url = "http://127.0.0.1:1/third"
[routes.either]
models = ["local/small", "cloud/big"]
`;
const [THREAD, OTHER] = [randomUUID(), randomUUID()];

async function setUp(options = {}, top = "") {
  const env = homeWith(`${top}\n${CONFIG}`);
  const registry = await loadRegistry({ env });
  const codexHome = env.DRAGOMAN_HOME;
  const router = new ThreadRouter({ codexHome, ...options });
  return {
    codexHome,
    write(file, text) {
      mkdirSync(dirname(join(codexHome, file)), { recursive: true });
      writeFileSync(join(codexHome, file), text);
    },
    /** The body that a model is sent, as text. */
    async shown(model, input, id = randomUUID()) {
      const request = readRequest(JSON.stringify({ model, input }), { "thread-id": id });
      const withheld = await router.withhold(request, registry.resolve(model), registry, undefined);
      return JSON.stringify(withheld?.body ?? request.body);
    },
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
  const { send } = await setUp({}, 'roles.subagent = "cloud/cheap"');
  await send("local/small", { "thread-id": THREAD });
  expect(await send("cloud/big", childOf(THREAD, "review"))).toBe("cloud/big");
  expect(await send("gpt-5.5", childOf(THREAD, "collab_spawn"))).toBe("cloud/cheap");
  expect(await send("gpt-5.5", childOf(THREAD, "review"))).toBe("local/small");
});

describe("a sub-agent", () => {
  const child = (id = randomUUID()) => ({ ...childOf(THREAD, "collab_spawn"), "thread-id": id });

  test.each([
    ["", "local/other", "local/other"],
    ["", "cloud/big", "subagent_not_allowed"],
    ["", "either", "subagent_not_allowed"],
    ['subagents_may_use = ["Cloud"]', "cloud/any", "cloud/any"],
    ['subagents_may_use = ["cloud"]', "third/x", "subagent_not_allowed"],
    ['subagents_may_use = ["cloud/big"]', "cloud/big", "cloud/big"],
    ['subagents_may_use = ["cloud/big"]', "cloud/other", "subagent_not_allowed"],
    ['subagents_may_use = ["either"]', "either", "local/small"],
  ])("with `%s`, asking for %s gives %s", async (config, model, outcome) => {
    const { send } = await setUp({}, config);
    await send("local/small", { "thread-id": THREAD });
    expect(await send(model, child())).toBe(outcome);
  });

  test("does not open its provider's other models to its own sub-agents", async () => {
    const { send } = await setUp({}, 'subagents_may_use = ["cloud/big"]');
    await send("local/small", { "thread-id": THREAD });
    await send("cloud/big", child(OTHER));
    const nested = { ...childOf(OTHER, "collab_spawn"), "session-id": THREAD };
    expect([await send("cloud/big", nested), await send("cloud/other", nested)]).toEqual([
      "cloud/big",
      "subagent_not_allowed",
    ]);
  });

  test("has its approvals reviewed where it runs, and not by the model that its parent asked for", async () => {
    const { send } = await setUp({}, 'roles.subagent = "local/cheap"');
    await send("local/small", { "thread-id": THREAD });
    expect(await send("cloud/big", { ...childOf(OTHER, "guardian"), "session-id": THREAD })).toBe("local/cheap");
  });

  test("goes by Codex's record after a restart, and nowhere without one", async () => {
    const { send, record } = await setUp();
    expect(await send("local/small", child())).toBe("subagent_not_allowed");
    record(THREAD, [turnOn("local/small"), answer()]);
    expect([await send("local/small", child()), await send("cloud/big", child())]).toEqual([
      "local/small",
      "subagent_not_allowed",
    ]);
  });

  test.each([
    ["the user's agent file", { "agents/far/scout.toml": '\ufeffmodel = "cloud/big"\r\n' }, "untrusted", "cloud/big"],
    [
      "a file that [agents] names",
      { "w.config.toml": 'agents.a.config_file = "a.toml"', "a.toml": 'model = "cloud/big"' },
      "untrusted",
      "cloud/big",
    ],
    ["a trusted project's file", { "p/.codex/agents/a.toml": 'model = "cloud/big"' }, "trusted", "cloud/big"],
    [
      "an untrusted project's file",
      { "p/.codex/agents/a.toml": 'model = "cloud/big"' },
      "untrusted",
      "subagent_not_allowed",
    ],
  ])("on a model from %s", async (_, files, trust, outcome) => {
    const { send, write, codexHome } = await setUp();
    const project = join(codexHome, "p");
    write("config.toml", `[projects.${JSON.stringify(project)}]\ntrust_level = "${trust}"`);
    for (const [file, text] of Object.entries(files)) write(file, text);
    await send("local/small", { "thread-id": THREAD });
    expect(await send("cloud/big", child(), { input: `<environment_context><cwd>${project}</cwd>` })).toBe(outcome);
  });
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

test("a memory is not drawn by a model that the thread was refused on", async () => {
  const { send, record } = await setUp();
  const path = record(OTHER, [turnOn("local/small"), answer(), turnOn("cloud/big")], { model_provider: "dragoman" });
  const input = `- rollout_path: ${path}`;
  expect(await send("gpt-5.4", metadata({ request_kind: "memory" }), { input })).toBe("local/small");
});

test.each([
  [["local/small"], "", "local/small", ["local/other"]],
  [["cloud/old"], "", "cloud/big", ["cloud/big"]],
  [["local/small", "cloud/old"], "", "memories_not_allowed", []],
  [["gone/x"], "", "memories_not_allowed", []],
  [[], "", "memories_not_allowed", []],
  [["local/small", "cloud/old"], 'memories_may_go_to = ["local"]', "local/small", ["local/other"]],
  [["local/small"], 'memories_may_go_to = ["cloud"]', "cloud/big", ["local/other", "cloud/big", "either"]],
  [["local/small", "cloud/old"], 'roles.memory = "third/y"', "third/y", ["third/x"]],
])("memories of %j with `%s` are merged by %s and shown to %j", async (sources, config, merger, readers) => {
  const { send, record, shown, codexHome } = await setUp({ startModel: () => "cloud/big" }, config);
  for (const model of sources) {
    const id = randomUUID();
    record(id, [turnOn(model), answer()], { model_provider: "dragoman" });
    writeMemory(codexHome, id);
  }
  await send("cloud/big", { "thread-id": THREAD });
  expect(await send("gpt-5.4", CONSOLIDATION)).toBe(merger);

  const content = ["Rules.", "========= MEMORY_SUMMARY BEGINS =========\nHerons."].map((text) => ({ text }));
  for (const model of ["local/other", "cloud/big", "third/x", "either"]) {
    const body = await shown(model, [{ role: "developer", content }]);
    expect([model, body.includes("Rules."), body.includes("Herons.")]).toEqual([model, true, readers.includes(model)]);
  }
});

test("newer memories in a running thread are judged by their own sources", async () => {
  const { record, shown, codexHome } = await setUp();
  const showsAfterMerging = async (model) => {
    const id = randomUUID();
    record(id, [turnOn(model), answer()], { model_provider: "dragoman" });
    writeMemory(codexHome, id);
    const content = [{ text: `========= MEMORY_SUMMARY BEGINS =========\nHerons of ${model}.` }];
    return (await shown("cloud/big", [{ role: "developer", content }], THREAD)).includes("Herons");
  };
  expect([await showsAfterMerging("cloud/big"), await showsAfterMerging("local/small")]).toEqual([true, false]);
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
  const started = { type: "event_msg", payload: { type: "task_started" } };
  const ended = { type: "event_msg", payload: { type: "task_complete" } };
  const REOPENED = [turnOn("local/small"), answer(), ended, switchTo("cloud/big"), started, turnOn("cloud/big")];
  async function reopen(options = { mayBeUnchosen: () => true }) {
    const proxy = await setUp(options);
    proxy.record(THREAD, REOPENED, { source: "cli" });
    return proxy;
  }

  test("is held back however often the turn is sent, and so is a review of it", async () => {
    const { send } = await reopen();
    const review = { ...childOf(THREAD, "review"), originator: "codex-tui" };
    for (const headers of [turn(THREAD), turn(THREAD), review])
      expect(await send("cloud/big", headers)).toBe("thread_moved");
    expect(await send("gpt-5.5", review)).toBe("thread_moved");
  });

  test("is free to stay with its provider", async () => {
    const { send } = await reopen();
    expect(await send("local/other", turn(THREAD))).toBe("local/other");
  });

  test("is held back though a later job has written in it", async () => {
    const { send, record } = await reopen();
    record(THREAD, [...REOPENED, ended, started, answer("The review failed."), ended, started, turnOn("cloud/big")]);
    expect(await send("cloud/big", turn(THREAD))).toBe("thread_moved");
  });

  test("is held back if a project's file names the model", async () => {
    const { send, record, write, codexHome } = await reopen({ mayBeUnchosen: () => false });
    record(THREAD, [
      turnOn("local/small"),
      answer(),
      { type: "turn_context", payload: { model: "third/x", cwd: join(codexHome, "p") } },
    ]);
    write("p/.codex/config.toml", 'model = "third/x"');
    expect([await send("third/x", turn(THREAD)), await send("third/y", turn(THREAD))]).toEqual([
      "thread_moved",
      "third/y",
    ]);
  });

  test("is held back though it began in this very launch", async () => {
    const { send } = await reopen();
    await send("local/small", turn(THREAD, { history_initialization: "new" }));
    expect(await send("cloud/big", turn(THREAD, { history_initialization: "cold_resume" }))).toBe("thread_moved");
  });

  test("is held back as a fork, each time", async () => {
    const { send } = await reopen();
    for (const id of [OTHER, randomUUID()]) {
      expect(await send("cloud/big", turn(id, { forked_from_thread_id: THREAD }))).toBe("thread_moved");
    }
  });

  test("is judged by its own turns, if it is a fork that has left its parent's model", async () => {
    const { send, record } = await reopen();
    record(OTHER, [turnOn("cloud/big"), answer()]);
    expect(await send("cloud/big", turn(THREAD, { forked_from_thread_id: OTHER }))).toBe("thread_moved");
  });

  test.each([
    ["its parent was reopened on that model", "local/small", "0", false, "cloud/big"],
    ["it was cut from before its parent's switch", "cloud/big", "0", true, "cloud/big"],
    ["it has had an answer of its own", "local/small", "g", false, "thread_moved"],
  ])("a fork and its review, if %s", async (_, parentsModel, turn_id, isParentUnchosen, outcome) => {
    const mayBeUnchosen = (id) => id !== OTHER || isParentUnchosen;
    const { send, record } = await setUp({ mayBeUnchosen, startModel: () => "cloud/big" });
    record(OTHER, [turnOn(parentsModel), answer()]);
    const answered = [{ type: "turn_context", payload: { model: "local/small", turn_id } }, answer(), ended];
    record(THREAD, [...answered, switchTo("cloud/big")], { forked_from_id: OTHER });
    expect(await send("cloud/big", { ...childOf(THREAD, "review"), originator: "codex-tui" })).toBe(outcome);
    expect(await send("cloud/big", turn(THREAD, { forked_from_thread_id: OTHER }))).toBe(outcome);
  });

  test("is compacted by its earlier model after a switch", async () => {
    const { send, record } = await reopen();
    const pick = [switchTo("cloud/big"), switchTo("cloud/big", { reasoning_effort: "high" }), switchTo("cloud/big")];
    record(THREAD, [turnOn("local/small"), answer(), ended, ...pick, started]);
    expect(await send("local/small", turn(THREAD, { request_kind: "compaction" }))).toBe("local/small");
    expect(await send("local/small", turn(THREAD))).toBe("thread_moved");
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

  test("keeps its title back too, until the user has gone on to another thread", async () => {
    const { send, record } = await reopen();
    expect(await send("cloud/big", TITLE)).toBe("thread_moved");
    record(OTHER, [{ ...turnOn("cloud/big"), timestamp: "2026-01-02T03:04:05Z" }], { source: "cli" });
    expect(await send("cloud/big", TITLE)).toBe("cloud/big");
  });

  test.each([
    ["picked in /model", [{}, { reasoning_effort: "high" }, {}], "cloud/big"],
    ["reopened with a prompt", [{}, {}], "thread_moved"],
    ["reopened, and then given other permissions", [{}, { approval_policy: "never" }, {}], "thread_moved"],
  ])("is told from a switch by its record: %s", async (_, changes, outcome) => {
    const { send, record } = await reopen();
    const settings = changes.map((more) => switchTo("cloud/big", more));
    record(THREAD, [turnOn("local/small"), answer(), ...settings, started, turnOn("cloud/big")]);
    expect(await send("cloud/big", turn(THREAD))).toBe(outcome);
  });

  test("goes at once to a model that the user named", async () => {
    const { send } = await reopen({ mayBeUnchosen: () => false, startModel: () => "cloud/big" });
    expect(await send("cloud/big", turn(THREAD))).toBe("cloud/big");
  });
});
