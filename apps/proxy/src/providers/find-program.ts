import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import type { Environment } from "../home/paths";

export function homeFolder(env: Environment): string {
  return env.HOME || homedir();
}

/** Whether a program is named by a path that would start from the working folder. */
export function isRelativePath(program: string): boolean {
  return /[/\\]/.test(program) && !isAbsolute(program) && !/^~[/\\]/.test(program);
}

/** A program's whole path. The working folder is never searched, because a project could plant a program there. */
export async function findProgram(program: string, env: Environment): Promise<string | undefined> {
  const { default: which } = await import("which");
  const named = /^~[/\\]/.test(program) ? join(homeFolder(env), program.slice(2)) : program;
  const folders = (env.PATH ?? env.Path ?? "").split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
  // Given a bare name, `which` would try the working folder first on Windows.
  const places = isAbsolute(named) ? [named] : folders.filter(isAbsolute).map((folder) => join(folder, named));
  for (const place of places) {
    const found = await which(place, { nothrow: true });
    if (found) return found;
  }
  return undefined;
}
