import { join } from "node:path";
import { dragomanPaths, newToken, readText, SetupError } from "@dragoman/proxy/home";
import { safeSearchVariables } from "@dragoman/proxy/programs";
import { askProxy, findTraces, readTraceId } from "../observe/ask-proxies";
import type { ProxyRecord } from "../running/records";
import { inspectorFolder } from "../system/inspector-folder";

type Reachable = Pick<ProxyRecord, "url" | "token">;

export async function inspect(given: string | undefined, options: { open: boolean }): Promise<void> {
  const { env } = process;
  const id = given && readTraceId(given);
  const all = await findTraces(env);
  const chosen = id ? all.find(({ traces }) => traces.some((trace) => trace.id === id)) : all[0];
  const proxy = chosen?.proxy ?? (await startViewer(id, env));
  const link = await linkTo(proxy, firstPage(id, chosen !== undefined));
  console.log(`The inspector is at ${link}\nThe link works once, within five minutes.`);
  if (!chosen) {
    const reason = id
      ? "That turn's proxy has exited, so this is its redacted form"
      : "No proxy is running, so it has usage and no turns";
    console.log(`${reason}. Press Ctrl+C to stop.`);
  }
  const others = id ? [] : all.slice(1);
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

function firstPage(id: string | undefined, isProxyRunning: boolean): string {
  if (id) return `turns/${id}`;
  return isProxyRunning ? "turns" : "usage";
}

async function linkTo(proxy: Reachable, page: string): Promise<string> {
  const answer = await askProxy(proxy, "tickets", "POST");
  if (!answer) throw new SetupError("That proxy has just stopped. Run `dragoman inspect` again.");
  return `${proxy.url}/#/${page}?ticket=${(JSON.parse(answer) as { ticket: string }).ticket}`;
}

/** A proxy that no Codex uses, just to serve the page. */
async function startViewer(id: string | undefined, env: NodeJS.ProcessEnv): Promise<Reachable> {
  const path = join(dragomanPaths(env).reports, `${id}.json`);
  const saved = id && readText(path);
  if (id && !saved)
    throw new SetupError(`No running proxy has the turn ${id}. \`dragoman logs\` lists those that they have.`);
  const [{ loadRegistry, startProxy }, { parseReport, restoreEntry }] = await Promise.all([
    import("@dragoman/proxy"),
    import("@dragoman/proxy/reports"),
  ]);
  const restored = saved ? await restoreEntry(id, parseReport(saved, path)) : undefined;
  const token = newToken();
  const { url } = await startProxy({
    registry: await loadRegistry({ env }),
    token,
    port: 0,
    inspectorFolder,
    restored,
  });
  return { url, token };
}
