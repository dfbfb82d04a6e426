import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { asArray, asObject, asString } from "@dragoman/core/internal";
import { realPath } from "./read-files";

// Codex's rules, as the real one shows them. Where its versions differ, the stricter one holds.

type Settings = Record<string, unknown>;

export interface ProjectFolder {
  /** A `.codex` folder, which need not exist. */
  path: string;
  /** Codex reads it only if this is `trusted`. With none, it may ask the user, and 0.144 may grant it unasked. */
  trust: string | undefined;
}

/**
 * The `.codex` folders from `folder` up to the project's root. `own` holds the settings that Codex loads and that
 * are not a project's, strongest first.
 */
export function projectFolders(folder: string, codexHome: string, own: readonly Settings[]): ProjectFolder[] {
  const markers = own.find((settings) => settings.project_root_markers)?.project_root_markers ?? [".git"];
  const ancestors = ancestorsOf(resolve(folder));
  const isRoot = (each: string): boolean => asArray(markers).some((name) => existsSync(join(each, asString(name))));
  const folders = ancestors.slice(0, Math.max(ancestors.findIndex(isRoot), 0) + 1);
  const shared = [folders.at(-1), repositoryOf(ancestors)].filter((each) => each !== undefined);
  const sharedTrust = shared.map((each) => trustIn(each, own)).find(Boolean);
  return folders
    .map((each) => ({ path: join(each, ".codex"), trust: trustIn(each, own) ?? sharedTrust }))
    .filter(({ path }) => realPath(path) !== realPath(codexHome));
}

function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}

/** A key counts only for the very folder that it spells: not for those below it, and not with a trailing slash. */
function trustIn(folder: string, own: readonly Settings[]): string | undefined {
  const spell = (path: string): string => (process.platform === "win32" ? path.toLowerCase() : path);
  const entries = own.flatMap(({ projects }) => Object.entries(asObject(projects)));
  return [realPath(folder), folder]
    .flatMap((path) => entries.filter(([key]) => spell(key) === spell(path)))
    .map(([, project]) => asString(asObject(project).trust_level))
    .find(Boolean);
}

/** The nearest Git repository's root or, for a linked worktree, that of its main checkout. */
function repositoryOf(ancestors: readonly string[]): string | undefined {
  const root = ancestors.find((each) => existsSync(join(each, ".git")));
  if (!root || statSync(join(root, ".git")).isDirectory()) return root;
  const gitFolder = resolve(root, readLine(join(root, ".git")).replace(/^gitdir:\s*/, ""));
  // Any folder can claim to be a worktree, so the repository must name it in return.
  const named = resolve(gitFolder, readLine(join(gitFolder, "gitdir")));
  const isWorktree = basename(dirname(gitFolder)) === "worktrees" && realPath(dirname(named)) === realPath(root);
  return isWorktree ? resolve(gitFolder, "../../..") : undefined;
}

function readLine(path: string): string {
  try {
    return statSync(path).isFile() ? readFileSync(path, "utf8").trim() : "";
  } catch {
    return "";
  }
}
