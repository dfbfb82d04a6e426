import { openSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "@dragoman/proxy/home";

const LONGEST_LOG = 1_000_000;

/** Where the on-demand proxy's stdout and stderr go. */
export function logPath(home: string): string {
  return join(home, "proxy.log");
}

/** The log's descriptor, or nothing in a home that is full or read-only. */
export function openLog(home: string): number | undefined {
  trimLog(home);
  try {
    return openSync(logPath(home), "a", 0o600);
  } catch {
    return undefined;
  }
}

/** Moves a full log's text to `proxy.log.1`. The file itself stays, because the process has it open. */
export function trimLog(home: string): void {
  const path = logPath(home);
  try {
    if (statSync(path).size < LONGEST_LOG) return;
    replaceFile(`${path}.1`, readFileSync(path), { mode: 0o600, isDisposable: true });
    truncateSync(path);
  } catch {
    // A deleted log or a full disk must not fail a request.
  }
}
