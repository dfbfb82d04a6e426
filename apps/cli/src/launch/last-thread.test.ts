import { join } from "node:path";
import { expect, test } from "vitest";
import { readArguments } from "../codex/arguments";
import { scratchFolder, write } from "../testing/machine";
import { LastThread } from "./last-thread";

const idOf = (number) => `01a2ce8e-0000-7000-8000-00000000000${number}`;
const resolve = (name) => [{ provider: { id: name.split("/")[0] }, profile: { provider: name, model: name } }];
const registry = { config: {}, isOurName: () => true, resolve, tryResolve: resolve };

const ANSWER = { type: "response_item", payload: { role: "assistant" } };

/** A launch, in which the nth thing happens n seconds in. */
function startLaunch(...args) {
  const home = scratchFolder();
  const last = new LastThread(readArguments(args), { model: "a/b" }, { CODEX_HOME: home });
  const start = Date.now();
  return {
    thread(number, { meta, hasTurn = true, isHere = hasTurn, answeredOn } = {}) {
      const timestamp = new Date(start + number * 1000).toISOString();
      const records = [
        { type: "session_meta", payload: { timestamp, source: "cli", model_provider: "dragoman", ...meta } },
        ...(answeredOn ? [{ type: "turn_context", payload: { model: answeredOn } }, ANSWER] : []),
        hasTurn
          ? { type: "turn_context", payload: { model: "a/b" } }
          : { type: "event_msg", payload: { thread_settings: { model: "a/b" } } },
      ];
      const lines = records.map((record) => JSON.stringify({ timestamp, ...record }));
      write(join(home, "sessions", `rollout-2026-01-01T00-00-00-${idOf(number)}.jsonl`), lines.join("\n"));
      if (isHere) last.noteTurn(idOf(number), answeredOn ? undefined : "a/b");
    },
    lastLine: async (isAlone = false) => (await last.partingLines(registry, isAlone, true)).at(-1).trim(),
  };
}

test("the last line follows /new and /fork, and quotes the profile", async () => {
  const launch = startLaunch("-p", "my work");
  launch.thread(1);
  launch.thread(2);
  expect(await launch.lastLine()).toBe(`dragoman codex resume ${idOf(2)} -p 'my work'`);
  launch.thread(3, { hasTurn: false, meta: { forked_from_id: idOf(2) } });
  expect(await launch.lastLine()).toContain(idOf(3));
});

test("it passes over side chats, sub-agents and the threads of other launches", async () => {
  const launch = startLaunch();
  launch.thread(1);
  launch.thread(2, { meta: { forked_from_id: idOf(1), attached_thread: true } });
  launch.thread(3, { meta: { forked_from_id: idOf(1), source: { subagent: "review" } } });
  launch.thread(4, { isHere: false });
  launch.thread(5, { hasTurn: false });
  expect(await launch.lastLine()).toBe(`dragoman codex resume ${idOf(1)}`);
  // With no other launch, it was this one that opened the last.
  expect(await launch.lastLine(true)).toContain(idOf(5));
});

test("after a move was refused, it names the thread's own model", async () => {
  const launch = startLaunch();
  launch.thread(1, { answeredOn: "local/small" });
  expect(await launch.lastLine()).toBe(`dragoman codex resume ${idOf(1)} -m local/small`);
});
