import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "@dragoman/core/model";
import { authPath } from "../../home/codex-login";
import { readConfig } from "../../home/config/read-config";
import { readTokens } from "../../home/config/read-tokens";
import type { Config } from "../../home/config/schema";
import { dragomanPaths } from "../../home/paths";
import { noticesById } from "../by-id/named-providers";
import { type DatabaseResult, loadDatabase } from "../models/database";
import type { Tell } from "../provider";
import { describeRegistry, fetchIfNeeded, wantsDatabase } from "./describe-registry";
import { namesWithFallbacks } from "./fallbacks";
import { loadRegistry, refreshOwnLists } from "./load-registry";
import { nameAtLogin } from "./login-target";
import type { Registry } from "./registry";
import { type WaitOptions, waitForServers } from "./wait-for-servers";

const REFRESH_MS = 60_000;
/** Start-up and the first request come first. */
const FIRST_REFRESH_MS = 500;
const SPARE_SERVER_MS = 3000;
const DATABASE_RETRY_MS = 5 * 60_000;
/** The turns that follow one which waited for models.dev in vain do not wait. */
const TURN_RETRY_MS = 60_000;

/** The registry of a running proxy. It is replaced whole, and a request keeps the one that it began with. */
export class LiveRegistry {
  /** Why the config on disk is not the one in use. */
  error: string | undefined;
  /** False until a proxy that started on a broken config has read a good one. It serves no model meanwhile. */
  hasConfig: boolean;
  /** The tokens are always those on disk, so that no mistake in the file keeps a revoked one alive. */
  access: Pick<Config, "tokens" | "allowed_hosts">;
  private readonly files: string[];
  private stamp: string;
  private reloading: Promise<void> | undefined;
  private nextDownloadAt = 0;
  private nextWaitAt = 0;
  private describing: Promise<unknown> = Promise.resolve();

  constructor(
    public current: Registry,
    private readonly onReload: (error: string | undefined) => void,
    private readonly tell: Tell = () => {},
    startError?: string,
    /** `startError` is about a variable, so no change to a file mends it. */
    private readonly hasBadVariable = false,
  ) {
    this.error = startError;
    this.hasConfig = startError === undefined;
    const { config, keys, pins } = dragomanPaths(current.env);
    this.files = [config, keys, pins, authPath(current.env)];
    // The file may have been mended since it was read.
    this.stamp = this.hasConfig ? this.readStamp() : "";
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

  checkConfig(): void {
    const fix = this.hasBadVariable ? "correct the variable and start Codex again" : undefined;
    if (!this.hasConfig) throw new Failure("bad_config", this.error, { fix });
  }

  /** The registry for a request. A local server that it names may have been slow, loading or down when last asked. */
  async reach(names: readonly string[], signal: AbortSignal, onLoading?: WaitOptions["onLoading"]): Promise<Registry> {
    const wanted = namesWithFallbacks(this.current, names);
    if (Date.now() >= this.nextWaitAt && wantsDatabase(this.current)) {
      const database = await fetchIfNeeded(this.current, wanted, { tell: this.tell, signal });
      if (database && "error" in database && !signal.aborted) this.nextWaitAt = Date.now() + TURN_RETRY_MS;
      if (database) await this.describe(database);
    }
    const before = this.current;
    const missing = before.serversFor(wanted).filter(({ id }) => !before.providers.has(id));
    if (missing.length === 0) return before;
    // A route that has another model waits only briefly, and so does a model for its fallback.
    const canDoWithout = names.every((name) => before.tryResolve(nameAtLogin(before, name)).length > 0);
    const limits = canDoWithout ? { answerMs: SPARE_SERVER_MS, loadMs: 0 } : { onLoading };
    const after = await waitForServers(before, missing, { ...limits, signal });
    if (this.current === before) this.current = after;
    return after;
  }

  /** Fetches model lists in the background as they fall due, until `signal` aborts. */
  async keepListsFresh(signal: AbortSignal): Promise<void> {
    const wait = (milliseconds: number): Promise<boolean> =>
      sleep(milliseconds, true, { signal, ref: false }).catch(() => false);
    for (let pause = FIRST_REFRESH_MS; await wait(pause); pause = REFRESH_MS) {
      void this.downloadIfDue(signal);
      const before = this.current;
      const after = await refreshOwnLists(before, { signal });
      if (this.current === before) this.current = after;
    }
  }

  private async downloadIfDue(signal: AbortSignal): Promise<void> {
    if (Date.now() < this.nextDownloadAt || !wantsDatabase(this.current)) return;
    this.nextDownloadAt = Number.POSITIVE_INFINITY;
    const database = await loadDatabase(this.current.sources, signal);
    this.nextDownloadAt = "error" in database ? Date.now() + DATABASE_RETRY_MS : 0;
    if (!signal.aborted) await this.describe(database);
  }

  /** One at a time, and again if the registry was replaced meanwhile. */
  private describe(database: DatabaseResult): Promise<unknown> {
    const apply = async (): Promise<void> => {
      const before = this.current;
      if (!wantsDatabase(before)) return;
      const after = await describeRegistry(before, database, this.tell);
      if (this.current === before) this.replace(after);
      else await apply();
    };
    this.describing = this.describing.then(apply).catch((error: unknown) => this.tell(String(error)));
    return this.describing;
  }

  private replace(registry: Registry): void {
    const told = noticesById(this.current.sources);
    this.current = registry;
    for (const line of noticesById(registry.sources)) if (!told.includes(line)) this.tell(line);
  }

  private async reload(): Promise<void> {
    const { config } = dragomanPaths(this.current.env);
    this.access = { ...this.access, tokens: readTokens(config) };
    if (this.hasBadVariable) return;
    try {
      this.access = readConfig(config);
      const { sources } = this.current;
      const presets = sources.byId?.builtIn ?? sources.presets;
      this.replace(await loadRegistry({ ...sources, presets, tell: this.tell, isServing: true }));
      this.error = undefined;
      this.hasConfig = true;
      this.nextWaitAt = 0;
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
