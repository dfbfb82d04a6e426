import { setTimeout as sleep } from "node:timers/promises";
import { hasCode, SetupError } from "@dragoman/proxy/home";
import { askStatus, askToStop, challenge } from "./listener";
import type { ProxyRecord } from "./records";

const STOP_MS = 10_000;
const POLL_MS = 20;

export interface Stopped {
  openRequests: number;
  /** Whether those requests were cut off, rather than left to finish. */
  wasForced: boolean;
}

/** Returns once the proxy has let go of its port. */
export async function stopProxy(proxy: ProxyRecord): Promise<Stopped> {
  const { openRequests = 0 } = await askStatus(proxy);
  // The proxy of an earlier release knows only the signal, which on Windows ends it at once.
  const hasAgreed = await askToStop(proxy);
  if (!hasAgreed) sendSignal(proxy.pid);
  const wasForced = !hasAgreed && process.platform === "win32";
  const deadline = Date.now() + STOP_MS;
  while (Date.now() < deadline) {
    const { state } = await challenge(proxy.url, [proxy.token]);
    if (state === "absent") return { openRequests, wasForced };
    if (state === "ours") {
      const { pid = proxy.pid } = await askStatus(proxy);
      if (pid !== proxy.pid) {
        throw new SetupError("Codex has started the proxy again. Quit Codex, then run `dragoman stop`.");
      }
    }
    await sleep(POLL_MS);
  }
  throw new SetupError(`${proxy.url} is still in use. End process ${proxy.pid} yourself.`);
}

function sendSignal(pid: number): void {
  try {
    process.kill(pid);
  } catch (error) {
    if (!hasCode(error, "ESRCH")) throw error;
  }
}
