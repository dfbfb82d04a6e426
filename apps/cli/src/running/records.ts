import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { asObject, parseJson } from "@dragoman/core/internal";
import { listFolder, readLoosely, replaceFile } from "@dragoman/proxy/home";
import * as z from "zod/mini";

const VERSION = 1;

const recordSchema = z.object({
  kind: z.enum(["serve", "launch"]),
  /** Without `/v1`. */
  url: z.string().check(z.refine((url) => URL.canParse(url))),
  token: z.string(),
  pid: z.number().check(z.positive()),
  /** `dragoman token` started it. */
  isOnDemand: z.optional(z.boolean()),
  /** What a `serve` wants before it stops on request. The on-demand proxy may have no record, and takes its token. */
  stopKey: z.optional(z.string()),
  /** The copy of Dragoman that a `serve` runs: its release, its entry file and that file's date. */
  build: z.optional(z.object({ version: z.string(), entry: z.string(), writtenAt: z.number() })),
  /** It started on a broken config, so it lacks the settings that are read only at the start. */
  isStandIn: z.optional(z.boolean()),
  /** What is broken is one of its variables, so only a new process can do better. */
  hasBadVariable: z.optional(z.boolean()),
});

export type ProxyRecord = z.output<typeof recordSchema>;

export function recordsFolder(home: string): string {
  return join(home, "running");
}

/** Announces this process's proxy in Dragoman's home, and returns the file to delete when it ends. */
export function writeRecord(home: string, record: Omit<ProxyRecord, "pid">): string {
  const folder = recordsFolder(home);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, `${randomUUID()}.json`);
  const text = JSON.stringify({ version: VERSION, ...record, pid: process.pid });
  replaceFile(path, text, { mode: 0o600, isDisposable: true });
  return path;
}

/** The records by their paths, whether or not their proxies still run. */
export function readRecords(home: string): Map<string, ProxyRecord> {
  const folder = recordsFolder(home);
  const records = new Map<string, ProxyRecord>();
  for (const name of listFolder(folder).filter((each) => each.endsWith(".json"))) {
    const path = join(folder, name);
    const file = asObject(parseJson(readLoosely(path)));
    // It may be of another version, or another process may be deleting it.
    const record = file.version === VERSION ? recordSchema.safeParse(file).data : undefined;
    if (record) records.set(path, record);
  }
  return records;
}

export function removeRecord(path: string): void {
  try {
    rmSync(path, { force: true });
  } catch {
    // The home is read-only. A record is believed only once its proxy has proved itself.
  }
}
