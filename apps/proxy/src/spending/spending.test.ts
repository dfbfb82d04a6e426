import { appendFileSync, mkdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { assistantMessage, functionCall, functionOutput, userMessage } from "@dragoman/fixtures";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadRegistry, refreshRegistry, startProxy } from "../index";
import { homeWith } from "../testing/home";
import { startJsonServer } from "../testing/json-server";
import { post } from "../testing/post";
import { TOKEN } from "../testing/stack";
import { LocalLedger } from "./local-ledger";
import { TodaysUsage } from "./todays-usage";

const ANSWER = {
  choices: [{ message: { role: "assistant", content: "Done. ".repeat(3) }, finish_reason: "stop" }],
  usage: { prompt_tokens: 100_000, completion_tokens: 1 },
};
const GO = userMessage("Go.");
const GOAL = userMessage('<codex_internal_context source="goal">');
const WORKING = [GO, functionCall("c", "exec_command"), functionOutput("c", "ok")];
const inTurn = (turn_id, more) => ({
  "thread-id": "root",
  "session-id": "root",
  "x-codex-turn-metadata": JSON.stringify({ turn_id, ...more }),
});

/** Each request to `paid/m` or `spare/m` costs a dollar. */
async function start({ top = "", paid = "", variables, answer = ANSWER } = {}) {
  const host = await startJsonServer({ "/v1/chat/completions": answer });
  const table = (id, lines) => `[providers.${id}]\nbase_url = "${host.url}/v1"\n${lines}\n`;
  const price = (input) =>
    `price = { input = ${input}, output = 0, tiers = [{ above = 150000, input = ${2 * input}, output = 0 }] }`;
  const tables = [table("paid", `${price(10)}\n${paid}`), table("spare", price(10)), table("free", price(0))];
  const env = homeWith(
    `discover = false\n${top}\n${tables.join("")}[routes.either]\nmodels = ["paid/m", "spare/m"]`,
    variables,
  );
  const launch = async () => {
    const proxy = await startProxy({ registry: await loadRegistry({ env }), token: TOKEN, port: 0 });
    onTestFinished(() => proxy.close());
    return (fields, headers) => post(proxy.url, { model: "paid/m", ...fields }, headers);
  };
  return { host, env, launch, send: await launch() };
}

async function outcomes(...requests) {
  const codes = [];
  for (const request of requests) codes.push(/\[(\w+)\]/.exec((await request()).error?.message ?? "[ok]")[1]);
  return codes;
}

test("a message's count holds its sub-agents and its goal's turns, and the next message starts afresh", async () => {
  const { send } = await start({ top: "limits = { per_message = 3 }" });
  const child = {
    "thread-id": "child",
    "session-id": "root",
    "x-codex-parent-thread-id": "root",
    "x-openai-subagent": "collab_spawn",
  };
  const goal = () => send({ input: [GO, assistantMessage("Done."), GOAL] }, inTurn("two"));
  expect(
    await outcomes(
      () => send({}, inTurn("one")),
      () => send({}, child),
      goal,
      () => send({}, child),
    ),
  ).toEqual(["ok", "ok", "ok", "limit_reached"]);
  expect((await send({ input: WORKING }, inTurn("two"))).error).toEqual({
    code: "invalid_prompt",
    message:
      "Dragoman stopped at a spending limit (this message has cost $3.00, and limits.per_message is 3); send another message to go on, or raise the limit. [limit_reached]",
  });
  const summary = () => send({}, inTurn("three", { request_kind: "compaction" }));
  expect(await outcomes(summary, () => send({ input: [...WORKING, GO] }, inTurn("three")))).toEqual(["ok", "ok"]);
});

test("a client that names no turn has a message from each user's item at the end", async () => {
  const { send } = await start({ top: "limits = { per_message = 2 }" });
  const [first, next] = [() => send({}), () => send({ input: WORKING })];
  expect(await outcomes(first, next, next, first, first, first)).toEqual([
    "ok",
    "ok",
    "limit_reached",
    "ok",
    "ok",
    "ok",
  ]);
});

test("a day's limit holds across launches, and spares a free model", async () => {
  const { send, launch } = await start({ top: "limits = { per_day = 3 }" });
  const other = await launch();
  expect(await outcomes(send, other, send, other, await launch())).toEqual([
    "ok",
    "ok",
    "ok",
    "limit_reached",
    "limit_reached",
  ]);
  expect(
    await outcomes(
      () => send({ model: "either" }),
      () => send({ model: "free/m" }),
    ),
  ).toEqual(["limit_reached", "ok"]);
});

test("a model that is listed as free is bounded once its provider bills for it", async () => {
  const host = await startJsonServer({
    "/v1/models": { data: ["0", "1", "2"].map((id) => ({ id, pricing: { prompt: id, completion: "0" } })) },
    "/v1/chat/completions": { ...ANSWER, usage: { ...ANSWER.usage, cost: 1 } },
  });
  const env = homeWith(
    `models_dev_url = ""\nlimits.per_day = 1\n[providers.g]\nbase_url = "${host.url}/v1"\ncost_in_dollars = true`,
  );
  const registry = await refreshRegistry(await loadRegistry({ env, presets: {} }));
  expect(registry.resolve("g/0")[0].price).toMatchObject({ input: 0, output: 0 });
  const proxy = await startProxy({ registry, token: TOKEN, port: 0 });
  onTestFinished(() => proxy.close());
  const send = () => post(proxy.url, { model: "g/0" });
  expect(await outcomes(send, send)).toEqual(["ok", "limit_reached"]);
});

