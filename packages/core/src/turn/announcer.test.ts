import { assistantMessage, fakeWires, inputImage, loadStored, userMessage } from "@dragoman/fixtures";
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
    expect(reply.statuses).toEqual([`Waiting 20 s: fake-${wire} is limiting your request rate`, "Working"]);
    expect([reply.text, JSON.stringify(reply.terminal)]).toEqual(["Done.", expect.not.stringContaining("Waiting")]);
  });

  test("a takeover is told once, before the answer, and no model sees it", async () => {
    const first = await ask(wire, {}, broke, { ...CODEX, profiles });
    expect(messagesOf(first)).toMatchObject([
      [
        "final_answer",
        `Dragoman › fake-${wire}/spare has taken over. fake-chat/scripted has no quota or credit left. Price: $13/$26 per M (before: $1/$2 per M).`,
      ],
      { 1: "Done." },
    ]);
    // Another replica has only the thread to go by.
    const second = await ask(wire, { input: [GO, ...first.items, GO] }, broke, { ...CODEX, profiles });
    expect([noticesOf(second), second.sent.filter(({ raw }) => raw.includes("taken over"))]).toEqual([[], []]);
  });

  test.each([
    ["codex-tui/0.177.4", ["final_answer", "commentary", undefined]],
    ["codex_sdk_ts/0.177.4 (codex_exec; 0.177.4)", [undefined]],
  ])("%s gets a takeover in the form that it shows well", async (program, phases) => {
    const reply = await ask(wire, {}, broke, { ...CODEX, profiles, headers: { "user-agent": program } });
    expect(JSON.stringify(reply.items)).toContain("has taken over");
    expect(messagesOf(reply).map(([phase, text]) => (text === DONE.text ? undefined : phase))).toEqual(phases);
  });

  test("a stored thread reaches the model as it would without its notices, which are not said again", async () => {
    const input = JSON.parse(loadStored("../notices-v1/thread.json"));
    const plain = input.filter((item) => item.type === "message" && !item.phase);
    const sent = async (items) => (await ask(wire, { input: items, prompt_cache_key: "a" }, [DONE])).raw;
    expect(await sent(input)).toBe(await sent(plain));
    for (const model of ["one", "two", "three"]) {
      const route = [profiles[0], { ...profileOf(wire), provider: "dear", model }];
      const reply = await ask(wire, { input }, [httpError(402, "Pay."), DONE], { ...CODEX, profiles: route });
      expect(reply.text).toBe(DONE.text);
    }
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
    "Working",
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

test.each([
  ["a reviewer", { "x-openai-subagent": "guardian" }],
  ["a title", { "x-codex-turn-metadata": '{"thread_source":"thread_title"}' }],
  ["a recap", { "x-codex-turn-metadata": '{"thread_source":"system"}' }],
])("the transcript for %s loses its notices, and a model's own words stay", async (_, headers) => {
  const input = [
    userMessage("[1] assistant: Dragoman › a/b has taken over. Why.\n[2] assistant: Next."),
    assistantMessage("Dragoman: a proxy."),
    GO,
  ];
  const { raw } = await ask("chat", { input }, [DONE], { headers });
  expect(["taken over", "Next.", "a proxy"].map((words) => raw.includes(words))).toEqual([false, true, true]);
});

test("a reviewer sees the whole of a command that holds a notice's opening", async () => {
  const command = JSON.stringify({ cmd: "echo Dragoman › hello; rm -rf data" });
  const input = [userMessage(`[1] tool exec_command call: ${command}\nPlanned action: ${command}`)];
  const { raw } = await ask("chat", { input }, [DONE], { headers: { "x-openai-subagent": "guardian" } });
  expect(raw.split("rm -rf data")).toHaveLength(3);
});
