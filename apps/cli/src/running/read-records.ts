import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { type ProxyRecord, RECORD_VERSION, recordsFolder } from "./records";

const recordSchema = z.object({
  version: z.literal(RECORD_VERSION),
  kind: z.enum(["serve", "launch"]),
  url: z.string().check(z.refine((url) => URL.canParse(url))),
  token: z.string(),
  pid: z.number().check(z.positive()),
  isOnDemand: z.optional(z.boolean()),
  stopKey: z.optional(z.string()),
});

/** The records by their paths, whether or not their proxies still run. */
export function readRecords(home: string): Map<string, ProxyRecord> {
  const folder = recordsFolder(home);
  const records = new Map<string, ProxyRecord>();
  for (const name of namesIn(folder).filter((each) => each.endsWith(".json"))) {
    const record = readRecord(join(folder, name));
    if (record) records.set(join(folder, name), record);
  }
  return records;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function readRecord(path: string): ProxyRecord | undefined {
  try {
    const { version: _version, ...record } = recordSchema.parse(JSON.parse(readFileSync(path, "utf8")));
    return record;
  } catch {
    // It is of another version, or another process is deleting it.
    return undefined;
  }
}
