import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { codexHome, type Environment } from "@dragoman/proxy/home";
import { isSystemError } from "../system/is-system-error";

/** Codex 0.144 lets anyone read a shell snapshot, which holds all that startup files export. Its folder can keep them out. */
export function makeSnapshotsPrivate(env: Environment): void {
  const folder = join(codexHome(env), "shell_snapshots");
  try {
    mkdirSync(folder, { recursive: true });
    chmodSync(folder, 0o700);
  } catch (error) {
    // Codex cannot write there either, or the disk has no permissions.
    if (!isSystemError(error)) throw error;
  }
}
