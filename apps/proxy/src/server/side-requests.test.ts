import {
  dragomanConfig,
  FAKE_KEY,
  FAKE_KEY_ENV,
  fakeModel,
  loadCapture,
  startFakeProvider,
  userMessage,
} from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { startJsonServer } from "../testing/json-server";
import { call, post, turnBody } from "../testing/post";
import { startProxied } from "../testing/stack";
import { startWith } from "../testing/start-with";

const subagent = (name) => ({ "x-openai-subagent": name });
const SIDE_JOBS = [
  ["review", { model: "codex-auto-review" }, subagent("guardian")],
  ["memory", { model: "gpt-6.1-terra" }, subagent("memory_consolidation")],
  ["subagent", {}, subagent("collab_spawn")],
  ["title", {}, { "x-codex-turn-metadata": '{"thread_source":"thread_title"}' }],
];

test.for(SIDE_JOBS)(
  "the %s job reaches the default model, or the one chosen for it",
  async ([role, fields, headers], context) => {
    const plain = await startProxied(context, { wire: "chat" });
    await post(plain.url, fields, headers);
    expect(plain.provider.requests.map(({ body }) => body.model)).toEqual(["scripted"]);

    const chosen = await startProxied(context, { wire: "chat", more: `[roles]\n${role} = "fake-chat/cheap"` });
    await post(chosen.url, fields, headers);
    await post(chosen.url);
    expect(chosen.provider.requests.map(({ body }) => body.model)).toEqual(["cheap", "scripted"]);
  },
);

test("an OpenAI parent writes plain tasks when sub-agents go to another provider", async (context) => {
  const { tools } = loadCapture("08-0.177.4-agents-v2-parent-marked").body;
  for (const [subagent, isEncrypted] of [
    ["fake-native/mini", true],
    ["fake-chat/x", false],
  ]) {
    const { url, provider } = await startProxied(context, {
      wire: "native",
      more: `[roles]\nsubagent = "${subagent}"`,
    });
    await post(url, { model: fakeModel("native"), tools });
    expect(provider.requests[0].raw.includes('"encrypted":true')).toBe(isEncrypted);
  }
});

test("so it does when subagents_may_use names another provider", async (context) => {
  const { tools } = loadCapture("08-0.177.4-agents-v2-parent-marked").body;
  const provider = await startFakeProvider();
  context.onTestFinished(() => provider.close());
  const config = dragomanConfig(provider, { wires: ["native", "chat"] });
  const { url } = await startWith(`subagents_may_use = ["fake-chat"]\n${config}`, FAKE_KEY_ENV);
  await post(url, { model: fakeModel("native"), tools });
  expect(provider.requests[0].raw).not.toContain('"encrypted":true');
});

test("a bare name in the user's own turn never falls to a default", async (context) => {
  const { url, provider } = await startProxied(context, { wire: "chat" });
  expect([(await post(url, { model: "gpt-5.5" })).status, provider.requests]).toEqual([400, []]);
});

test("/responses/compact gives the user's messages and one summary, which the next turn can read", async (context) => {
  const { url, provider } = await startProxied(context, {
    wire: "chat",
    script: [{ text: "Summary." }, { text: "Done." }],
  });
  const { output } = JSON.parse(
    (await call(`${url}/v1/responses/compact`, { body: turnBody({ input: [userMessage("Go.")] }) })).raw,
  );
  expect(output.map(({ type }) => type)).toEqual(["message", "compaction"]);
  await post(url, { input: output });
  expect(provider.requests[1].view.steps.at(-1).text).toContain("Summary.");
});

test("standalone search is passed on to OpenAI, and other models are told that they have none", async (context) => {
  const openai = await startJsonServer({ "/v1/alpha/search": ({ body }) => ({ output: JSON.parse(body).model }) });
  const config = `discover = false\n[providers.openai]\nbase_url = "${openai.url}/v1"\nenv_key = "FAKE_PROVIDER_KEY"`;
  const { url } = await startWith(config, FAKE_KEY_ENV);
  const search = (base, model) => call(`${base}/v1/alpha/search`, { body: JSON.stringify({ model }) });
  expect((await search(url, "openai/gpt-6")).raw).toBe('{"output":"gpt-6"}');
  expect(openai.requests[0].headers.authorization).toBe(`Bearer ${FAKE_KEY}`);
  const other = await startProxied(context, { wire: "chat" });
  expect(await search(other.url, fakeModel("chat"))).toMatchObject({
    status: 200,
    raw: expect.stringContaining("no web search"),
  });
});

test.each([
  ["names the sub-agent", "asked/x", { thread_id: "child", parent_thread_id: "root" }, "served"],
  ["names a sub-agent with its parent's model", "own/x", { thread_id: "child" }, "served"],
  ["names a sub-agent of another replica", "asked/x", { thread_id: "other", parent_thread_id: "far" }, "served"],
  ["names only the user's thread", "asked/x", {}, "served"],
  ["is the user's thread's own", "own/x", {}, "own"],
])("under roles.subagent, a search that %s goes to the model that made it", async (_, model, metadata, expected) => {
  const ids = ["own", "asked", "served"];
  const host = await startJsonServer(
    Object.fromEntries(ids.map((id) => [`/${id}/alpha/search`, () => ({ output: id })])),
  );
  const tables = ids.map(
    (id) => `[providers.${id}]\npreset = "openai"\nbase_url = "${host.url}/${id}"\nenv_key = "FAKE_PROVIDER_KEY"`,
  );
  const { url } = await startWith(`discover = false\nroles.subagent = "served/x"\n${tables.join("\n")}`, FAKE_KEY_ENV);
  await post(url, { model: "own/x" }, { "thread-id": "root" });
  await post(url, { model }, { "thread-id": "child", "session-id": "root", ...subagent("collab_spawn") });
  const headers = { "x-codex-turn-metadata": JSON.stringify(metadata) };
  const { raw } = await call(`${url}/v1/alpha/search`, { body: JSON.stringify({ id: "root", model }), headers });
  expect(JSON.parse(raw).output).toBe(expected);
});
