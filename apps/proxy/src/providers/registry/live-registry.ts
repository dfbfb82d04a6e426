import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { authPath } from "../../home/codex-login";
import { readConfig } from "../../home/config/read-config";
import { readTokens } from "../../home/config/read-tokens";
import type { Config } from "../../home/config/schema";
import { dragomanPaths } from "../../home/paths";
import { loadRegistry, refreshRegistry } from "./load-registry";
import type { Registry } from "./registry";
import { waitForServers } from "./wait-for-servers";

const REFRESH_MS = 60_000;
/** Start-up and the first request come first. */
const FIRST_REFRESH_MS = 500;
const SPARE_SERVER_MS = 3000;

/** The registry of a running proxy. It is replaced whole, and a request keeps the one that it began with. */
export class LiveRegistry {
  /** Why the config on disk is not the one in use. */
  error: string | undefined;
  /** The tokens are always those on disk, so that no mistake in the file keeps a revoked one alive. */
  access: Pick<Config, "tokens" | "allowed_hosts">;
  private readonly files: string[];
  private stamp: string;
  private reloading: Promise<void> | undefined;

  constructor(
    public current: Registry,
    private readonly onReload: (error: string | undefined) => void,
  ) {
    const { config, keys } = dragomanPaths(current.env);
    this.files = [config, keys, authPath(current.env)];
    this.stamp = this.readStamp();
    // A token may have been revoked while the registry was loading.
    this.access = { ...current.config, tokens: readTokens(config) };
  }

  /**
   * Gives a promise only if the config, the keys or Codex's login have changed. Looking at each request costs microseconds, and
   * unlike a watcher it cannot miss a change or come late.
   */
  catchUp(): Promise<void> | undefined {
    const stamp = this.readStamp();
    if (stamp === this.stamp) return this.reloading;
    this.stamp = stamp;
    const reloading = (this.reloading ?? Promise.resolve()).then(async () => {
      await this.reload();
      if (this.reloading === reloading) this.reloading = undefined;
    });
    this.reloading = reloading;
    return reloading;
  }

  /** The registry for a request. A local server that it names may have been slow, loading or down when last asked. */
  async reach(names: readonly string[], signal: AbortSignal): Promise<Registry> {
    const before = this.current;
    const missing = before.serversFor(names).filter(({ id }) => !before.providers.has(id));
    if (missing.length === 0) return before;
    // A route that has another model waits only briefly.
    const canDoWithout = names.every((name) => before.tryResolve(name).length > 0);
    const limits = canDoWithout ? { answerMs: SPARE_SERVER_MS, loadMs: 0 } : {};
    const after = await waitForServers(before, missing, { ...limits, signal });
    if (this.current === before) this.current = after;
    return after;
  }

  /** Fetches model lists in the background as they fall due, until `signal` aborts. */
  async keepListsFresh(signal: AbortSignal): Promise<void> {
    const wait = (milliseconds: number): Promise<boolean> =>
      sleep(milliseconds, true, { signal, ref: false }).catch(() => false);
    for (let pause = FIRST_REFRESH_MS; await wait(pause); pause = REFRESH_MS) {
      const before = this.current;
      const after = await refreshRegistry(before, { signal });
      if (this.current === before) this.current = after;
    }
  }

  private async reload(): Promise<void> {
    const { config } = dragomanPaths(this.current.env);
    this.access = { ...this.access, tokens: readTokens(config) };
    try {
      this.access = readConfig(config);
      this.current = await loadRegistry(this.current.sources);
      this.error = undefined;
    } catch (error) {
      this.error = error instanceof Error ? error.message : String(error);
    }
    this.onReload(this.error);
  }

  private readStamp(): string {
    return this.files.map(stampOf).join();
  }
}

function stampOf(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "missing";
  } catch {
    return "unreadable";
  }
}
