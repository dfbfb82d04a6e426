import { createRedis, functionCall, functionOutput, hasRedis, userMessage } from "@dragoman/fixtures";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { heldKeys, loadRegistry, parseConfig, readStoreUrl, startProxy } from "../index";
import { homeWith } from "../testing/home";
import { startJsonServer } from "../testing/json-server";
import { call, post } from "../testing/post";
import { TOKEN } from "../testing/stack";
import { tokenDigest } from "./access";

const PASSWORD = "open/sesame#4711-and-more";
const ANSWER = {
  choices: [{ message: { role: "assistant", content: "Done." }, finish_reason: "stop" }],
  usage: { prompt_tokens: 100_000, completion_tokens: 1 },
};
const WORKING = { input: [userMessage("Go."), functionCall("c", "exec_command"), functionOutput("c", "ok")] };
const PATIENT = { timeout: 20_000 };
const inTurn = (turn_id) => ({ "thread-id": "root", "x-codex-turn-metadata": JSON.stringify({ turn_id }) });
const AGENT = { "thread-id": "child", "session-id": "root", "x-openai-subagent": "collab_spawn" };
const REVIEW = { "thread-id": "review", "session-id": "root", "x-openai-subagent": "guardian" };
const OTHER_PERSON = { authorization: "Bearer other-token" };

/** Two replicas with a home each. Each request to `one/m` or `two/m` costs a dollar. */
async function deploy({ top = "", one = "", isUp = true, password = PASSWORD, path = "", flags = [] } = {}) {
  const redis = await createRedis("--requirepass", PASSWORD, ...flags);
  onTestFinished(redis.stop);
  if (isUp) await redis.start();
  const host = await startJsonServer({ "/v1/chat/completions": ANSWER, "/v1/images/generations": {} });
  const table = (id) => `[providers.${id}]\nbase_url = "${host.url}/v1"\nprice = { input = 10, output = 0 }`;
  const config = [
    `discover = false\nstore_url = "redis://:${encodeURIComponent(password)}@127.0.0.1:${redis.port}${path}"`,
    `tokens = { other = "${tokenDigest("other-token")}" }`,
    ...[top, table("one"), one, table("two")],
  ].join("\n");
  async function startReplica(options = {}) {
    const lines = [];
    const registry = await loadRegistry({ env: homeWith(config) });
    const log = (line) => line.includes("store") && lines.push(line);
    const { url, close } = await startProxy({ registry, token: TOKEN, port: 0, log, ...options });
    onTestFinished(close);
    return {
      url,
      lines,
      registry,
      gauge: async () => /^dragoman_store_up (\d)/m.exec((await call(`${url}/metrics`)).raw)?.[1],
      async send(fields, headers) {
        const { raw, text, error } = await post(url, { model: "one/m", ...fields }, headers);
        return text?.endsWith("Done.") ? "ok" : /\[(\w+_\w+)\]/.exec(error?.message ?? raw)[1];
      },
    };
  }
  return { redis, host, startReplica, first: await startReplica(), second: await startReplica() };
}

