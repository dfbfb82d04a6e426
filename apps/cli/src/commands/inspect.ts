import { startProxy } from "@dragoman/proxy";
import { dragomanPaths, newToken, readLoosely, readText, SetupError } from "@dragoman/proxy/home";
import { safeSearchVariables } from "@dragoman/proxy/programs";
import { listSavedFailures, restoreEntry, type SavedFailure } from "@dragoman/proxy/reports";
import { askProxy, findTraces, readTraceId } from "../observe/ask-proxies";
import { loadOrExplain } from "../providers/load-or-explain";
import type { ProxyRecord } from "../running/records";
import { inspectorFolder } from "../system/inspector-folder";
import { printable } from "../terminal/output";

type Reachable = Pick<ProxyRecord, "url" | "token">;

export async function inspect(given: string | undefined, options: { open: boolean }): Promise<void> {
  const { env } = process;
  const id = given && readTraceId(given);
  const all = await findTraces(env);
  const saved = await listSavedFailures(dragomanPaths(env).reports);
  const running = id ? all.find(({ traces }) => traces.some((trace) => trace.id === id)) : all[0];
  const failure = id ? saved.find((each) => each.id === id) : saved[0];
  if (id && !running && !failure)
    throw new SetupError(`No running proxy has the turn ${id}. \`dragoman logs\` lists those that they have.`);
  const isFailureLatest = !id && (failure?.savedAt ?? 0) > (running?.traces.at(-1)?.startedAt ?? 0);
  const chosen = isFailureLatest ? undefined : running;
  const link = chosen ? await linkTo(chosen.proxy, id ? `turns/${id}` : "turns") : await viewSaved(saved, id, env);
  console.log(`The inspector is at ${link}\nThe link works once, within five minutes.`);
  if (!chosen) {
    const reason = failure
      ? "This is a redacted copy of a failure whose proxy has exited"
      : "No proxy is running, so it has usage and no turns";
    console.log(`${reason}. Press Ctrl+C to stop.`);
  }
  const others = id ? [] : all.filter((each) => each !== chosen);
  for (const other of others) {
    const command = other.proxy.kind === "launch" ? "codex" : "serve";
    const otherLink = await linkTo(other.proxy, "turns");
    console.log(`Also running: dragoman ${command} with ${other.traces.length} turns, at ${otherLink}`);
  }
  if (!options.open || !process.stdout.isTTY) return;
  // The library starts `open` or `xdg-open` by name, in our own environment.
  Object.assign(env, safeSearchVariables(env));
  // Without a browser, as over SSH, the printed link is enough.
  const browser = await (await import("open")).default(link).catch(() => undefined);
  browser?.on("error", () => {});
}

async function linkTo(proxy: Reachable, page: string): Promise<string> {
  const answer = await askProxy(proxy, "tickets", "POST");
  if (!answer) throw new SetupError("That proxy has just stopped. Run `dragoman inspect` again.");
  return `${proxy.url}/#/${page}?ticket=${(JSON.parse(answer) as { ticket: string }).ticket}`;
}

/** Starts a proxy that no Codex uses, just to serve the page with the saved failures, and gives its link. */
async function viewSaved(saved: SavedFailure[], id: string | undefined, env: NodeJS.ProcessEnv): Promise<string> {
  const restored: Awaited<ReturnType<typeof restoreEntry>>[] = [];
  for (const each of saved.toReversed()) {
    try {
      restored.push(await restoreEntry(each.id, readText(each.path) ?? "", each.path, readLoosely(each.namesPath)));
    } catch (error) {
      // One damaged file must not hide the others.
      if (each.id === id || !(error instanceof SetupError)) throw error;
      console.error(printable(error.message));
    }
  }
  // Failures of one launch are saved in the same moment. An older file has no time, and keeps its place.
  restored.sort((a, b) => a.trace.startedAt - b.trace.startedAt);
  const token = newToken();
  const loaded = await loadOrExplain({ env });
  const { url } = await startProxy({ ...loaded, token, port: 0, inspectorFolder, restored });
  const shown = id ?? restored.at(-1)?.trace.id;
  return linkTo({ url, token }, shown ? `turns/${shown}` : "usage");
}
