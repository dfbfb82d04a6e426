import { readFileSync } from "node:fs";
import { join } from "node:path";
import { userMessage } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { tokenDigest } from "../../server/access";
import { startJsonServer } from "../../testing/json-server";
import { call, post } from "../../testing/post";
import { startWith } from "../../testing/start-with";

const ANSWER = {
  choices: [{ message: { role: "assistant", content: "Done. ".repeat(3) }, finish_reason: "stop" }],
  usage: { prompt_tokens: 100_000, completion_tokens: 1 },
};
const inFolder = (folder) => userMessage(`<environment_context><cwd>${folder}</cwd></environment_context>`);

/** Each request to `paid` costs a dollar. */
async function start(top = "") {
  const host = await startJsonServer({ "/v1/chat/completions": ANSWER });
  const table = `[providers.paid]\nbase_url = "${host.url}/v1"\nprice = { input = 10, output = 0 }\nper_day = 40`;
  const { url, env } = await startWith(`discover = false\n${top}\n${table}`);
  return {
    url,
    send: (thread, folder, headers) =>
      post(
        url,
        { model: "paid/m", input: [inFolder(folder), userMessage("Marzipan.")] },
        { "thread-id": thread, ...headers },
      ),
    usage: async () => JSON.parse((await call(`${url}/api/usage`)).raw),
    log: () => readFileSync(join(env.DRAGOMAN_HOME, "usage", "usage-1.jsonl"), "utf8"),
  };
}

test("a thread pays for its sub-agents and their side jobs, and the dearest comes first", async () => {
  const { url, send, usage, log } = await start();
  await send("cheap", "/src/blog");
  await send("dear", "/src/old");
  await send("child", "/src/shop", { "session-id": "dear", "x-openai-subagent": "collab_spawn" });
  await call(`${url}/v1/images/generations`, { body: "{}", headers: { "thread-id": "child" } });
  await send("dear", "/src/shop");
  await send("errand", "/src/blog", { "x-codex-turn-metadata": '{"thread_source":"thread_title"}' });
  const { thread, project } = await usage();
  expect(thread).toMatchObject([
    { name: "dear", requests: 4, cost: 3, project: "/src/shop", lastUsedAt: expect.any(Number) },
    { name: "cheap", cost: 1, project: "/src/blog" },
    { name: "(none)", cost: 1 },
  ]);
  expect(project.map(({ name, requests }) => [name, requests])).toEqual([
    ["/src/blog", 2],
    ["/src/shop", 3],
    ["/src/old", 1],
  ]);
  expect(log()).not.toContain("Marzipan");
});

test("on a team's proxy no path is kept, people's threads stay apart, and each has a day's limit", async () => {
  const tokens = `tokens = { a = "${tokenDigest("of-a")}", b = "${tokenDigest("of-b")}" }`;
  const { send, usage, log } = await start(`${tokens}\nlimits = { per_day = 20, per_message = 0 }`);
  await send("same", "/home/a/shop", { authorization: "Bearer of-a" });
  for (const _turn of [1, 2]) await send("same", "C:\\Users\\b\\shop\\", { authorization: "Bearer of-b" });
  expect(await usage()).toMatchObject({
    project: [{ name: "shop", cost: 3 }],
    thread: [
      { name: "same", user: "b", cost: 2 },
      { name: "same", user: "a", cost: 1 },
    ],
    limits: [
      { setting: "limits.per_day", user: "b", limit: 20, spent: 2 },
      { setting: "limits.per_day", user: "a", limit: 20, spent: 1 },
      { setting: "providers.paid.per_day", limit: 40, spent: 3 },
    ],
  });
  expect(log()).not.toMatch(/home|Users/);
});

test("a turn that is never sent is a failure, and a request with no token is nothing", async () => {
  const { url, send, usage } = await start("limits = { per_day = 1 }");
  for (const _turn of [1, 2]) await send("one", "/src/shop");
  for (const model of ["made/up", "also/made-up"]) await post(url, { model });
  await send("one", "/src/shop", { authorization: "Bearer wrong" });
  expect((await usage()).model).toMatchObject([
    { name: "paid/m", requests: 2, failures: 1 },
    { name: "(no model)", requests: 2, failures: 2 },
  ]);
  const { raw } = await call(`${url}/metrics`);
  expect(raw).toContain('dragoman_errors_total{model="paid/m",code="limit_reached"} 1');
  expect(raw).toContain('dragoman_requests_total{model="unknown/other",outcome="failed"} 2');
});
