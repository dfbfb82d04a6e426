import { join } from "node:path";
import { systemProgram } from "@dragoman/proxy/programs";
import { makePlace } from "../trials/place";
import { copyFolder, copyRepository, type Repository } from "./copy-repository";
import type { Git } from "./git";
import { runTest, type Task } from "./task";

export interface OwnTask {
  prompt: string;
  /** A shell command that succeeds if the work is right. */
  test: string | undefined;
  repository: Repository;
}

/** The user's task. The repository is copied once, so every run starts alike even if the user goes on working. */
export async function prepareOwnTask(
  { prompt, test, repository }: OwnTask,
  git: Git,
  scratch: string,
  signal: AbortSignal,
): Promise<Task> {
  const original = join(scratch, "original");
  await copyRepository(git, repository.root, original, signal);
  const trackedYetIgnored = ["--cached", "--recurse-submodules", "--ignored", "--exclude-standard"];
  const ignored = await git(repository.root, "ls-files", "-z", ...trackedYetIgnored);
  const shell = process.platform === "win32" ? [systemProgram("cmd.exe"), "/d", "/s", "/c"] : ["/bin/sh", "-c"];
  return {
    name: "task",
    prompt,
    // So that Codex reads the project's AGENTS.md from a folder inside it too.
    settings: { project_root_markers: [".git"] },
    alsoTracked: ignored.split("\0").filter(Boolean),
    async prepare(folder, env) {
      const place = await makePlace(folder, env);
      await copyFolder(original, place.workspace, signal);
      return { ...place, cwd: join(place.workspace, repository.folder) };
    },
    ...(test !== undefined && { check: (...given) => runTest([...shell, test], ...given) }),
  };
}
