import { createHash } from "node:crypto";
import { readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { asObject, type JsonObject, oneLine, parseJson } from "@dragoman/core/internal";
import { dragomanPaths } from "../../home/paths";
import { saveCache } from "../../home/replace-file";
import { withFetchJson } from "../../upstream/fetch-json";
import type { Sources } from "../provider";
import { databaseUrl } from "./database-url";

/** All of models.dev, by provider id. It is megabytes, so nothing keeps it. */
export interface Database {
  records: JsonObject;
  fetchedAt: number;
}

export type DatabaseResult = Database | { error: string };

type Place = Pick<Sources, "config" | "env">;

interface Download {
  result: Promise<DatabaseResult>;
  stop: AbortController;
  waiters: number;
}

export const DATABASE_FRESH_MS = 24 * 3_600_000;
const TOO_SLOW = { error: "no answer in time" };

/** The downloads under way, by their file in the cache. */
const downloads = new Map<string, Download>();

/** The cached copy if it is new enough, else a download. Callers share one, which goes on while any of them waits. */
export async function loadDatabase(
  place: Place,
  signal: AbortSignal,
  freshMs = DATABASE_FRESH_MS,
): Promise<DatabaseResult> {
  const url = databaseUrl(place);
  if (!url) return { error: "models_dev_url turns it off" };
  const path = cachePath(place, "json");
  const cached = downloads.has(path) ? undefined : await readCopy(path, freshMs);
  if (cached) return cached;
  if (signal.aborted) return TOO_SLOW;
  const download = downloads.get(path) ?? startDownload(place, url, path);
  download.waiters++;
  return new Promise((resolve) => {
    const leave = (): void => {
      resolve(TOO_SLOW);
      if (--download.waiters > 0) return;
      downloads.delete(path);
      download.stop.abort();
    };
    signal.addEventListener("abort", leave, { once: true });
    void download.result.then((result) => {
      signal.removeEventListener("abort", leave);
      if (downloads.get(path) === download) downloads.delete(path);
      resolve(result);
    });
  });
}

/** Notes that someone waited in vain. That only spares the next launch the wait; downloads are still tried. */
export async function noteFutileWait(place: Place): Promise<void> {
  saveCache(cachePath(place, "missed"), "");
}

export async function msSinceFutileWait(place: Place): Promise<number> {
  return Date.now() - (await writtenAt(cachePath(place, "missed")));
}

function startDownload(place: Place, url: string, path: string): Download {
  const stop = new AbortController();
  const fetchAndSave = async (): Promise<DatabaseResult> => {
    try {
      const headers = { "accept-encoding": "gzip, br" };
      const reply = await withFetchJson(place.env, stop.signal, (fetchJson) => fetchJson(new URL(url), headers));
      if (!isDatabase(reply)) return { error: "the reply is not its database" };
      saveCache(path, JSON.stringify(reply));
      await rm(cachePath(place, "missed"), { force: true }).catch(() => {});
      return { records: reply, fetchedAt: Date.now() };
    } catch (error) {
      return { error: oneLine(error instanceof Error ? error.message : "", 200) };
    }
  };
  const download = { result: fetchAndSave(), stop, waiters: 0 };
  downloads.set(path, download);
  return download;
}

/** A network's login page, or an error in a 200, must not pass for a database that lacks every provider. */
function isDatabase(value: unknown): value is JsonObject {
  if (asObject(value) !== value) return false;
  const records = Object.values(asObject(value));
  return records.length === 0 || records.some((record) => asObject(record).models !== undefined);
}

async function readCopy(path: string, freshMs: number): Promise<Database | undefined> {
  const fetchedAt = await writtenAt(path);
  if (Date.now() - fetchedAt >= freshMs) return undefined;
  const records = parseJson(await readFile(path, "utf8").catch(() => ""));
  return isDatabase(records) ? { records, fetchedAt } : undefined;
}

async function writtenAt(path: string): Promise<number> {
  return (await stat(path).catch(() => undefined))?.mtimeMs ?? 0;
}

function cachePath(place: Place, extension: string): string {
  const digest = createHash("sha256")
    .update(`${databaseUrl(place)}`)
    .digest("hex");
  return join(dragomanPaths(place.env).cache, `database-${digest.slice(0, 8)}.${extension}`);
}
