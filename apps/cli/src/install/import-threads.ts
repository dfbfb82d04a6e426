import { tmpdir } from "node:os";
import { asObject, oneLine } from "@dragoman/core/internal";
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
import { readConfigFile } from "../codex/config-files";
import { codexEnvironment } from "../codex/environment";
import { findCodex } from "../codex/find";
import { askForFork } from "../codex/fork-thread";
import { codexConfigPath } from "../codex/read-installation";
import { withLock } from "../system/with-lock";
import { printable } from "../terminal/output";
import { importRecordPath, readImportRecord, saveImportRecord } from "./import-record";

export const RECENT_DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;
/** The App does not list the runs of `codex exec`, or sub-agents. */
const LISTED_SOURCES = ["cli", "vscode"];
/** Opening a thread could otherwise set a model to work, or run the user's programs. */
const NO_WORK = ["features.memories=false", "features.goals=false", "features.hooks=false"];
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
  const { env } = process;
  const failures = await withLock(importRecordPath(env), async () => {
    const server = await startAppServer(env);
    return copyEach(threads, server, registry).finally(() => server.close());
  });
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

async function copyEach(threads: ListedThread[], server: AppServer, registry: Registry): Promise<number> {
  const copies = readImportRecord(registry.env);
  let failures = 0;
  for (const [index, thread] of threads.entries()) {
    // Another import may have held the lock.
    if (copies[thread.id]) continue;
    console.log(printable(`${index + 1}/${threads.length}  ${titleOf(thread)}`));
    const fork = await askForFork(server, { threadId: thread.id, model: modelOfCopy(thread, registry) });
    if ("id" in fork) {
      copies[thread.id] = fork.id;
      saveImportRecord(registry.env, copies);
      await server.ask("thread/unsubscribe", { threadId: fork.id });
    } else if (fork.hasEnded) {
      throw new SetupError(`Codex ended before it had copied the threads.\n${fork.reason}`);
    } else {
      failures++;
      console.error(printable(`Codex could not copy thread ${thread.id}: ${fork.reason}`));
    }
  }
  return failures;
}

async function startAppServer(env: NodeJS.ProcessEnv): Promise<AppServer> {
  const mcpServers = Object.keys(asObject(readConfigFile(codexConfigPath(env)).settings.mcp_servers));
  const switchedOff = mcpServers.map((name) => `${JSON.stringify(name)}={enabled=false}`);
  const overrides = [...NO_SYNCING, ...NO_WORK, `mcp_servers={${switchedOff.join(",")}}`];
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
