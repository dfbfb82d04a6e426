import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync } from "node:fs";
import { join } from "node:path";
import { codexHome, dragomanPaths, SetupError, withVariables } from "@dragoman/proxy/home";
import { tryPort } from "../system/free-port";
import { ownCommand } from "../system/own-command";
import { takeLock } from "../system/with-lock";
import { logPath, openLog } from "./log-file";
import { findToken, PortReserved, PortTaken } from "./shared-proxy";
import { clearPort } from "./take-over";

/** What the proxy tells the command that started it. No file carries this, because the home may be full. */
export type StartReport = { isListening: true } | { isListening: false; reason: string; isPortTaken: boolean };

const START_MS = 15_000;

/** Starts the shared proxy, on a free port or in place of an outdated one, unless another caller does so first, and returns its token. */
export async function startOnDemand(env: NodeJS.ProcessEnv, port: number): Promise<string> {
  const { home } = dragomanPaths(env);
  // The lock only spares needless starts, since one proxy alone can get the port. A read-only home does without.
  const release = await takeLock(join(home, "starting")).catch(() => undefined);
  try {
    const running = await clearPort(env, port);
    if (running !== undefined) return running;
    const report = await start(env, home, port);
    if (!report.isListening && !report.isPortTaken) {
      if ((await tryPort(port)) === "reserved") throw new PortReserved(port, env);
      throw new SetupError(`The proxy did not start. ${report.reason}\nRun \`dragoman doctor\` to check the set-up.`);
    }
    const token = await findToken(env, port);
    if (token !== undefined) return token;
    if (!report.isListening) throw new PortTaken(`Another program had port ${port} for a moment. Try again.`);
    throw new SetupError(`The proxy ended as soon as it started. See ${logPath(home)}.`);
  } finally {
    await release?.();
  }
}

async function start(env: NodeJS.ProcessEnv, home: string, port: number): Promise<StartReport> {
  const log = openLog(home);
  const [node, entry] = ownCommand();
  // It outlives Codex, so it must hold neither Codex's pipes nor the project's folder.
  const child = spawn(node, [entry, "serve-on-demand", "--port", String(port)], {
    cwd: home,
    env: withVariables(env, { DRAGOMAN_HOME: home, CODEX_HOME: codexHome(env) }),
    stdio: ["ignore", log ?? "ignore", log ?? "ignore", "ipc"],
    detached: true,
    windowsHide: true,
  });
  if (log !== undefined) closeSync(log);
  const report = await waitForReport(child);
  if (child.connected) child.disconnect();
  child.unref();
  if (report) return report;
  child.kill();
  return { isListening: false, isPortTaken: false, reason: `It ended or gave no answer. See ${logPath(home)}.` };
}

function waitForReport(child: ChildProcess): Promise<StartReport | undefined> {
  const signal = AbortSignal.timeout(START_MS);
  const reported = once(child, "message", { signal }).then(([report]) => report as StartReport);
  const ended = once(child, "disconnect").then(() => undefined);
  return Promise.race([reported, ended]).catch(() => undefined);
}
