import { rmSync } from "node:fs";
import { join } from "node:path";
import { asArray, asObject, asObjects, parseJson } from "@dragoman/core/internal";
import { codexHome, type Environment, readText } from "@dragoman/proxy/setup";
import writeFileAtomic from "write-file-atomic";
import type { SettingPath } from "../toml/setting-path";

const VERSION = 1;

/** One setting that `install` changed. A value is left out where the setting was, or is, absent. */
export interface Change {
  path: SettingPath;
  before?: unknown;
  after?: unknown;
}

/** It lies beside the config that it describes, so that it outlasts Dragoman's own home. */
function recordPath(env: Environment): string {
  return join(codexHome(env), "dragoman.install.json");
}

/** Nothing if the record is missing, damaged or of a version that this release cannot read. */
export function readInstallRecord(env: Environment): Change[] | undefined {
  const { version, changes } = asObject(parseJson(readText(recordPath(env)) ?? ""));
  if (version !== VERSION) return undefined;
  return asObjects(changes).map(({ path, before, after }) => ({ path: asArray(path).map(String), before, after }));
}

export function writeInstallRecord(env: Environment, changes: Change[]): Promise<void> {
  return writeFileAtomic(recordPath(env), `${JSON.stringify({ version: VERSION, changes }, null, 2)}\n`, {
    mode: 0o600,
  });
}

export function deleteInstallRecord(env: Environment): void {
  rmSync(recordPath(env), { force: true });
}
