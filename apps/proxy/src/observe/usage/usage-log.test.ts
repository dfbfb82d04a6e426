import { appendFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { homeWith } from "../../testing/home";
import { firstRows } from "./summarise-usage";
import { UsageLog } from "./usage-log";
import { UsageReader } from "./usage-reader";

const trace = (startedAt, more) => ({
  startedAt,
  attempts: [
    { provider: "p", model: "m", isSent: true, usage: { inputTokens: 100, cachedTokens: 40, outputTokens: 5 } },
  ],
  outcome: "completed",
  notes: [],
  ...more,
});
const allOf = (folder) => new UsageReader(folder).summarise(99_999);

test("a version 1 record opens, and one from a later version or a crash spoils no other", async () => {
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
  const { total, user } = await allOf(folder);
  expect([total.requests, user[1]]).toEqual([
    3,
    {
      name: "a",
      requests: 1,
      failures: 1,
      input: 9,
      cached: 3,
      output: 2,
      cost: 0.5,
      estimated: 0,
      repairs: 1,
      lastUsedAt: 1,
    },
  ]);
});

test("several writers share the files, and only the oldest records make room", async () => {
  const folder = homeWith().DRAGOMAN_HOME;
  const writers = [1, 2, 3].map(() => new UsageLog(folder, 1000, 4));
  for (let at = 1; at <= 200; at++) writers[at % 3].append(trace(at, { user: String(at) }));
  const kept = (await allOf(folder)).user.map(({ name }) => Number(name));
  expect([readdirSync(folder).length, kept.length > 20]).toEqual([4, true]);
  expect(kept).toEqual(kept.map((_, at) => 201 - kept.length + at));
});

test("totals go by day, model, agent and person, within the period", async () => {
  const folder = homeWith().DRAGOMAN_HOME;
  const log = new UsageLog(folder);
  const now = Date.now();
  for (const each of [
    trace(now - 40 * 86_400_000),
    trace(now, { attempts: [{ ...trace(now).attempts[0], cost: 0.25 }] }),
    trace(now, { role: "subagent", user: "a", outcome: "failed" }),
  ])
    log.append(each);
  const { total, day, agent, user } = await new UsageReader(folder).summarise(30);
  expect(total).toMatchObject({ requests: 2, failures: 1, input: 200, cached: 80, output: 10, cost: 0.25 });
  expect([day, agent, user].map((rows) => rows.map(({ name }) => name))).toEqual([
    [expect.stringMatching(/^\d{4}-/)],
    ["main", "subagent"],
    ["owner", "a"],
  ]);
});

test("other work runs while a long log is read, and later totals follow the files", async () => {
  const folder = homeWith().DRAGOMAN_HOME;
  writeFileSync(join(folder, "usage-1.jsonl"), `\n{"v":1,"at":${Date.now()},"model":"p/m"}`.repeat(20_000));
  const reader = new UsageReader(folder);
  const requests = async () => (await reader.summarise(2)).total.requests;
  let loopTurns = 0;
  let immediate = setImmediate(function count() {
    loopTurns++;
    immediate = setImmediate(count);
  });
  const first = await Promise.all([requests(), requests()]);
  clearImmediate(immediate);
  expect([first, loopTurns > 40]).toEqual([[20_000, 20_000], true]);

  new UsageLog(folder).append(trace(Date.now()));
  expect(await requests()).toBe(20_001);
  rmSync(join(folder, "usage-1.jsonl"));
  expect(await requests()).toBe(0);
});

test("a flood of failures under made-up names takes little room, and hides nothing that was billed", async () => {
  const folder = homeWith().DRAGOMAN_HOME;
  const log = new UsageLog(folder);
  const failure = (model, user) => trace(1, { user, outcome: "failed", attempts: [{ provider: "p", model }] });
  log.append(trace(1));
  for (let at = 0; at < 2500; at++) log.append(failure(at === 100 ? "m" : `made-up-${at}`));
  log.append(trace(1));
  log.append(failure("m", "another"));
  const { total, model } = await allOf(folder);
  expect([total.requests, model.length]).toEqual([2003, 22]);
  expect(model[0]).toMatchObject({ name: "p/m", requests: 4, failures: 2 });
});

test("the rows that are cut from a list are summed up in one", () => {
  const rows = [4, 3, 2, 1].map((cost) => ({ name: `$${cost}`, requests: 1, cost }));
  expect(firstRows(rows, 2)).toMatchObject([{ cost: 4 }, { cost: 3 }, { name: "(2 more)", requests: 2, cost: 3 }]);
  expect(firstRows(rows, 3)).toEqual(rows);
});
