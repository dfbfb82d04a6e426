import { setTimeout as sleep } from "node:timers/promises";
import { hasCode } from "./setup-error";

const IN_USE = ["EPERM", "EBUSY", "EACCES"];
const MOST_TRIES = 20;
const PAUSE_MS = 100;

/** Writes a file atomically. Windows refuses while any program has it open, as virus scanners and Codex do for a moment. */
export async function replaceFile(path: string, data: string | Buffer, options: { mode?: number } = {}): Promise<void> {
  const { default: writeFileAtomic } = await import("write-file-atomic");
  for (let tries = 1; ; tries++) {
    try {
      return await writeFileAtomic(path, data, { ...options });
    } catch (error) {
      const mayPass = process.platform === "win32" && IN_USE.some((code) => hasCode(error, code));
      if (!mayPass || tries === MOST_TRIES) throw error;
    }
    await sleep(PAUSE_MS);
  }
}
