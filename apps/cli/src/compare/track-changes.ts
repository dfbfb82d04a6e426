import { lstat, mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Git } from "./git";

export interface Changes {
  /** The file that holds the diff. Nothing if the run changed nothing. */
  diff: string | null;
  added_lines: number;
  removed_lines: number;
}

/** A diff must hold the files' own bytes, whatever a project's attributes make of them. */
const AS_THEY_ARE = "* -text -filter -ident -working-tree-encoding\n";

/**
 * Remembers a workspace, and gives the function that saves what has changed since. The record is a repository outside
 * the workspace, so a model's commits do not move it, and git runs nothing that a model has configured.
 * `alsoTracked` are files that count although the project ignores them.
 */
export async function trackChanges(
  git: Git,
  workspace: string,
  alsoTracked: readonly string[],
): Promise<(diffFile: string) => Promise<Changes>> {
  const record = join(dirname(workspace), "record");
  await git(workspace, "init", "--quiet", "--bare", "--template=", record);
  await mkdir(join(record, "info"));
  await writeFile(join(record, "info", "attributes"), AS_THEY_ARE);
  const inRecord = (...args: string[]): Promise<string> =>
    git(workspace, `--git-dir=${record}`, `--work-tree=${workspace}`, "--literal-pathspecs", ...args);
  const snapshot = async (): Promise<string> => {
    await dissolveRepositories(inRecord, workspace);
    await inRecord("add", "--all");
    return (await inRecord("write-tree")).trim();
  };
  // They may be too many for a command line.
  const list = join(record, "also-tracked");
  await writeFile(list, (await onlyExisting(alsoTracked, workspace)).join("\0"));
  await inRecord("add", "--force", `--pathspec-from-file=${list}`, "--pathspec-file-nul");
  const before = await snapshot();

  return async (diffFile) => {
    const after = await snapshot();
    if (after === before) return { diff: null, added_lines: 0, removed_lines: 0 };
    await mkdir(dirname(diffFile), { recursive: true, mode: 0o700 });
    await inRecord("diff-tree", "-r", "--patch", "--binary", `--output=${diffFile}`, before, after);
    const counts = (await inRecord("diff-tree", "-r", "--numstat", before, after)).split("\n");
    // A binary file has a dash for each count.
    const sum = (column: number): number =>
      counts.reduce((all, row) => all + (Number(row.split("\t")[column]) || 0), 0);
    return { diff: diffFile, added_lines: sum(0), removed_lines: sum(1) };
  };
}

/** Git would leave out the files of a repository that a model has started in a folder, or fail on it. */
async function dissolveRepositories(
  inRecord: (...args: string[]) => Promise<string>,
  workspace: string,
): Promise<void> {
  const untracked = await inRecord("ls-files", "-z", "--others", "--exclude-standard");
  const repositories = untracked.split("\0").filter((path) => path.endsWith("/"));
  for (const path of repositories) await rm(join(workspace, path, ".git"), { recursive: true });
  if (repositories.length > 0) await dissolveRepositories(inRecord, workspace);
}

async function onlyExisting(paths: readonly string[], workspace: string): Promise<string[]> {
  const entries = await Promise.allSettled(paths.map((path) => lstat(join(workspace, path))));
  return paths.filter((_, at) => entries[at]?.status === "fulfilled");
}
