import { appendFileSync, mkdtempSync, rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { segmentPath } from "../../apps/proxy/src/home/usage-files";
import { LocalLedger } from "../../apps/proxy/src/spending/local-ledger";
import { middleOf } from "./client";

export const LIMIT_MEASURES = ["First look, ms", "Longest pause in it, ms", "A check, ms", "Its CPU, ms"];

const FILES = 16;
const FILE_BYTES = 2 * 2 ** 20;
const CHECKS = 1001;
const PAYER = { user: "person-1", thread: "thread" };

function lineOf(at: number, number: number): string {
  const counts = { input: 52_000, cached: 48_000, output: 310, cost: 0.001234, repairs: 0 };
  const [model, user] = ["deepseek/deepseek-v4-pro", `person-${number % 20}`];
  return `\n${JSON.stringify({ v: 1, at, model, user, outcome: "completed", ...counts })}`;
}

/** What a limit's check takes on a full usage log. Another launch adds a record before each check. */
export async function measureLimits(daysOld: number): Promise<number[]> {
  const folder = mkdtempSync(join(tmpdir(), "dragoman-bench-"));
  const at = Date.now() - daysOld * 86_400_000;
  const lines = Array.from({ length: FILE_BYTES / lineOf(at, 10).length }, (_, number) => lineOf(at, number)).join("");
  for (let file = 1; file <= FILES; file++) {
    appendFileSync(segmentPath(folder, file), lines);
    utimesSync(segmentPath(folder, file), at / 1000, at / 1000);
  }
  const check = async (ledger: LocalLedger): Promise<number> => {
    appendFileSync(segmentPath(folder, FILES), lineOf(Date.now(), 1));
    const began = performance.now();
    await ledger.read(PAYER, "deepseek");
    return performance.now() - began;
  };
  try {
    const pauses = monitorEventLoopDelay({ resolution: 1 });
    pauses.enable();
    await sleep(20);
    pauses.reset();
    await sleep(5);
    const ledger = new LocalLedger(folder);
    const first = await check(ledger);
    await sleep(5);
    pauses.disable();
    const times: number[] = [];
    const cpuBefore = process.cpuUsage();
    while (times.length < CHECKS) times.push(await check(ledger));
    const { user, system } = process.cpuUsage(cpuBefore);
    return [first, pauses.max / 1e6, middleOf(times), (user + system) / 1000 / CHECKS];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