describe.skipIf(!hasRedis() && !process.env.CI)("replicas with a store", () => {
  test("share each person's day and each provider's day, also with one that starts later", async () => {
    const { first, second, startReplica } = await deploy({ top: "limits = { per_day = 2 }", one: "per_day = 3" });
    expect([await first.send(), await second.send(), await first.send()]).toEqual(["ok", "ok", "limit_reached"]);
    expect(await second.send({}, OTHER_PERSON)).toBe("ok");
    const third = await startReplica();
    expect(await third.send({}, OTHER_PERSON)).toBe("provider_limit_reached");
    expect(await third.send({ model: "two/m" }, OTHER_PERSON)).toBe("ok");
  });

  test("share a message's count, with its sub-agents' jobs, and the next message starts afresh on both", async () => {
    const { first, second } = await deploy({ top: 'limits = { per_message = 3 }\nroles.image = "one/m"' });
    expect([await first.send({}, inTurn("a")), await second.send(WORKING, inTurn("a"))]).toEqual(["ok", "ok"]);
    expect([await first.send({}, AGENT), await second.send(WORKING, inTurn("a"))]).toEqual(["ok", "limit_reached"]);
    const picture = { body: '{"prompt":"A heron."}', headers: { "thread-id": "child" } };
    expect((await call(`${second.url}/v1/images/generations`, picture)).raw).toContain("limits.per_message");
    expect([await second.send({}, inTurn("b")), await first.send(WORKING, inTurn("b"))]).toEqual(["ok", "ok"]);
  });

  test("send a side request to the model that its thread is on now, and only for its own person", async () => {
    const { first, second, host } = await deploy();
    const review = (headers) => second.send({ model: "codex-auto-review" }, { ...REVIEW, ...headers });
    expect(await review()).toBe("unknown_thread");
    for (const model of ["two/x", "one/y"]) {
      await first.send({ model }, inTurn(model));
      await review();
    }
    expect(host.requests.map(({ body }) => JSON.parse(body).model)).toEqual(["x", "x", "y", "y"]);
    expect(await review(OTHER_PERSON)).toBe("unknown_thread");
    expect([await second.send({}, AGENT), await second.send({ model: "two/m" }, AGENT)]).toEqual([
      "ok",
      "subagent_not_allowed",
    ]);
  });

  test("find the model for a title or a memory, whose headers name no thread", async () => {
    const { first, startReplica, host } = await deploy();
    const id = "01999999-0000-7000-8000-000000000001";
    await first.send({ model: "two/x" }, { "thread-id": id });
    const input = [userMessage(`- rollout_path: /sessions/rollout-2026-01-01T00-00-00-${id}.jsonl`)];
    for (const job of [{ thread_source: "thread_title" }, { request_kind: "memory" }]) {
      const headers = { "thread-id": "job", "x-codex-turn-metadata": JSON.stringify(job) };
      expect(await (await startReplica()).send({ model: "gpt-5.4-mini", input }, headers)).toBe("ok");
    }
    expect(host.requests.map(({ body }) => JSON.parse(body).model)).toEqual(["x", "x", "x"]);
  });

  test("write only keys that expire, in the database that was named", async () => {
    const { first, redis } = await deploy({ path: "/3" });
    await first.send({}, inTurn("a"));
    await first.send({}, AGENT);
    const client = new Redis({ host: "127.0.0.1", port: redis.port, password: PASSWORD, db: 3 });
    onTestFinished(() => client.disconnect());
    const keys = await client.keys("*");
    expect(new Set(keys.map((key) => key.split(":")[1])).size).toBe(7);
    for (const key of keys) expect(await client.ttl(key), key).toBeGreaterThan(0);
  });

  test.each([
    ["is down at the start", false, async () => {}, (redis) => redis.start()],
    ["dies, and comes back empty", true, (redis) => redis.stop(), (redis) => redis.start()],
    ["hangs", true, (redis) => redis.signal("SIGSTOP"), (redis) => redis.signal("SIGCONT")],
  ])("count alone while it %s, say so once, and then catch up", async (_, isUp, fail, recover) => {
    const { first, second, redis } = await deploy({ top: "limits = { per_day = 3 }", one: "per_day = 5", isUp });
    await first.send({}, OTHER_PERSON);
    await fail(redis);
    for (const expected of ["ok", "ok", "ok", "limit_reached"])
      expect(await first.send({}, inTurn("a"))).toBe(expected);
    expect([await second.send(), await first.gauge(), await second.gauge()]).toEqual(["ok", "0", "0"]);

    await recover(redis);
    for (const { gauge } of [first, second]) await expect.poll(gauge, PATIENT).toBe("1");
    expect([await second.send(), await second.send({}, OTHER_PERSON)]).toEqual([
      "limit_reached",
      "provider_limit_reached",
    ]);
    // It was refused for its cost, so its thread was known.
    expect(await second.send({ model: "codex-auto-review" }, REVIEW)).toBe("limit_reached");
    expect(first.lines).toEqual([expect.stringContaining("is down"), expect.stringContaining("is back")]);
  });

  test.each([
    [{ password: "not-the-password" }, "WRONGPASS"],
    [{ password: "" }, "NOAUTH"],
    [{ path: "/99" }, "out of range"],
    [{ flags: ["--maxmemory", "1"] }, "OOM"],
    [{ flags: ["--rename-command", "AUTH", ""] }, "is down"],
  ])("go on, and name the cause but no password, with %j", async (options, cause) => {
    const { first } = await deploy(options);
    expect([await first.send(), await first.gauge()]).toEqual(["ok", "0"]);
    expect(first.lines).toEqual([expect.stringContaining(cause)]);
    expect(first.lines[0]).not.toMatch(/sesame|not-the/);
  });

  test("keep the password from models, and a launch stays out of the store", async () => {
    const launch = await (await deploy()).startReplica({ isPrivate: true });
    expect(heldKeys(launch.registry)).toEqual([encodeURIComponent(PASSWORD), PASSWORD]);
    expect(await launch.gauge()).toBeUndefined();
  });
});

test.each([
  [" redis://localhost/ ", { host: "localhost", port: 6379, database: 0, usesTls: false }],
  ["REDISS://me:p@ss@[::1]:7000/2/", { host: "::1", port: 7000, database: 2, usesTls: true, password: "p@ss" }],
  ["valkey://localhost:1", { label: "localhost:1", usesTls: false }],
])("store_url may be %j", (url, address) => {
  expect(readStoreUrl(parseConfig(`store_url = "${url}"`, "config.toml").store_url)).toMatchObject(address);
});

test.each([
  "",
  "localhost:6379",
  "http://localhost",
  "redis://",
  "redis://:secret/1@localhost",
  "redis://me:12#secret@localhost",
  "redis://:secret%@localhost",
  "redis://localhost/?password=secret",
])("store_url cannot be %j, and the error does not quote it", (url) => {
  expect(() => parseConfig(`store_url = "${url}"`, "config.toml")).toThrow(/^(?!.*secret).*store_url must look like/);
});
