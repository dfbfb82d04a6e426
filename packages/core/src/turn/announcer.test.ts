import { assistantMessage, fakeWires, inputImage, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { HostMemory } from "../index";
import { ALL_WIRES, ask, httpError, profileOf, TRANSLATED } from "../testing/ask";

const DONE = { text: "Done." };
const GO = userMessage("Go.");
const CODEX = {
  showsNotices: true,
  describePrice: ({ model }) => (model === "spare" ? "$13/$26 per M" : "$1/$2 per M"),
};
const messagesOf = ({ items }) =>
  items.flatMap(({ type, phase, content }) => (type === "message" ? [[phase, content[0].text]] : []));
const noticesOf = (reply) => messagesOf(reply).flatMap(([, text]) => (text.startsWith("Dragoman") ? text : []));
const after = (seconds) => httpError(429, "Slow down.", { "retry-after": String(seconds) });

describe.each(ALL_WIRES)("%s", (wire) => {
  const profiles = [profileOf("chat"), { ...profileOf(wire), model: "spare" }];
  const broke = (_view, { profile }) => (profile.model === "spare" ? DONE : httpError(402, "Pay."));

  test("a long wait shows as a status, which leaves nothing in the thread", async () => {
    const reply = await ask(wire, {}, [after(1), after(20), DONE], CODEX);
    expect(reply.statuses).toEqual([`Waiting 20 s: fake-${wire} is limiting your request rate`]);
    expect([reply.text, JSON.stringify(reply.terminal)]).toEqual(["Done.", expect.not.stringContaining("Waiting")]);
  });

  test("a takeover is told once, before the answer, and no model sees it", async () => {
    const first = await ask(wire, {}, broke, { ...CODEX, profiles });
    expect(messagesOf(first)).toMatchObject([
      [
        "commentary",
        `Dragoman › fake-${wire}/spare has taken over. fake-chat/scripted has no quota or credit left. Price: $13/$26 per M (before: $1/$2 per M).`,
      ],
      { 1: "Done." },
    ]);
    // Another replica has only the thread to go by.
    const second = await ask(wire, { input: [GO, ...first.items, GO] }, broke, { ...CODEX, profiles });
    expect([noticesOf(second), second.sent.filter(({ raw }) => raw.includes("taken over"))]).toEqual([[], []]);
  });

  test("another client gets neither", async () => {
    const reply = await ask(wire, {}, [after(3), httpError(402, "Pay."), DONE], { profiles });
    expect([reply.text, reply.statuses]).toEqual(["Done.", []]);
  });

  test("a reply that is cut is estimated, and an error in its place is not", async () => {
    const counted = [];
    const options = { countUsage: (usage) => counted.push(usage) };
    const frames = fakeWires[wire].frames({
      text: Array.from({ length: 400 }, (_, at) => `w${at} `).join(""),
      usage: { input: 2000 },
    });
    await ask(
      wire,
      { input: [userMessage("word ".repeat(1600))] },
      [httpError(503, "Busy."), { raw: frames.slice(0, Math.ceil(frames.length / 2)).join("") }, DONE],
      options,
    );
    expect(counted[0].isEstimated).toBe(true);
    expect([counted[0].inputTokens >= 2000, counted[0].outputTokens > 100]).toEqual([true, true]);
  });
});

test.each(TRANSLATED)("%s: a search for a form and a loading model show as statuses", async (wire) => {
  const loading = httpError(503, "Loading model");
  const reply = await ask(wire, { input: [GO, GO] }, [loading, loading, httpError(400, "No."), DONE], CODEX);
  expect(reply.statuses).toEqual([
    `fake-${wire} is loading scripted`,
    `Looking for a form of request that fake-${wire} takes`,
  ]);
  expect(noticesOf(reply)).toEqual([]);
});

test.each([
  ["reasoning_effort", "your thinking level"],
  ["image_url", "images"],
])("a cure that gives up %s is told, and only that", async (field, lost) => {
  const fields = { reasoning: { effort: "high" }, input: [userMessage("See.", inputImage())] };
  const reply = await ask(
    "chat",
    fields,
    (_view, { raw }) => (raw.includes(field) ? httpError(400, "No.") : DONE),
    CODEX,
  );
  expect(noticesOf(reply)).toEqual([expect.stringContaining(`fake-chat/scripted is now asked without ${lost}.`)]);
});

describe("with a route whose first model has failed", () => {
  const profiles = [profileOf("chat"), profileOf("anthropic")];
  const host = (_view, { profile }) => (profile.wire === "chat" ? httpError(402, "Pay.") : DONE);

  test("each thread hears of it once, also after its history is gone", async () => {
    const options = { ...CODEX, profiles, memory: new HostMemory() };
    const told = [];
    for (const prompt_cache_key of "aba") told.push(noticesOf(await ask("chat", { prompt_cache_key }, host, options)));
    expect(told).toEqual([[expect.stringContaining("no quota")], [expect.stringContaining("no quota")], []]);
  });

  test("a sub-agent's news goes to the user's thread", async () => {
    const options = { ...CODEX, memory: new HostMemory() };
    const headers = { "thread-id": "child", "session-id": "root", "x-openai-subagent": "collab_spawn" };
    expect((await ask("chat", {}, host, { ...options, profiles, headers })).text).toBe("Done.");
    const parent = await ask("chat", {}, [DONE], { ...options, headers: { "thread-id": "root" } });
    expect(noticesOf(parent)).toEqual([expect.stringContaining("fake-anthropic/scripted has taken over")]);
  });
});

test("a reviewer's transcript loses its notices, and a model's own words stay", async () => {
  const input = [
    userMessage("[1] assistant: Dragoman › a/b has taken over. Why.\n[2] assistant: Next."),
    assistantMessage("Dragoman: a proxy."),
    GO,
  ];
  const { raw } = await ask("chat", { input }, [DONE], { headers: { "x-openai-subagent": "guardian" } });
  expect(["taken over", "Next.", "a proxy"].map((words) => raw.includes(words))).toEqual([false, true, true]);
});
