import { anthropicSignature, callTool, geminiSignature } from "@dragoman/fixtures";
import { expect } from "vitest";
import { DONE, textOf } from "../testing/models";
import { testWithCodex } from "../testing/pairings";

const PLAN = "Two probes will settle it.";
const SUMMARY = "So far: the marker was printed.";
const SMALL_WINDOW = { catalog: { context_window: 100_000 } };

/** What each wire needs back in order to go on reasoning. */
const REPLAYED = {
  anthropic: { reasoning: PLAN, signature: anthropicSignature(PLAN) },
  gemini: { signature: geminiSignature("call") },
};

const fillWindow = (view) => ({
  ...callTool("exec_command", { cmd: "echo marker-$((6*7))" })(view),
  usage: { input: 95_000, cached: 90_000 },
});

testWithCodex(
  "parallel calls come back as one step, with their reasoning",
  {},
  async ({ provider, turn, shown, results, wire }) => {
    const calls = ["echo first", "echo second"].map((cmd) => ({ name: "exec_command", arguments: { cmd } }));
    provider.play([
      { reasoning: PLAN, text: "Probing.", calls, usage: { input: 1000, cached: 900, output: 50 } },
      { ...DONE, usage: { input: 100, output: 5 } },
      DONE,
    ]);
    const run = await turn();

    expect(shown(1).steps.filter(({ role }) => role === "assistant")).toMatchObject([
      { text: "Probing.", calls, ...(REPLAYED[wire] ?? { reasoning: PLAN }) },
    ]);
    expect(results()).toEqual([expect.stringMatching(/^first$/m), expect.stringMatching(/^second$/m)]);
    expect(run.items).toContainEqual(expect.objectContaining({ type: "reasoning", text: PLAN }));
    expect(run.usage).toMatchObject({
      input_tokens: 1100,
      cached_input_tokens: provider.requests[0].wire === "ollama" ? 0 : 900,
      output_tokens: 55,
    });

    // A prompt cache stays warm only while each request starts with the one before.
    await turn("Go on.");
    expect(shown(2).steps.slice(0, shown(1).steps.length)).toEqual(shown(1).steps);
    expect(shown(2).tools).toEqual(shown(0).tools);
  },
);

testWithCodex(
  "a full window is compacted, and the turn goes on from the summary",
  SMALL_WINDOW,
  async ({ provider, turn, shown }) => {
    provider.play([fillWindow, { text: SUMMARY }, DONE]);
    await turn();

    expect(shown(1).tools).toEqual(shown(0).tools);
    expect(
      shown(1)
        .steps.map(({ text }) => text)
        .join(),
    ).toContain("marker-42");
    expect(textOf(shown(2), "user")).toContain(SUMMARY);
    expect(shown(2).results).toEqual([]);
    expect(shown(2).tools).toEqual(shown(0).tools);
  },
);

// Under Lite, Codex 0.177.4 leaves its tools declared in a compaction request.
testWithCodex(
  "a call in place of a summary is neither run nor taken for one",
  { ...SMALL_WINDOW, mode: "lite" },
  async ({ provider, codex, turn, shown }) => {
    provider.play([
      fillWindow,
      { calls: [{ name: "exec_command", arguments: { cmd: "touch a" } }] },
      { text: SUMMARY },
      DONE,
    ]);
    await turn();

    expect([shown(1).tools, shown(2).tools]).toEqual([shown(0).tools, []]);
    expect(codex.readFile("a")).toBeUndefined();
    expect(textOf(shown(3), "user")).toContain(SUMMARY);
  },
);