test("a route moves on from a provider whose day is spent, and says so", async () => {
  const { send } = await start({ paid: "per_day = 1" });
  expect(await outcomes(send, send)).toEqual(["ok", "provider_limit_reached"]);
  expect((await send({ model: "either" })).text).toMatch(
    /^Dragoman › spare\/m has taken over.*daily limit.*\$10\/\$0 per M.*Done/,
  );
});

test("a launch has its own limit, which must be a number", async () => {
  const { send, launch } = await start({ variables: { DRAGOMAN_MAX_COST: " $1.50" } });
  expect(await outcomes(send, send, send, await launch())).toEqual(["ok", "ok", "limit_reached", "ok"]);
  await expect(start({ variables: { DRAGOMAN_MAX_COST: "1,50" } })).rejects.toThrow(
    /DRAGOMAN_MAX_COST must be a number/,
  );
});

test("a day's limit holds though the usage log cannot be written", async () => {
  const { send, env } = await start({ top: "limits = { per_day = 1 }" });
  writeFileSync(join(env.DRAGOMAN_HOME, "usage"), "");
  expect(await outcomes(send, send)).toEqual(["ok", "limit_reached"]);
});

test("requests past max_requests wait, and are held to the limits when their turn comes", async () => {
  let [open, most] = [0, 0];
  const answer = async () => {
    most = Math.max(most, ++open);
    await sleep(30);
    open--;
    return ANSWER;
  };
  const { send, host } = await start({ top: "limits = { per_day = 4 }", paid: "max_requests = 2", answer });
  await Promise.all(Array.from({ length: 12 }, () => send({})));
  expect(most).toBe(2);
  expect(host.requests.length).toBeOneOf([4, 5]);
});

test("a day's limit holds after the usage log is deleted", async () => {
  const { send, env } = await start({ top: "limits = { per_day = 5 }" });
  await outcomes(send, send, send);
  await send({ model: "free/m" });
  rmSync(join(env.DRAGOMAN_HOME, "usage"), { recursive: true });
  expect(await outcomes(send, send, send)).toEqual(["ok", "ok", "limit_reached"]);
});

test("a price tier and an agent's lost model are each told once, in the user's thread", async () => {
  const { send } = await start({ answer: { ...ANSWER, usage: { prompt_tokens: 160_000, completion_tokens: 1 } } });
  const agent = { "thread-id": "child", "session-id": "root", "x-openai-subagent": "collab_spawn" };
  const texts = [(await send({}, inTurn("one"))).text, (await send({ model: "gpt-5.4-mini" }, agent)).text];
  for (const turn of ["two", "three"]) texts.push((await send({}, inTurn(turn))).text);
  expect(texts.map((text) => text.match(/Dragoman/g)?.length ?? 0)).toEqual([0, 0, 2, 0]);
  expect(texts[2]).toMatch(
    /passed 150,000 tokens on paid\/m.*\$20\/\$0 per M.*own model, gpt-5.4-mini. It runs on paid\/m/,
  );
});

test.each([
  ["limits = { per_day = 5 }", [0, 1, 0]],
  ["", [0, 0, 0]],
])("with %j, a switch to a model with no price is told so often: %j", async (limits, expected) => {
  const { host, env, launch } = await start({ top: limits });
  appendFileSync(join(env.DRAGOMAN_HOME, "config.toml"), `\n[providers.new]\nbase_url = "${host.url}/v1"`);
  const send = await launch();
  const texts = [];
  for (const model of ["paid/m", "new/m", "new/m"]) texts.push((await send({ model }, inTurn("one"))).text);
  expect(texts.map((text) => text.match(/new\/m has no known price, so limits.per_day/g)?.length ?? 0)).toEqual(
    expected,
  );
});

test("today's usage is counted by whole lines, across files, and only until midnight", () => {
  const folder = join(homeWith("").DRAGOMAN_HOME, "usage");
  mkdirSync(folder);
  vi.useFakeTimers({ toFake: ["Date"], now: new Date().setHours(12) });
  onTestFinished(() => vi.useRealTimers());
  const line = (cost, hoursAgo = 0) =>
    `\n${JSON.stringify({ v: 1, at: Date.now() - hoursAgo * 3_600_000, model: "a/é", cost })}`;
  const append = (file, text) => appendFileSync(join(folder, `usage-${file}.jsonl`), text);
  const today = new TodaysUsage(folder);
  const total = () => today.read().byProvider.get("a");
  append(1, line(100, 30));
  utimesSync(join(folder, "usage-1.jsonl"), 0, 0);
  append(2, `${line(100, 20)}${line(1)}${line(100, 13)}\n{"torn${line(2).slice(0, 20)}`);
  expect(total()).toBe(1);
  append(2, line(2).slice(20));
  append(3, line(4));
  expect([total(), total()]).toEqual([7, 7]);
  vi.setSystemTime(Date.now() + 24 * 3_600_000);
  expect(total()).toBeUndefined();
});

test("the first look at a long log lets other work run, and a check waits for all of it", async () => {
  const folder = homeWith("").DRAGOMAN_HOME;
  const record = JSON.stringify({ v: 1, at: Date.now(), model: "a/m", cost: 1 });
  for (const file of [1, 2, 3, 4]) writeFileSync(join(folder, `usage-${file}.jsonl`), record);
  const ledger = new LocalLedger(folder);
  const otherWork = vi.fn();
  setImmediate(otherWork);
  expect(await ledger.read({ user: undefined, thread: "" }, "a")).toMatchObject({ day: 4, provider: 4 });
  expect(otherWork).toHaveBeenCalled();
});
