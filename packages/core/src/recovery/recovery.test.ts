import {
  functionCall,
  functionOutput,
  inputImage,
  inputText,
  reasoningItem,
  seal,
  userMessage,
} from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ask, httpError, profileOf } from "../testing/ask";
import { HostMemory } from "./host-memory";

const DONE = { text: "Done." };
const MINUTE = 60_000;
const step = (id, output) => [functionCall(id, "exec_command", { cmd: "ls" }), functionOutput(id, output)];

test("a model that ran out of output is told so", async () => {
  const { sent } = await ask("chat", {}, [{ reasoning: "Hm.", stop: "length" }, DONE]);
  expect(sent.map(({ raw }) => raw.includes("output limit"))).toEqual([false, true]);
});

describe("a route", () => {
  const profiles = ["chat", "anthropic"].map((wire) => profileOf(wire));
  const wiresOf = ({ sent }) => sent.map(({ profile }) => profile.wire);

  test("tries each model once, and gives its last one every attempt", async () => {
    const options = { profiles, memory: new HostMemory() };
    await ask("chat", {}, [httpError(402, "Pay."), DONE], options);
    const reply = await ask("chat", {}, () => httpError(502, "Down."), options);
    expect(wiresOf(reply)).toEqual(["anthropic", "anthropic", "chat", "chat", "chat", "chat"]);
  });

  test("passes over a model that is out of quota for a quarter of an hour", async () => {
    const memory = new HostMemory();
    const at = async (time, answers) => wiresOf(await ask("chat", {}, answers, { profiles, memory, now: () => time }));
    await at(0, [httpError(402, "Pay."), DONE]);
    expect([await at(14 * MINUTE, [DONE]), await at(16 * MINUTE, [DONE])]).toEqual([["anthropic"], ["chat"]]);
  });
});

describe("a summary request that overflows", () => {
  const TOO_LONG = httpError(400, "prompt is too long");
  const headers = { "x-codex-turn-metadata": '{"request_kind":"compaction"}' };
  const long = "x".repeat(9000);
  const input = [
    userMessage(long),
    ...step("a", [inputText(`First${long}`), inputText("last")]),
    ...step("b", [inputImage()]),
    ...step("c", long),
  ];

  test("loses old output first, then the last step's, and never the user's words", async () => {
    const { sent, code, view } = await ask("chat", { input }, () => TOO_LONG, { headers });
    // The second attempt only leaves out the tools.
    const lengths = sent.slice(2).map((each) => [0, 2].map((at) => each.view.results[at].text.length));
    expect(lengths).toEqual([
      [2005, 9000],
      [205, 205],
    ]);
    expect(view.results[0].text).toMatch(/^First.*last$/s);
    expect([view.steps[0].text, view.results[1].text, code]).toEqual([long, "[An image.]", "context_overflow"]);
  });

  test("is the only request that is shortened", async () => {
    expect((await ask("chat", { input }, () => TOO_LONG)).sent).toHaveLength(1);
    expect((await ask("chat", { input }, () => httpError(401, "No."), { headers })).sent).toHaveLength(1);
  });
});

