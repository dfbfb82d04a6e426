import { mkdir } from "node:fs/promises";
import { parseJson } from "@dragoman/core/internal";
import * as z from "zod/mini";
import { dragomanPaths, type Environment } from "./paths";
import { readText } from "./read-files";
import { type FileContent, replaceFiles } from "./replace-file";
import { SetupError } from "./setup-error";

const VERSION = 1;

/** The stored API keys, by provider id. */
export function readKeys(env: Environment): Map<string, string> {
  const path = dragomanPaths(env).keys;
  const text = readText(path);
  if (!text?.trim()) return new Map();
  const file = parseJson(text);
  if (z.object({ version: z.number().check(z.gt(VERSION)) }).safeParse(file).success) {
    throw new SetupError(`${path} was written by a newer Dragoman. Upgrade to use it.`);
  }
  const { data } = z.object({ version: z.literal(VERSION), keys: z.record(z.string(), z.string()) }).safeParse(file);
  if (!data) {
    throw new SetupError(`${path} is damaged. Mend it, or delete it and run \`dragoman add\` for each provider.`);
  }
  return new Map(Object.entries(data.keys).map(([id, key]) => [id.toLowerCase(), key.trim()]));
}

/** New keys by their names. `undefined` deletes one. */
export type KeyChanges = Readonly<Record<string, string | undefined>>;

/** Stores keys in a file that only the user can read. */
export async function storeKeys(env: Environment, changes: KeyChanges): Promise<void> {
  await mkdir(dragomanPaths(env).home, { recursive: true, mode: 0o700 });
  replaceFiles([keysFile(env, changes)]);
}

/** The key file as it would be after these changes, to be saved together with other files. */
export function keysFile(env: Environment, changes: KeyChanges): FileContent {
  const keys = { ...Object.fromEntries(readKeys(env)), ...changes };
  const data = `${JSON.stringify({ version: VERSION, keys }, null, 2)}\n`;
  return { path: dragomanPaths(env).keys, data, mode: 0o600 };
}
