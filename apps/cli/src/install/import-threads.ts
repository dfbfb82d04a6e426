import { tmpdir } from "node:os";
import { oneLine } from "@dragoman/core/internal";
import {
  isPlainThread,
  type ListedThread,
  listThreads,
  nameAtLogin,
  type Registry,
  UNCHOSEN_MODEL,
} from "@dragoman/proxy";
import { codexHome, type Environment, SetupError, withVariables } from "@dragoman/proxy/home";
import { startInBackground } from "@dragoman/proxy/programs";
import { AppServer, NO_SYNCING } from "../codex/app-server";
import { writeArguments } from "../codex/arguments";
import { codexEnvironment } from "../codex/environment";
import { findCodex } from "../codex/find";
import { askForFork } from "../codex/fork-thread";
import { withLock } from "../system/with-lock";
import { printable } from "../terminal/output";
import { NO_WORK, withoutMcpServers } from "./idle-settings";
import { importRecordPath, readImportRecord, saveImportRecord } from "./import-record";

export const RECENT_DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;
/** The App does not list the runs of `codex exec`, or sub-agents. */
const LISTED_SOURCES = ["cli", "vscode"];
/** Codex keeps each fork in memory, with its files open, until it ends. */
const THREADS_PER_CODEX = 20;
const LONGEST_TITLE = 60;

/** The threads that the App hides and that have no copy yet, the oldest first. */
export async function findHiddenThreads(env: Environment, all = false): Promise<ListedThread[]> {
  const home = codexHome(env);
  // A fork of ours that the record lacks was made by `dragoman codex resume`, or by an import that was cut short.
  const copied = new Set(Object.keys(readImportRecord(env)));
  const hidden = new Map<string, ListedThread>();
  for await (const thread of listThreads(home, all ? 0 : Date.now() - RECENT_DAYS * DAY_MS)) {
    if (!LISTED_SOURCES.includes(thread.source)) continue;
    if (!isPlainThread(thread)) copied.add(thread.forkedFrom);
    else if (!hidden.has(thread.id)) hidden.set(thread.id, thread);
  }
  return [...hidden.values()].filter(({ id }) => !copied.has(id)).reverse();
}

/** Has Codex fork each thread onto our provider. A copy is dated now, so their order is the order of the list. */
export async function importThreads(threads: ListedThread[], registry: Registry): Promise<void> {
  // Codex finishes a fork without us, and the next import could then miss that copy and make another.
  const interrupted = new AbortController();
  const interrupt = (): void => interrupted.abort(new SetupError("Stopped. `dragoman import` goes on from here."));
  process.once("SIGINT", interrupt);
  const copying = withLock(importRecordPath(registry.env), () => copyEach(threads, registry, interrupted.signal));
  const failures = await copying.finally(() => process.off("SIGINT", interrupt));
  if (failures > 0) {
    throw new SetupError(`${failures} of ${threads.length} could not be copied. \`dragoman import\` tries them again.`);
  }
  console.log(
    `Imported ${countThreads(threads)}. Restart the Codex App or your IDE, and pick a model in a copy to go on.`,
  );
}

export function countThreads({ length }: ListedThread[]): string {
  return `${length} ${length === 1 ? "thread" : "threads"}`;
}

/** Gives the number of threads that Codex refused to copy. */
async function copyEach(threads: ListedThread[], registry: Registry, signal: AbortSignal): Promise<number> {
  // Another import may have held the lock.
  const copies = readImportRecord(registry.env);
  const left = threads.filter(({ id }) => !copies[id]);
  let failures = 0;
  for (let first = 0; first < left.length; first += THREADS_PER_CODEX) {
    const server = await startAppServer(registry.env);
    try {
      for (const [index, thread] of left.slice(first, first + THREADS_PER_CODEX).entries()) {
        signal.throwIfAborted();
        console.log(printable(`${first + index + 1}/${left.length}  ${titleOf(thread)}`));
        const copyId = await copyThread(thread, server, registry);
        if (copyId) saveImportRecord(registry.env, Object.assign(copies, { [thread.id]: copyId }));
        else failures++;
      }
    } finally {
      await server.close();
    }
  }
  return failures;
}

async function copyThread(thread: ListedThread, server: AppServer, registry: Registry): Promise<string | undefined> {
  const config = withoutMcpServers(thread.folder, registry.env);
  const fork = await askForFork(server, { threadId: thread.id, model: modelOfCopy(thread, registry), config });
  if ("id" in fork) return fork.id;
  if (fork.hasEnded) throw new SetupError(`Codex ended before it had copied the threads.\n${fork.reason}`);
  console.error(printable(`Codex could not copy thread ${thread.id}: ${fork.reason}`));
  return undefined;
}

async function startAppServer(env: NodeJS.ProcessEnv): Promise<AppServer> {
  const overrides = [...NO_SYNCING, ...NO_WORK];
  const child = startInBackground(await findCodex(env), writeArguments({ overrides, rest: ["app-server"] }), {
    cwd: tmpdir(),
    env: withVariables(codexEnvironment(env), { CODEX_HOME: codexHome(env) }),
    stdio: ["pipe", "pipe", "pipe"],
  });
  return new AppServer(child);
}

/** A copy stays with OpenAI if the login can serve it. Any other sends nothing until the user picks a model in it. */
function modelOfCopy({ provider, model = "" }: ListedThread, registry: Registry): string {
  const atLogin = provider === "openai" ? nameAtLogin(registry, model) : model;
  return atLogin === model ? UNCHOSEN_MODEL : atLogin;
}

function titleOf({ name, firstMessage, id }: ListedThread): string {
  return oneLine(name || firstMessage || id, LONGEST_TITLE);
}
