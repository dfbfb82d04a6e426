import {
  assistantMessage,
  dragomanConfig,
  FAKE_KEY_ENV,
  fakeModel,
  startFakeProvider,
  userMessage,
} from "@dragoman/fixtures";
import { describe, expect, onTestFinished, test } from "vitest";
import { call, post } from "../../testing/post";
import { startWith } from "../../testing/start-with";

const PRICED = { model: { price: { input: 2, output: 8, cache_read: 0.5 } } };

const toolNamed = (name) => ({ type: "function", name, description: name, parameters: { type: "object" } });

async function start(options = PRICED, top = "") {
  const provider = await startFakeProvider();
  onTestFinished(provider.close);
  const { url } = await startWith(`${top}\n${dragomanConfig(provider, options)}`, FAKE_KEY_ENV);
  const get = async (path) => JSON.parse((await call(`${url}/api/${path}`)).raw);
  return async (texts, cached, { wire = "chat", headers = {}, before = [], tools } = {}) => {
    provider.play([...before, { text: "Done.", usage: { input: 10_000, cached } }]);
    const input = texts.map((text, at) => (at % 2 ? assistantMessage(text) : userMessage(text)));
    await post(
      url,
      { model: fakeModel(wire), input, ...(tools && { tools: tools.map(toolNamed) }) },
      { "thread-id": "thread-1", ...headers },
    );
    const { id, cacheMiss } = (await get("traces")).traces.at(-1);
    return { id, cacheMiss, difference: (await get(`traces/${id}`)).content?.promptDifference };
  };
}

test.each(["chat", "anthropic", "responses", "gemini"])(
  "a miss on %s has its cost and first difference",
  async (wire) => {
    const turn = await start();
    const first = await turn(["One"], 9000, { wire });
    expect(first.cacheMiss).toBeUndefined();
    expect(await turn(["One", "Two", "Three"], 2000, { wire })).toMatchObject({
      cacheMiss: { previousId: first.id, tokens: 8000, cost: expect.closeTo(0.012, 6) },
      difference: "none",
    });
    expect((await turn(["One", "Too", "Three"], 0, { wire })).difference).toEqual({
      path: expect.stringMatching(/\[1\]$/),
      before: expect.stringContaining("Two"),
      after: expect.stringContaining("Too"),
    });
    expect((await turn(["Other"], 9000, { wire })).cacheMiss).toBeUndefined();
  },
);

test("a model that never reports a cache has no misses", async () => {
  const turn = await start();
  await turn(["One"], 0);
  expect((await turn(["Other"], 0)).cacheMiss).toBeUndefined();
});

test("a request is compared with its own thread's last one to the same model", async () => {
  const turn = await start();
  const title = { "x-codex-turn-metadata": JSON.stringify({ thread_source: "thread_title" }) };
  const first = await turn(["One"], 9000);
  const between = [
    await turn(["One"], 0, { headers: { "thread-id": "thread-2" } }),
    await turn(["Name it"], 0, { headers: title }),
    await turn(["Recap it"], 0, { headers: { "x-codex-turn-metadata": JSON.stringify({ thread_source: "system" }) } }),
    await turn(["Name it again"], 0, { headers: title }),
    await turn(["One", "Two", "Three"], 1, { wire: "anthropic" }),
  ];
  expect(between.flatMap(({ cacheMiss }) => cacheMiss ?? [])).toEqual([]);
  expect((await turn(["One", "Two", "Three"], 0)).cacheMiss.previousId).toBe(first.id);
});

test("a summary request can miss, but the new history after it cannot", async () => {
  const turn = await start();
  await turn(["One"], 9000);
  const headers = { "x-codex-turn-metadata": JSON.stringify({ request_kind: "compaction" }) };
  expect((await turn(["One", "Two", "Sum up"], 0, { headers })).cacheMiss).toBeDefined();
  expect((await turn(["Summary"], 0)).cacheMiss).toBeUndefined();
});

describe.each(["chat", "anthropic", "responses", "gemini"])("on %s", (wire) => {
  test("what Dragoman said to ask again is in neither prompt", async () => {
    const turn = await start();
    const before = [{ usage: { input: 10_000, cached: 0 } }];
    await turn(["One"], 9000, { wire, before });
    const { cacheMiss, difference } = await turn(["One", "Two", "Three"], 9000, { wire, before });
    expect([cacheMiss.tokens, difference]).toEqual([10_000, "none"]);
  });

  test("tools are compared by name", async () => {
    const turn = await start();
    const withTools = async (...tools) => (await turn(["One"], 1, { wire, tools })).difference;
    await withTools("cut", "paste");
    expect(await withTools("copy", "cut", "paste")).toEqual({ added: ["copy"], removed: [] });
    expect(await withTools("copy", "paste", "undo")).toEqual({ added: ["undo"], removed: ["cut"] });
  });

  test("items that were put in or taken out are not compared with their neighbours", async () => {
    const turn = await start();
    const short = ["One", "Two", "Five"];
    await turn(short, 9000, { wire });
    const between = expect.stringMatching(/Three.*Four/s);
    expect((await turn(["One", "Two", "Three", "Four", "Five"], 0, { wire })).difference).toMatchObject({
      before: "",
      after: between,
    });
    expect((await turn(short, 0, { wire })).difference).toMatchObject({ before: between, after: "" });
  });
});

test("without a price or the requests, a miss claims no cost and no cause", async () => {
  const turn = await start({}, "trace_megabytes = 0");
  const { id } = await turn(["One"], 9000);
  const { cacheMiss, difference } = await turn(["Other"], 0);
  expect([cacheMiss, difference]).toEqual([{ previousId: id, model: fakeModel("chat"), tokens: 10_000 }, undefined]);
});
