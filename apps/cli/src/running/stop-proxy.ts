import { setTimeout as sleep } from "node:timers/promises";
import { hasCode, SetupError } from "@dragoman/proxy/setup";
import { askStatus, challenge } from "./listener";
import type { ProxyRecord } from "./records";

const STOP_MS = 10_000;

/** Returns once the proxy has let go of its port, with the number of requests that it is still finishing. */
export async function stopProxy(proxy: ProxyRecord): Promise<number> {
  const { openRequests = 0 } = await askStatus(proxy);
  try {
    process.kill(proxy.pid);
  } catch (error) {
    if (!hasCode(error, "ESRCH")) throw error;
  }
  for (const deadline = Date.now() + STOP_MS; Date.now() < deadline; await sleep(20)) {
    const { state } = await challenge(proxy.url, [proxy.token]);
    if (state === "absent") return openRequests;
    const { pid = proxy.pid } = state === "ours" ? await askStatus(proxy) : {};
    if (pid !== proxy.pid)
      throw new SetupError("Codex has started the proxy again. Quit Codex, then run `dragoman stop`.");
  }
  throw new SetupError(`${proxy.url} is still in use. End process ${proxy.pid} yourself.`);
}
