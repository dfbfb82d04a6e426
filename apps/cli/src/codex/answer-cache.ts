import { readFile, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { asObject, type JsonObject, parseJson } from "@dragoman/core/internal";
import { dragomanPaths, saveCache } from "@dragoman/proxy/home";
import type { Executable } from "./find";

/** The file that is Codex, behind any links. */
export function fileOf(codex: Executable): Promise<string> {
  return realpath(codex.args[0] ?? codex.command);
}

/** Names the file that is Codex, and changes when that file does. */
export async function fingerprint(codex: Executable): Promise<string> {
  const path = await fileOf(codex);
  // npm gives every file the same modification time, so the time of change tells an upgrade.
  return `${path} ${(await stat(path)).ctimeMs}`;
}

/** What Codex once answered, with its fingerprint as `source`. Empty if the file is missing or broken. */
export async function readAnswer(name: string, env: NodeJS.ProcessEnv): Promise<JsonObject> {
  return asObject(parseJson(await readFile(join(dragomanPaths(env).cache, name), "utf8").catch(() => "")));
}

export function saveAnswer(name: string, answer: { source: string } & JsonObject, env: NodeJS.ProcessEnv): void {
  saveCache(join(dragomanPaths(env).cache, name), JSON.stringify(answer));
}
