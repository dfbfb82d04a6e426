import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { hasCode, SetupError } from "@dragoman/proxy/setup";
import { lock } from "proper-lockfile";

const WAIT_MS = 15_000;
const POLL_MS = 20;

/** Runs `work` while no other Dragoman holds the lock for `path`. One that was killed lets go after five seconds. */
export async function withLock<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const release = await lock(path, {
    realpath: false,
    stale: 5000,
    retries: { retries: WAIT_MS / POLL_MS, factor: 1, minTimeout: POLL_MS },
    // Only a process that was suspended loses its lock, and its work is better finished than dropped.
    onCompromised: () => {},
  }).catch((error: unknown) => {
    throw hasCode(error, "ELOCKED") ? new SetupError(`Another Dragoman still holds ${path}.lock. Try again.`) : error;
  });
  try {
    return await work();
  } finally {
    await release().catch(() => {});
  }
}