describe("a refusal", () => {
  const CAPPED = { max_tokens_field: "max_tokens", max_output_tokens: 64_000 };
  /** A host that refuses each request that matches a pattern, with that pattern's words. */
  const refusing =
    (...rules) =>
    (_view, { raw }) => {
      const rule = rules.find(([pattern]) => pattern.test(raw));
      return rule ? httpError(400, rule[1]) : DONE;
    };

  test.each([
    ["max_tokens must be between 1024 and 8192", 8192],
    ["max_tokens must be from 1 to 8193", 8192],
    ["max_tokens must be from 1 (inclusive) to 5000 (exclusive)", 4999],
  ])("%j lowers the cap to %d", async (said, cap) => {
    const { body } = await ask("chat", {}, [httpError(400, said), DONE], { settings: CAPPED });
    expect(body.max_tokens).toBe(cap);
  });

  test("never makes the cap a small number that it happens to name", async () => {
    const { sent } = await ask("chat", {}, () => httpError(400, "Error 7: bad max_tokens"), { settings: CAPPED });
    expect(sent.map(({ body }) => body.max_tokens)).not.toContain(7);
  });

  test("never removes a cap that the wire requires", async () => {
    const { sent } = await ask("anthropic", {}, () => httpError(400, "Invalid max_tokens"));
    expect(sent.filter(({ body }) => !body.max_tokens)).toEqual([]);
  });

  test("that lists the efforts on offer gets the nearest", async () => {
    const refusal = httpError(400, "reasoning_effort must be one of: low");
    const settings = { efforts: ["low", "medium", "high"] };
    const { body } = await ask("chat", { reasoning: { effort: "high" } }, [refusal, DONE], { settings });
    expect(body.reasoning_effort).toBe("low");
  });

  test("of every response format leaves the schema in the prompt", async () => {
    const text = { format: { type: "json_schema", name: "n", schema: { type: "object", title: "Verdict" } } };
    const host = (_view, { body }) => (body.response_format ? httpError(400, "No response_format.") : { text: "{}" });
    const reply = await ask("chat", { text }, host);
    expect([reply.text, reply.view.steps[0].text]).toEqual(["{}", expect.stringContaining("Verdict")]);
  });

  test("may name its field apart from its message", async () => {
    const refusal = httpError(400, { error: { message: "Unknown parameter.", param: "stream_options" } });
    const { sent } = await ask("chat", {}, [refusal, DONE]);
    expect(sent.map(({ body }) => "stream_options" in body)).toEqual([true, false]);
  });

  test("of one thing after another is cured of both, and both are remembered", async () => {
    const host = refusing([/stream_options/, "Unknown: stream_options"], [/"temperature"/, "Unknown: temperature"]);
    const memory = new HostMemory();
    const tries = async () => (await ask("chat", { temperature: 1 }, host, { memory })).sent.length;
    expect([await tries(), await tries()]).toEqual([3, 1]);
  });

  test("is the only failure that changes the request", async () => {
    const { sent } = await ask("chat", {}, () => httpError(401, "Invalid key for stream_options"));
    expect(sent).toHaveLength(1);
  });

  test("of signed reasoning costs one retry, and later reasoning is still sent", async () => {
    const [stale, fresh] = ["Old.", "New."].map((text) => seal("native", text));
    const earlier = [userMessage("Go."), reasoningItem("Old.", stale), ...step("a", "ok")];
    const later = [...earlier, reasoningItem("New.", fresh), ...step("b", "ok")];
    const options = { memory: new HostMemory() };
    const refusal = httpError(400, "The encrypted content could not be verified.");
    await ask("native", { input: earlier }, [refusal, DONE], options);
    const { raw } = await ask("native", { input: later }, [DONE], options);
    expect([raw.includes(stale), raw.includes(fresh)]).toEqual([false, true]);
  });
});

describe("a host's memory", () => {
  const profile = profileOf("chat");

  test("keeps a lesson once, and to one thread however often that thread needs it", () => {
    const memory = new HostMemory();
    const lesson = { settings: { schema_form: "basic" }, scope: "thread" };
    for (const now of [0, 1]) memory.learn(profile, "a", lesson, now);
    expect([memory.recall(profile, "a", 2), memory.recall(profile, "b", 2)]).toEqual([[lesson], []]);
  });

  test("forgets the oldest entries, so that it cannot grow without end", () => {
    const memory = new HostMemory();
    const states = Array.from({ length: 20_001 }, (_, at) => String(at));
    memory.learn(profile, "a", { staleStates: states }, 0);
    expect(memory.recallStale(profile, () => ["0", "1"])).toEqual(["1"]);
  });
});
