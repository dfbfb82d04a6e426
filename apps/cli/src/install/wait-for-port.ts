import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { dragomanPaths, isAlive, SetupError } from "@dragoman/proxy/home";
import { logPath } from "../running/log-file";
import { readRecords } from "../running/records";
import { PortReserved, PortTaken } from "../running/shared-proxy";
import { isPortFree } from "../system/free-port";

const POLL_MS = 500;
/** A proxy of ours that is just ending looks like another program for a moment. */
const TRIES_BEFORE_MOVING = 3;

/**
 * Tries for a token until the port is ours. Codex sends its request whether the token command fails, times out or
 * prints nonsense, so the only way to keep the request from another program is not to end.
 */
export async function waitForPort(
  env: NodeJS.ProcessEnv,
  port: number,
  getToken: () => Promise<string>,
): Promise<string> {
  const codexPid = process.ppid;
  let hasTold = false;
  for (let tries = 1; ; tries++) {
    try {
      return await getToken();
    } catch (error) {
      if (error instanceof PortReserved) {
        if (!(await tryMoveOffPort(env, port))) throw error;
        throw new SetupError(`The system now reserves port ${port}. Restart Codex to use a new port.`);
      }
      // With nobody on the port, Codex may as well learn why the proxy does not start.
      const isHarmless = !(error instanceof PortTaken) && (await isPortFree(port));
      if (isHarmless || !isAlive(codexPid)) throw error;
      if (!hasTold && tries >= TRIES_BEFORE_MOVING && !isOursButBusy(env, port)) {
        hasTold = true;
        const advice = (await tryMoveOffPort(env, port))
          ? "Restart Codex to use a new port."
          : "Run `dragoman status`.";
        tell(env, `Another program has port ${port}, so Codex's request is held until it is free. ${advice}`);
      }
    }
    await sleep(POLL_MS);
  }
}

/** Loads the config's parser and editor. Neither their loss in an upgrade nor a bad config may end the token command. */
async function tryMoveOffPort(env: NodeJS.ProcessEnv, port: number): Promise<boolean> {
  return import("./port").then(({ moveOffPort }) => moveOffPort(env, port)).catch(() => false);
}

function isOursButBusy(env: NodeJS.ProcessEnv, port: number): boolean {
  const records = [...readRecords(dragomanPaths(env).home).values()];
  return records.some(({ url, pid }) => url.endsWith(`:${port}`) && isAlive(pid));
}

/** Codex shows a token command's output only once it has ended. */
function tell(env: NodeJS.ProcessEnv, message: string): void {
  for (const path of [logPath(dragomanPaths(env).home), "/dev/tty"]) {
    try {
      appendFileSync(path, `dragoman: ${message}\n`, { mode: 0o600 });
    } catch {
      // The App has no terminal, and the home may be full.
    }
  }
}
