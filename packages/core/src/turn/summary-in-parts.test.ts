import { functionCall, functionOutput, userMessage } from "@dragoman/fixtures";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sealSummary } from "../history/envelope";
import { sizeOfText } from "../model/estimate-tokens";
import { HostMemory } from "../recovery/host-memory";
import { nextPart, summarySoFar } from "../recovery/summary-parts";
import { ALL_WIRES, ask, httpError, profileOf } from "../testing/ask";

const FACTS = Array.from({ length: 12 }, (_, at) => `heron-${at + 10}`);
const steps = FACTS.flatMap((fact, at) => [
  functionCall(`c${at}`, "exec_command", { cmd: "cat log" }),
  functionOutput(`c${at}`, `${"reed\n".repeat(800)}${fact}\n${"reed\n".repeat(800)}`),
]);
const history = [userMessage("Count."), ...steps];
const local = [...history, userMessage("Summarise.")];
const headers = { "x-codex-turn-metadata": '{"request_kind":"compaction"}', "thread-id": "t1" };
const old = { ...profileOf("chat"), provider: "old" };
const NO_QUOTA = httpError(402, "Insufficient balance.");
const TOO_LONG = httpError(413, "Too large.");
const SEALED = { type: "compaction", encrypted_content: `gAAAA${"x".repeat(40)}` };

/** A model that repeats each fact that it is shown. */
const recount = (raw) => ({
  text: `${[...new Set(raw.match(/heron-\d+/g))].join(" ")}. ${"They were counted. ".repeat(30)}`,
});
const factsIn = (value) => [...new Set(JSON.stringify(value).match(/heron-\d+/g))];

function summarise(wire, input, answer, { window = 16_000, ...host } = {}) {
  const successor = profileOf(wire, { context_window: window });
  const respond = (_, { profile, raw }) => (profile.provider === "old" ? NO_QUOTA : answer(raw));
  const isSuccessor = ({ provider }) => provider === successor.provider;
  return ask(wire, { input }, respond, { headers, profiles: [old, successor], isSuccessor, ...host });
}

describe.each(ALL_WIRES)("%s takes over a summary", (wire) => {
  test.each([
    ["message", local],
    ["compaction", [...history, { type: "compaction_trigger" }]],
  ])("and reads all of a long thread in parts, for one %s", async (type, input) => {
    const { items, sent } = await summarise(wire, input, recount);
    expect(items.map((item) => item.type)).toEqual([type]);
    expect(factsIn(items)).toEqual(FACTS);
    expect(sent).toHaveLength(6);
    for (const { raw, view } of sent.slice(1)) expect([raw.length < 32_000, view.tools]).toEqual([true, []]);
  });

  test("and halves the parts if its window is less than is said", async () => {
    const answer = (raw) => (raw.length > 30_000 ? TOO_LONG : recount(raw));
    expect(factsIn((await summarise(wire, local, answer, { window: 200_000 })).items)).toEqual(FACTS);
  });
});

test("a thread that fits is sent as it is", async () => {
  const { sent, view } = await summarise("chat", local, recount, { window: 200_000 });
  expect([sent.length, view.results.length]).toEqual([2, FACTS.length]);
});

test("a rate limit before every part is waited out", async () => {
  let asked = 0;
  const answer = (raw) => (asked++ % 4 < 3 ? httpError(429, "Slow down.") : recount(raw));
  expect(factsIn((await summarise("chat", local, answer)).items)).toEqual(FACTS);
});

test("a host that takes no size at all ends the asking", async () => {
  const { code, sent } = await summarise("chat", local, () => TOO_LONG);
  expect([code, sent.length < 8]).toEqual(["context_overflow", true]);
});

test("after a failure Codex gets no half summary, and the parts that are done are not paid for again", async () => {
  const memory = new HostMemory();
  const answer = (raw) => (raw.includes("Part 4:") ? httpError(401, "Bad key.") : recount(raw));
  const failed = await summarise("chat", local, answer, { memory });
  expect([failed.code, failed.items]).toEqual(["bad_key", []]);
  expect(failed.result.failure.message).toContain("Also, old/scripted has no quota");
  const { items, sent } = await summarise("chat", local, recount, { memory });
  expect(factsIn(items)).toEqual(FACTS);
  expect(sent.flatMap(({ raw }) => raw.match(/Part \d+/) ?? [])).toEqual(["Part 4", "Part 5"]);
});

test("the user hears of it with the next reply", async () => {
  const host = { memory: new HostMemory(), showsNotices: true };
  expect((await summarise("chat", local, recount, host)).text).not.toContain("Dragoman");
  const { items } = await ask("chat", {}, undefined, { ...host, headers: { "thread-id": "t1" } });
  expect(items[0].content[0].text).toBe(
    "Dragoman › fake-chat/scripted wrote the thread's summary. old/scripted has no quota or credit left. It read the thread in 5 parts.",
  );
});

test("a summary that OpenAI encrypted is never left out unnoticed", async () => {
  expect((await summarise("chat", [SEALED, ...local], recount)).code).toBe("foreign_ciphertext");
  const retold = { ...SEALED, retold: sealSummary("heron-99") };
  expect(factsIn((await summarise("chat", [retold, ...local], recount)).items)).toContain("heron-99");
});

test("OpenAI gets its own summary, and the model that takes over gets it retold", async () => {
  const input = [{ ...SEALED, retold: sealSummary("heron-99") }, userMessage("Go on.")];
  const profiles = [profileOf("native"), profileOf("chat")];
  const { sent } = await ask("native", { input }, [NO_QUOTA, { text: "Done." }], { profiles, isLenient: true });
  expect(sent.map(({ raw }) => [raw.includes("gAAAA"), raw.includes("heron-99")])).toEqual([
    [true, false],
    [false, true],
  ]);
});

test("the parts of any transcript fit, split no character, and add up to it", () => {
  const piece = fc.constantFrom("a", "line\n", "鹭", "🪶").chain((text) => fc.nat(1500).map((n) => text.repeat(n + 1)));
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1 }), fc.integer({ min: 2000, max: 5000 }), (pieces, size) => {
      const transcript = pieces.join("");
      let [read, soFar, part] = ["", undefined, undefined];
      while (!part?.isLast) {
        part = nextPart(transcript, soFar, size);
        const [, stretch] = /<transcript>\n(.*)\n<\/transcript>/s.exec(part.text);
        expect([stretch.isWellFormed(), sizeOfText(stretch) <= size]).toEqual([true, true]);
        read += stretch;
        soFar = summarySoFar(transcript, part, "So far.");
      }
      expect(read).toBe(transcript);
    }),
  );
});
