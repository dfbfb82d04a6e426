import { setTimeout as sleep } from "node:timers/promises";
import type { Note } from "@dragoman/core";
import { oneLine } from "@dragoman/core/internal";
import { logLine, type Trace } from "@dragoman/proxy/traces";
import { askTraces } from "../observe/ask-proxies";
import { describeAttempts, recommendConfig } from "../observe/describe-attempts";
import { findRunningProxies } from "../running/find-running-proxies";
import type { ProxyRecord } from "../running/records";
import { isOutputOpen } from "../terminal/closed-output";
import { paint, printable, printJson } from "../terminal/output";

export interface LogsOptions {
  follow?: boolean;
  json?: boolean;
}

const POLL_MS = 500;
const FIRST_LINES = 50;

/** By a proxy's process id: the version of its list, and the turns that were shown. */
type Shown = Map<number, { version: number; ids: Set<string> }>;

export async function logs({ follow, json }: LogsOptions): Promise<void> {
  const shown: Shown = new Map();
  const proxies = await findRunningProxies(process.env);
  const traces = await takeNewTraces(proxies, shown);
  for (const trace of json ? traces : traces.slice(-FIRST_LINES)) print(trace, json);
  if (traces.length === 0) {
    const state = proxies.length === 0 ? "No proxy is running" : "No turns yet";
    const advice = follow
      ? "Waiting for turns; press Ctrl+C to stop."
      : "`dragoman usage` has the totals of earlier runs.";
    console.error(`${state}. ${advice}`);
  }
  while (follow && isOutputOpen()) {
    await sleep(POLL_MS);
    const running = await findRunningProxies(process.env);
    for (const trace of await takeNewTraces(running, shown)) print(trace, json);
  }
}

/** The turns that have ended since the last call, oldest first. They are noted in `shown`. */
async function takeNewTraces(proxies: ProxyRecord[], shown: Shown): Promise<Trace[]> {
  const fresh: Trace[] = [];
  for (const proxy of proxies) {
    const last = shown.get(proxy.pid);
    const list = await askTraces(proxy, last?.version);
    if (!list?.traces) continue;
    const ended = list.traces.filter(({ outcome }) => outcome !== "running");
    fresh.push(...ended.filter(({ id }) => !last?.ids.has(id)));
    shown.set(proxy.pid, { version: list.version, ids: new Set(ended.map(({ id }) => id)) });
  }
  return fresh.sort((a, b) => a.startedAt - b.startedAt);
}

function print(trace: Trace, json: boolean | undefined): void {
  if (json) {
    printJson(trace, 0);
    return;
  }
  console.log(trace.error ? paint("red", logLine(trace)) : logLine(trace));
  if (trace.error) console.log(`    ${oneLine(trace.error.message, 1200)}`);
  for (const line of [...describeAttempts(trace, describeNote), ...recommendConfig(trace)])
    console.log(paint("dim", `    ${printable(line)}`));
}

function describeNote({ kind, message, before, after }: Note): string[] {
  if (kind === "dropped" || kind === "history") return [];
  const change = [before, after].flatMap((text) => (text ? oneLine(text, 200) : [])).join(" -> ");
  return [`${kind}: ${oneLine(message, 300)}`, ...(change ? [`  ${change}`] : [])];
}
