import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { codexHome } from "./codex-login";
import { removeLeftDrafts } from "./drafts";
import { dragomanPaths, type Environment } from "./paths";
import { linkTarget } from "./replace-file";

/** Earlier releases kept compiled code in these. */
const UNUSED_CACHES = ["codex.compiled", "serve.compiled"];

/** Deletes what earlier runs left: above all the drafts of files that can hold keys, which may never be written again. */
export function removeLeftovers(env: Environment): void {
  const { config, keys, token, cache } = dragomanPaths(env);
  const codexFiles = ["config.toml", "dragoman.config.toml"].map((name) => join(codexHome(env), name));
  try {
    const files = [config, keys, token, ...codexFiles].flatMap((path) => [path, linkTarget(path)]);
    for (const folder of new Set(files.map(dirname))) removeLeftDrafts(folder);
    for (const name of UNUSED_CACHES) rmSync(join(cache, name), { force: true });
  } catch {
    // A home that cannot be read or written is for the command to report.
  }
}
