import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { asObject, asString, parseJson } from "@dragoman/core/internal";
import { readLineage } from "./lineage";
import { readThreadStart, readThreadState, type ThreadStart } from "./read-rollout";
import { listRollouts } from "./rollout-files";

export interface ListedThread extends ThreadStart {
  id: string;
  /** The name that the user or Codex gave it, if any. */
  name: string | undefined;
  model: string | undefined;
  updatedAt: Date;
}

/** Codex's threads, the last used first, back to the time `since`. Each is read only when it is asked for. */
export async function* listThreads(home: string, since = 0): AsyncGenerator<ListedThread> {
  const names = await readNames(home);
  const dated = await Promise.all(
    (await listRollouts(home)).map(async (file) => {
      const stats = await stat(file.path).catch(() => undefined);
      return { ...file, updatedAt: stats?.mtime ?? new Date(0) };
    }),
  );
  for (const { threadId: id, path, updatedAt } of dated.sort((a, b) => b.updatedAt.getTime() - a.updatedAt.getTime())) {
    if (updatedAt.getTime() < since) return;
    const read = await Promise.all([readThreadStart(path), readThreadState(path)]).catch(() => undefined);
    if (!read) continue;
    const [start, { model, folder = start.folder }] = read;
    // A fork that has had no turn may hold no message of its own.
    const parents = start.firstMessage || !start.forkedFrom ? [] : await readLineage(home, start.forkedFrom);
    const firstMessage = parents.find((parent) => parent.firstMessage)?.firstMessage ?? start.firstMessage;
    yield { ...start, firstMessage, id, name: names.get(id), model, folder, updatedAt };
  }
}

/** Codex appends a line for each renaming, so the last one wins. */
async function readNames(home: string): Promise<Map<string, string>> {
  const text = await readFile(join(home, "session_index.jsonl"), "utf8").catch(() => "");
  const entries = text.split("\n").map((line) => asObject(parseJson(line)));
  return new Map(entries.map(({ id, thread_name }) => [asString(id), asString(thread_name)]));
}
