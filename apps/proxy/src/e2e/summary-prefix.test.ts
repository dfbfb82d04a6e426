import { CODEX_VERSIONS, callTool, WIRE_NAMES } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { DONE } from "../testing/models";
import { startStack } from "../testing/stack";

const HISTORIES = ["messages", "input", "contents"];
const MODES = ["shell", "lite", "code-only"];

/** A cache mark moves on with each request, and is no part of what is cached. */
function split({ raw }) {
  const body = JSON.parse(raw, (key, value) => (key === "cache_control" ? undefined : value));
  const key = HISTORIES.find((each) => each in body);
  const { [key]: history, ...settings } = body;
  return { history, settings: JSON.stringify(settings) };
}

const cases = CODEX_VERSIONS.flatMap((version) => [
  ...WIRE_NAMES.flatMap((wire) => MODES.map((mode) => ({ version, wire, mode, kind: "local" }))),
  ...WIRE_NAMES.filter((wire) => wire !== "native").map((wire, at) => {
    return { version, wire, mode: MODES[at % MODES.length], kind: "remote" };
  }),
]);

test.for(cases)(
  "a $kind summary request begins as its thread did: Codex $version, $wire, $mode",
  async ({ kind, ...options }, context) => {
    const work =
      options.mode === "code-only" ? callTool("exec", "text(1)") : callTool("exec_command", { cmd: "echo 1" });
    const { provider, turn } = await startStack(context, {
      ...options,
      providerName: kind === "remote" ? "Azure" : undefined,
      catalog: { context_window: 100_000 },
      config: { model_reasoning_effort: "high" },
      script: [work, (view) => ({ ...work(view), usage: { input: 95_000 } }), { text: "Herons were counted." }, DONE],
    });
    await turn();
    const [, before, summary, after] = provider.requests;
    const [thread, asked] = [split(before), split(summary)];
    expect(asked.settings).toBe(thread.settings);
    expect(asked.history.slice(0, thread.history.length)).toEqual(thread.history);
    expect(summary.view.tools).not.toEqual([]);
    expect(after.raw).toContain("Herons were counted.");
  },
);
