import fs from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode, SetupError } from "@dragoman/proxy/home";
import { lock } from "proper-lockfile";

const WAIT_MS = 15_000;
const POLL_MS = 20;
const STALE_MS = 5000;

// At a limit on file size, the library would make this signal end us. With a listener of ours, the write just fails.
process.on("SIGXFSZ", () => {});

/** Runs `work` while no other Dragoman holds the lock for `path`. */
export async function withLock<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const release = await takeLock(path);
  try {
    return await work();
  } finally {
    await release();
  }
}

/** Waits for the lock, and returns the function that releases it. A holder that was killed lets go after five seconds. */
export async function takeLock(path: string): Promise<() => Promise<void>> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  // The library's own retries would also wait out a full or read-only disk.
  const deadline = performance.now() + WAIT_MS;
  while (performance.now() < deadline) {
    try {
      const release = await lock(path, {
        realpath: false,
        stale: STALE_MS,
        fs: { ...fs, stat: statWithoutFuture },
        // Only a process that was suspended loses its lock, and its work is better finished than dropped.
        onCompromised: () => {},
      });
      return () => release().catch(() => {});
    } catch (error) {
      if (!hasCode(error, "ELOCKED")) throw error;
    }
    await sleep(POLL_MS);
  }
  throw new SetupError(`Another Dragoman still holds ${path}.lock. Try again.`);
}

/** A holder keeps its lock's date at the present. One dated ahead was left before the clock went back, so it is stale. */
function statWithoutFuture(path: string, done: (error: Error | null, stats: fs.Stats) => void): void {
  fs.stat(path, (error, stats) => {
    if (!error && stats.mtimeMs > Date.now() + STALE_MS) stats.mtime = new Date(0);
    done(error, stats);
  });
}
