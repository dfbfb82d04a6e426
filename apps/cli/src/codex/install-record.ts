import { rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parseJson } from "@dragoman/core/internal";
import { codexHome, type Environment, type FileContent, readText } from "@dragoman/proxy/home";
import * as z from "zod/mini";
import { isTable, type SettingPath, type Settings, valueAt, withValue } from "../toml/setting-path";

const VERSION = 1;

/** One setting that `install` changed. A value is left out where the setting was, or is, absent. */
export interface Change {
  path: SettingPath;
  before?: unknown;
  after?: unknown;
}

const recordSchema = z.object({ version: z.literal(VERSION), changes: z.catch(z.array(z.unknown()), []) });
const changeSchema = z.object({
  path: z.array(z.string()),
  before: z.optional(z.unknown()),
  after: z.optional(z.unknown()),
});

/** It lies beside the config that it describes, so that it outlasts Dragoman's own home. */
function recordPath(env: Environment): string {
  return join(codexHome(env), "dragoman.install.json");
}

/** Nothing if the record is missing, damaged or of a version that this release cannot read. */
export function readInstallRecord(env: Environment): Change[] | undefined {
  const record = recordSchema.safeParse(parseJson(readText(recordPath(env)) ?? ""));
  if (!record.success) return undefined;
  // One damaged entry must not cost the user the other settings that can be put back.
  return record.data.changes
    .map((change) => changeSchema.safeParse(change).data)
    .filter((change) => change !== undefined);
}

/** Codex's settings as the user has them: without each change that `install` made and that still stands. */
export function withoutInstalled(settings: unknown, changes: Change[]): Settings {
  let own: Settings = isTable(settings) ? settings : {};
  for (const { path, before, after } of changes) {
    if (isDeepStrictEqual(valueAt(settings, path), after)) own = withValue(own, path, before);
  }
  return own;
}

/** It is saved together with the config that it describes. */
export function installRecordFile(env: Environment, changes: Change[]): FileContent {
  return { path: recordPath(env), data: `${JSON.stringify({ version: VERSION, changes }, null, 2)}\n`, mode: 0o600 };
}

export function deleteInstallRecord(env: Environment): void {
  rmSync(recordPath(env), { force: true });
}
