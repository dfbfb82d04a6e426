import { appendFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { homeWith } from "../testing/home";
import { summariseUsage } from "./summarise-usage";
import { UsageLog } from "./usage-log";

const trace = (startedAt, more) => ({
  startedAt,
  attempts: [{ provider: "p", model: "m" }],
  outcome: "completed",
  usage: { inputTokens: 100, cachedTokens: 40, outputTokens: 5 },
  notes: [],
  ...more,
});
const times = (log) => [...log.read()].map(({ at }) => at);

test("a version 1 record opens, and one from a later version or a crash spoils no other", () => {
  const folder = homeWith().DRAGOMAN_HOME;
  const stored = {
    v: 1,
    at: 1,
    model: "p/m",
    role: "subagent",
    user: "a",
    outcome: "failed",
    input: 9,
    cached: 3,
    output: 2,
    cost: 0.5,
    repairs: 1,
  };
  writeFileSync(join(folder, "usage-1.jsonl"), `\n${JSON.stringify(stored)}\r\n{"v":2,"at":2}\n{"v":1,"at":3,"mod`);
  const log = new UsageLog(folder);
  log.append(trace(4));
  appendFileSync(join(folder, "usage-1.jsonl"), "\n\0\0\0");
  log.append(trace(5));
  expect([[...log.read()][0], times(log)]).toEqual([stored, [1, 4, 5]]);
});

test("several writers share the files, and only the oldest records make room", () => {
  const folder = homeWith().DRAGOMAN_HOME;
  const writers = [1, 2, 3].map(() => new UsageLog(folder, 1000, 4));
  for (let at = 1; at <= 200; at++) writers[at % 3].append(trace(at));
  const kept = times(writers[0]);
  expect([readdirSync(folder).length, kept.length > 25]).toEqual([4, true]);
  expect(kept).toEqual(kept.map((_, at) => 201 - kept.length + at));
});

test("totals go by day, model, agent and person, within the period", () => {
  const log = new UsageLog(homeWith().DRAGOMAN_HOME);
  const now = Date.now();
  for (const each of [
    trace(now - 40 * 86_400_000),
    trace(now, { cost: 0.25 }),
    trace(now, { role: "subagent", user: "a", outcome: "failed" }),
  ])
    log.append(each);
  const { total, day, agent, user } = summariseUsage(log.read(), 30);
  expect(total).toMatchObject({ requests: 2, failures: 1, input: 200, cached: 80, output: 10, cost: 0.25 });
  expect([day, agent, user].map((rows) => rows.map(({ name }) => name))).toEqual([
    [expect.stringMatching(/^\d{4}-/)],
    ["main", "subagent"],
    ["owner", "a"],
  ]);
});
