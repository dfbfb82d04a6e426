import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { replaceFile } from "../../home/replace-file";
import { type Entry, KEPT_FAILURES } from "../traces/trace-store";
import { createReport } from "./create-report";
import { ownNamesOf } from "./own-names";
import { TextRedactor } from "./redact-text";

/** The text of a turn's report. Nothing if its bodies are not in memory. */
export async function writeReport({ trace, bodies, savedReport }: Entry): Promise<string | undefined> {
  return savedReport ?? (bodies && asFile(await createReport(trace, bodies)));
}

function asFile(content: object): string {
  return `${JSON.stringify(content, null, 1)}\n`;
}

/**
 * Saves a redacted report of each recent failure, so that it outlives the proxy. Older ones make room.
 * The user's own names go in a second file, so that the report can be shared as it is.
 */
export async function saveFailures(entries: readonly Entry[], folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const { trace, bodies } of entries.slice(-KEPT_FAILURES)) {
    if (!bodies) continue;
    const { path, namesPath } = filesOf(trace.id, folder);
    const texts = new TextRedactor(trace.startedAt);
    replaceFile(path, asFile(await createReport(trace, bodies, texts)), { mode: 0o600 });
    replaceFile(namesPath, asFile(ownNamesOf(trace, bodies, texts.names)), { mode: 0o600 });
  }
  // Listed first, so that what another proxy saves meanwhile is not taken for outdated.
  const found = await readdir(folder);
  const kept = (await listSavedFailures(folder)).slice(0, KEPT_FAILURES).map(({ id }) => id);
  // Names also go if their report was moved or deleted by something else.
  for (const name of found) {
    const id = /^([\da-f]+)(?:\.names)?\.json$/.exec(name)?.[1];
    if (id && !kept.includes(id)) await rm(join(folder, name), { force: true });
  }
}

function filesOf(id: string, folder: string): Omit<SavedFailure, "savedAt"> {
  return { id, path: join(folder, `${id}.json`), namesPath: join(folder, `${id}.names.json`) };
}

export interface SavedFailure {
  id: string;
  path: string;
  /** An older release saved no such file. */
  namesPath: string;
  savedAt: number;
}

/** The latest comes first. */
export async function listSavedFailures(folder: string): Promise<SavedFailure[]> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => /^[\da-f]+\.json$/.test(name));
  const files = names.map(async (name) => {
    const saved = filesOf(name.replace(".json", ""), folder);
    return { ...saved, savedAt: (await stat(saved.path)).mtimeMs };
  });
  return (await Promise.all(files)).sort((a, b) => b.savedAt - a.savedAt);
}
