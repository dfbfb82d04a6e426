import { setTimeout as sleep } from "node:timers/promises";
import { refreshRegistry } from "../registry/load-registry";
import type { Services } from "./services";

const REFRESH_MS = 60_000;
/** Start-up and the first request come first. */
const FIRST_REFRESH_MS = 500;

/** Fetches model lists in the background as they fall due, until `signal` aborts. */
export async function keepListsFresh(services: Services, signal: AbortSignal): Promise<void> {
  const wait = (milliseconds: number): Promise<boolean> =>
    sleep(milliseconds, true, { signal, ref: false }).catch(() => false);
  for (let pause = FIRST_REFRESH_MS; await wait(pause); pause = REFRESH_MS) {
    const before = services.registry;
    const after = await refreshRegistry(before, { signal });
    if (services.registry === before) services.registry = after;
  }
}
