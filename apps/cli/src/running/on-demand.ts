import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codexHome, dragomanPaths, SetupError } from "@dragoman/proxy/setup";
import { ownCommand } from "../install/own-command";
import { withLock } from "../with-lock";
import { logPath, trimLog } from "./log-file";
import { readRecords } from "./records";
import { findToken } from "./shared-proxy";

const START_MS = 15_000;
const POLL_MS = 20;

/** Starts the shared proxy, unless another caller does so first, and returns its token. */
export async function startOnDemand(env: NodeJS.ProcessEnv, port: number): Promise<string> {
  const { home } = dragomanPaths(env);
  return withLock(join(home, "starting"), async () => {
    if ((await findToken(env, port)) === undefined) await start(env, home, port);
    const token = await findToken(env, port);
    if (token === undefined) throw new SetupError(`The proxy ended as soon as it started. See ${logPath(home)}.`);
    return token;
  });
}

async function start(env: NodeJS.ProcessEnv, home: string, port: number): Promise<void> {
  trimLog(home);
  const log = openSync(logPath(home), "a", 0o600);
  const logStart = statSync(logPath(home)).size;
  const [node, entry] = ownCommand();
  // It outlives Codex, so it must hold neither Codex's pipes nor the project's folder.
  const child = spawn(node, [entry, "serve-on-demand", "--port", String(port)], {
    cwd: home,
    env: { ...env, DRAGOMAN_HOME: home, CODEX_HOME: codexHome(env) },
    stdio: ["ignore", log, log],
    detached: true,
    windowsHide: true,
  });
  closeSync(log);
  child.unref();
  const deadline = Date.now() + START_MS;
  while (![...readRecords(home).values()].some(({ pid }) => pid === child.pid)) {
    if (child.exitCode !== null || child.signalCode !== null) {
      const said = readFileSync(logPath(home))
        .subarray(logStart)
        .toString()
        .replace(/^dragoman: /, "");
      throw new SetupError(`The proxy did not start. ${said.trim()}\nRun \`dragoman doctor\` to check the set-up.`);
    }
    if (Date.now() > deadline) {
      child.kill();
      throw new SetupError(`The proxy did not start within ${START_MS / 1000} seconds. See ${logPath(home)}.`);
    }
    await sleep(POLL_MS);
  }
}
