import { setTimeout as sleep } from "node:timers/promises";
import { SetupError } from "@dragoman/proxy/home";
import { askStatus, askToStop, challenge } from "./listener";
import type { ProxyRecord } from "./records";

const STOP_MS = 10_000;
const POLL_MS = 20;

/** Returns once the proxy has let go of its port, with the number of requests that it goes on to finish. */
export async function stopProxy(proxy: ProxyRecord): Promise<number> {
  const { openRequests = 0 } = await askStatus(proxy);
  const hasAgreed = await askToStop(proxy);
  const deadline = Date.now() + STOP_MS;
  while (Date.now() < deadline) {
    const { state } = await challenge(proxy.url, [proxy.token]);
    if (state === "absent") return openRequests;
    if (state === "ours") {
      const { pid = proxy.pid } = await askStatus(proxy);
      if (pid !== proxy.pid) {
        throw new SetupError("Codex has started the proxy again. Quit Codex, then run `dragoman stop`.");
      }
      if (!hasAgreed) break;
    }
    await sleep(POLL_MS);
  }
  throw new SetupError(`${proxy.url} is still in use. End process ${proxy.pid} yourself.`);
}
