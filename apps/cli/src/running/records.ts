import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "@dragoman/proxy/home";

export const RECORD_VERSION = 1;

export interface ProxyRecord {
  kind: "serve" | "launch";
  /** Without `/v1`. */
  url: string;
  token: string;
  pid: number;
  /** `dragoman token` started it. */
  isOnDemand?: boolean;
  /** What a `serve` wants before it stops on request. The on-demand proxy may have no record, and takes its token. */
  stopKey?: string;
}

export function recordsFolder(home: string): string {
  return join(home, "running");
}

/** Announces this process's proxy in Dragoman's home, and returns the file to delete when it ends. */
export function writeRecord(home: string, record: Omit<ProxyRecord, "pid">): string {
  const folder = recordsFolder(home);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, `${randomUUID()}.json`);
  const text = JSON.stringify({ version: RECORD_VERSION, ...record, pid: process.pid });
  replaceFile(path, text, { mode: 0o600, isDisposable: true });
  return path;
}

export function removeRecord(path: string): void {
  try {
    rmSync(path, { force: true });
  } catch {
    // The home is read-only. A record is believed only once its proxy has proved itself.
  }
}
