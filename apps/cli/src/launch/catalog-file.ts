import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { readLoosely, replaceFile } from "@dragoman/proxy/home";

const KEEP_UNUSED_MS = 30 * 24 * 60 * 60 * 1000;

/**
 * Saves a catalog under a name made from its content, and returns the path. A running Codex reads its catalog again
 * for each new thread, so another launch must never change that file.
 */
export function saveCatalog(folder: string, catalog: object): string {
  const text = JSON.stringify(catalog);
  const path = join(folder, `${createHash("sha256").update(text).digest("hex").slice(0, 16)}.json`);
  const now = new Date();
  // A crash or a full disk may have left the file empty or cut short.
  if (readLoosely(path) === text) {
    utimesSync(path, now, now);
  } else {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    removeOlderThan(folder, now.getTime() - KEEP_UNUSED_MS);
    replaceFile(path, text, { mode: 0o600 });
  }
  return path;
}

function removeOlderThan(folder: string, time: number): void {
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile() && stats.mtimeMs < time) rmSync(path, { force: true });
  }
}
