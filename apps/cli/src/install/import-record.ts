import { join } from "node:path";
import { asObject, parseJson } from "@dragoman/core/internal";
import { codexHome, type Environment, readText, replaceFile, SetupError } from "@dragoman/proxy/home";
import * as z from "zod/mini";

const VERSION = 1;

const recordSchema = z.object({ version: z.literal(VERSION), copies: z.record(z.string(), z.string()) });

/** The id of each imported thread's copy, by the original's id. */
export type Copies = Record<string, string>;

/** It lies beside the threads that it describes, and outlasts `uninstall` as they do. */
export function importRecordPath(env: Environment): string {
  return join(codexHome(env), "dragoman.imports.json");
}

/** Throws if the record cannot be read, because going on would overwrite it. */
export function readImportRecord(env: Environment): Copies {
  const path = importRecordPath(env);
  const text = readText(path);
  if (text === undefined) return {};
  const file = asObject(parseJson(text));
  if (Number(file.version) > VERSION) throw new SetupError(`A newer Dragoman wrote ${path}. Upgrade to import more.`);
  const record = recordSchema.safeParse(file).data;
  if (record) return record.copies;
  throw new SetupError(`${path} is damaged. Delete it to go on; copies that you have deleted will then be made again.`);
}

export function saveImportRecord(env: Environment, copies: Copies): void {
  replaceFile(importRecordPath(env), `${JSON.stringify({ version: VERSION, copies }, null, 2)}\n`, { mode: 0o600 });
}
