import type { JsonObject } from "@dragoman/core";
import { asObject, asString, parseJson } from "@dragoman/core/internal";
import { findThreadState, readThreadStart, type ThreadStart } from "./read-rollout";
import { findRollout, linesFromStart } from "./rollout-files";

/** The id under which Codex files the threads that go through Dragoman. */
const OUR_PROVIDER = "dragoman";
const MOST_FORKS_FOLLOWED = 20;

export interface Ancestor extends ThreadStart {
  id: string;
  path: string;
}

/** Whether Codex began the thread without Dragoman. Its model's name then means nothing here, however it looks. */
export function isPlainThread({ provider }: ThreadStart): boolean {
  return provider !== OUR_PROVIDER;
}

/** A thread, the one that it was forked from, and so on. Empty if Codex's home has no readable record of it. */
export async function readLineage(home: string, threadId: string): Promise<Ancestor[]> {
  const lineage: Ancestor[] = [];
  for (let id = threadId; id && lineage.length < MOST_FORKS_FOLLOWED; ) {
    const file = await findRollout(home, id);
    const start = file && (await readThreadStart(file.path).catch(() => undefined));
    if (!file || !start) break;
    lineage.push({ ...start, id: file.threadId, path: file.path });
    id = start.forkedFrom;
  }
  return lineage;
}

/** The model of the last answer in a thread, if plain Codex got that answer. */
export async function lastPlainModel(home: string, threadId: string): Promise<string | undefined> {
  const lineage = await readLineage(home, threadId);
  if (!lineage.some(isPlainThread)) return undefined;
  const { lastAnswered, lastAsked, answeredTurn = "" } = (await findThreadState(home, threadId)) ?? {};
  // The ids of threads and turns begin with the time, so a turn belongs to the last thread that began before it.
  const owner = lineage.find(({ id }) => id.length === answeredTurn.length && id < answeredTurn);
  return !owner || isPlainThread(owner) ? (lastAnswered ?? lastAsked) : undefined;
}

/** Every record of the first thread in a lineage, in order, with those that a fork leaves in its parent's rollout. */
export async function* recordsOf([thread, ...parents]: Ancestor[]): AsyncGenerator<JsonObject> {
  if (!thread) return;
  for await (const line of linesFromStart(thread.path)) {
    const record = asObject(parseJson(line));
    const base = record.type === "session_meta" ? asObject(asObject(record.payload).history_base) : {};
    const baseAt = parents.findIndex(({ id }) => id === base.thread_id);
    if (baseAt >= 0) {
      for await (const inherited of recordsOf(parents.slice(baseAt))) {
        const isPastFork = Number(inherited.ordinal) >= Number(base.end_ordinal_exclusive);
        if (isPastFork || asString(inherited.timestamp) > asString(record.timestamp)) break;
        yield inherited;
      }
    }
    yield record;
  }
}
