import { createHash, randomBytes } from "node:crypto";
import { readdirSync, rmSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { isAlive } from "./is-alive";

// A draft is a file's new content, beside it until it is whole. Its name says which process on which machine writes it.

const DRAFT = /\.dragoman-draft-([\da-f]{8})-(\d+)-[\da-f]{8}$/;
const LONGEST_WRITE_MS = 60_000;

export function draftPath(path: string): string {
  return `${path}.dragoman-draft-${machineTag()}-${process.pid}-${randomBytes(4).toString("hex")}`;
}

/** Deletes the drafts that a crash left in a folder. They may hold keys. */
export function removeLeftDrafts(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const [, machine, pid] = DRAFT.exec(name) ?? [];
      if (!pid) continue;
      const path = join(folder, name);
      const ageMs = Math.abs(Date.now() - statSync(path).mtimeMs);
      // A home may be shared, and another machine's process ids mean nothing here.
      const hasNoWriter = machine === machineTag() && !isAlive(Number(pid));
      if (hasNoWriter || ageMs > LONGEST_WRITE_MS) rmSync(path, { force: true });
    }
  } catch {
    // The folder is missing or read-only, or a draft has just been renamed. The next run tries again.
  }
}

function machineTag(): string {
  return createHash("sha256").update(hostname()).digest("hex").slice(0, 8);
}
