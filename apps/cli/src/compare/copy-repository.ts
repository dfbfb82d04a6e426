import { constants } from "node:fs";
import { cp, lstat } from "node:fs/promises";
import { basename } from "node:path";
import { SetupError } from "@dragoman/proxy/home";
import type { Git } from "./git";

export interface Repository {
  root: string;
  /** Where the user is in it. */
  folder: string;
}

export async function findRepository(git: Git, cwd: string): Promise<Repository> {
  const found = await git(cwd, "rev-parse", "--show-toplevel", "--show-prefix").catch((error: Error) => {
    throw new SetupError(`A task of your own runs in a copy of your git repository. Here ${error.message}`);
  });
  const [root = "", folder = ""] = found.split("\n");
  return { root, folder };
}

/** Copies the files as they are, ignored ones too, since tests need them. The history is borrowed, and only read. */
export async function copyRepository(git: Git, root: string, target: string, signal: AbortSignal): Promise<void> {
  await git(root, "clone", "--quiet", "--shared", "--no-checkout", "--origin=origin", "--", root, target);
  await git(target, "remote", "remove", "origin");
  // In a worktree or a submodule, `.git` is a pointer to the user's own.
  await copyFolder(root, target, signal, (path) => basename(path) !== ".git");
  await git(target, "reset", "--quiet");
}

export function copyFolder(
  source: string,
  target: string,
  signal: AbortSignal,
  isWanted: (path: string) => boolean = () => true,
): Promise<void> {
  const filter = async (path: string): Promise<boolean> => {
    signal.throwIfAborted();
    const entry = await lstat(path);
    return isWanted(path) && !entry.isSocket() && !entry.isFIFO();
  };
  // Build tools go by the times. Where the file system can, it shares the bytes.
  const options = { verbatimSymlinks: true, preserveTimestamps: true, mode: constants.COPYFILE_FICLONE };
  return cp(source, target, { ...options, recursive: true, filter });
}
