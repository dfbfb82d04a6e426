import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { replaceFile } from "../../home/replace-file";
import { type Entry, KEPT_FAILURES } from "../traces/trace-store";
import { createReport } from "./create-report";

/** The text of a turn's report. Nothing if its bodies are not in memory. */
export async function writeReport({ trace, bodies, savedReport }: Entry): Promise<string | undefined> {
  return savedReport ?? (bodies && `${JSON.stringify(await createReport(trace, bodies), null, 1)}\n`);
}

/** Saves a redacted report of each recent failure, so that it outlives the proxy. Older ones make room. */
export async function saveFailures(entries: readonly Entry[], folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const entry of entries.slice(-KEPT_FAILURES)) {
    const text = await writeReport(entry);
    if (text) replaceFile(join(folder, `${entry.trace.id}.json`), text, { mode: 0o600 });
  }
  for (const { path } of (await listSavedFailures(folder)).slice(KEPT_FAILURES)) await rm(path, { force: true });
}

export interface SavedFailure {
  id: string;
  path: string;
  savedAt: number;
}

/** The latest comes first. */
export async function listSavedFailures(folder: string): Promise<SavedFailure[]> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => /^[\da-f]+\.json$/.test(name));
  const files = names.map(async (name) => {
    const path = join(folder, name);
    return { id: name.replace(".json", ""), path, savedAt: (await stat(path)).mtimeMs };
  });
  return (await Promise.all(files)).sort((a, b) => b.savedAt - a.savedAt);
}
