import { assistantMessage, fakeWires, userMessage } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { HostMemory } from "../index";
import { ask, httpError, profileOf } from "../testing/ask";

const DONE = { text: "Done." };
const CUT = {
  raw: fakeWires.chat.frames({ text: "A long opening, long enough for many deltas." }).slice(0, 4).join(""),
};
const after = (seconds, status = 429) => httpError(status, "Later.", { "retry-after": String(seconds) });
const ROUTE = { profiles: ["chat", "anthropic"].map((wire) => profileOf(wire)) };

test.each([
  ["an outage", httpError(502, "Down."), {}, [400, 800, 1600]],
  ["a rate limit", httpError(429, "Slow."), {}, [400, 800, 1600, 3200, 6400, 8000, 8000]],
  ["a wait of a minute", after(60, 503), {}, [60_000, 60_000, 60_000]],
  [
    "a shared context that is full",
    httpError(500, "Context size has been exceeded."),
    {},
    [400, 800, 1600, 3200, 6400, 12_800, 25_600, 51_200, 60_000, 60_000, 60_000],
  ],
  ["a longer wait", after(61), {}, []],
  ["an outage before a fallback", httpError(503, "Down."), ROUTE, [400]],
  ["a long outage before a fallback", after(11, 503), ROUTE, []],
  ["a rate limit before a fallback", httpError(429, "Slow."), ROUTE, [400, 800, 1600, 3200]],
  ["a failure that is final", httpError(502, "Down.", { "x-should-retry": "false" }), {}, []],
  ["a failure after output", CUT, {}, []],
  ["a model's own mistake", {}, {}, []],
])("the waits after %s", async (_, failure, options, expected) => {
  const script = (_view, { profile }) => (profile.wire === "chat" ? failure : DONE);
  expect((await ask("chat", {}, script, options)).waits).toEqual(expected);
});

test("a model that is loading is waited for, and then has all its attempts", async () => {
  const script = [...Array(40).fill(httpError(503, "Loading model")), ...Array(3).fill(httpError(502, "Down.")), DONE];
  const { text, waits } = await ask("chat", {}, script);
  expect([text, waits.slice(-4)]).toEqual(["Done.", [2000, 400, 800, 1600]]);
});

test("a key that is always renewed in vain is bounded too", async () => {
  expect((await ask("chat", {}, () => httpError(401, "No."), { renewKey: async () => true })).sent).toHaveLength(16);
});

test("a turn that is cancelled during a wait sends nothing more", async () => {
  const signal = { aborted: false };
  let requests = 0;
  const sleep = async () => {
    signal.aborted = true;
  };
  const host = () => ++requests && httpError(502, "Down.");
  await expect(ask("chat", {}, host, { signal, sleep })).rejects.toThrow();
  expect(requests).toBe(1);
});

test("Codex's retries of a step go on with its budget, and the next step has a new one", async () => {
  const memory = new HostMemory();
  const input = [userMessage("Go.")];
  const send = async (items) => {
    const { sent, error } = await ask("chat", { input: items }, [...Array(5).fill(after(0)), CUT], { memory });
    return [sent.length, error.code];
  };
  expect(await send(input)).toEqual([6, "server_error"]);
  expect(await send([...input, assistantMessage("So far.")])).toEqual([6, "server_error"]);
  expect(await send([...input, userMessage("Else.")])).toEqual([6, "server_error"]);
  expect(await send(input)).toEqual([4, "invalid_prompt"]);
});

test("each attempt says what led to it and how its form differs, and has its own notes", async () => {
  const attempts = [];
  const startAttempt = ({ remedy, settings }) => attempts.push({ remedy, settings, notes: [] });
  const note = ({ topic }) => attempts.at(-1).notes.push(topic);
  const script = [
    httpError(400, "Unknown: stream_options"),
    httpError(400, "Unknown: prompt_cache_key"),
    after(1),
    DONE,
  ];
  await ask("chat", { prompt_cache_key: "a" }, script, { startAttempt, note });
  const both = { omit_fields: ["stream_options", "prompt_cache_key"] };
  expect(attempts).toEqual([
    { remedy: undefined, settings: {}, notes: [] },
    { remedy: "plainer form", settings: { omit_fields: ["stream_options"] }, notes: ["settings"] },
    { remedy: "plainer form", settings: both, notes: ["settings"] },
    { remedy: "wait", settings: both, notes: ["request"] },
  ]);
});

const WIRES = ["chat", "anthropic", "gemini", "responses"];
const until = (seconds, failure) => (now) => (now < seconds * 1000 ? failure : DONE);
const always = (reply) => () => reply;
const BAD_KEY = always(httpError(401, "No."));
const WRITTEN_CALL = {
  text: 'I will run it.\n<tool_call>{"name":"exec_command","arguments":{"cmd":"ls"}}</tool_call>\nThen on.',
};

/** Each model answers by the time and by how often it has been asked. */
async function askRoute(models) {
  let now = 0;
  const counts = models.map(() => 0);
  const script = (_view, { profile }) => {
    const at = WIRES.indexOf(profile.wire);
    return models[at](now, ++counts[at]);
  };
  const profiles = models.map((_, at) => profileOf(WIRES[at]));
  const sleep = async (milliseconds) => {
    now += milliseconds;
  };
  const { text } = await ask("chat", {}, script, { profiles, now: () => now, sleep });
  return { text, seconds: Math.round(now / 1000), counts };
}

test.each([
  ["the first model is due before the last", [until(12, after(12)), always(after(55))], 12],
  ["the second is due before the first", [always(after(50)), until(15, after(15)), BAD_KEY], 15],
  ["the first is still loading", [until(30, httpError(503, "Loading model")), BAD_KEY], 30],
  ["the first names no wait", [until(7, httpError(429, "Slow.")), BAD_KEY], 7],
  ["three models are limited", [...Array(3).fill(always(after(5))), always(DONE)], 10],
])("a route answers as soon as it can when %s", async (_, models, due) => {
  const { text, seconds } = await askRoute(models);
  expect(text).toBe("Done.");
  expect(seconds - due).toBeOneOf([0, 1, 2]);
});

test("a follow-up does not sit out long waits beside a healthy model", async () => {
  const { seconds } = await askRoute([(_, count) => (count === 1 ? WRITTEN_CALL : after(60)), always(DONE)]);
  expect(seconds).toBe(0);
});

test("a server that keeps starting to load has one allowance for it", async () => {
  const { counts } = await askRoute([(_, count) => httpError(503, count % 500 ? "Loading model" : "Down.")]);
  expect(counts).toEqual([901]);
});

test("a step that Codex sends again because it was incomplete goes on with its budget", async () => {
  const memory = new HostMemory();
  const script = () => [...Array(7).fill(after(0)), { text: "A start", stop: "length" }];
  const counts = [];
  for (let retry = 0; retry < 3; retry++) counts.push((await ask("chat", {}, script(), { memory })).sent.length);
  expect(counts).toEqual([8, 8, 2]);
});
