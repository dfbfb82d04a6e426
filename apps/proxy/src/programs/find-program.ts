import { isAbsolute, join } from "node:path";
import which from "which";
import { type Environment, homeFolder } from "../home/paths";
import { searchFolders } from "./search-path";

/** Whether a program is named by a path that would start from the working folder. */
export function isRelativePath(program: string): boolean {
  return /[/\\]/.test(program) && !isAbsolute(program) && !/^~[/\\]/.test(program);
}

/** A program's whole path. The working folder is never searched, because a project could plant a program there. */
export async function findProgram(program: string, env: Environment): Promise<string | undefined> {
  const named = /^~[/\\]/.test(program) ? join(homeFolder(env), program.slice(2)) : program;
  // Given a bare name, `which` would try the working folder first on Windows.
  const places = isAbsolute(named) ? [named] : searchFolders(env).map((folder) => join(folder, named));
  for (const place of places) {
    const found = await which(place, { nothrow: true });
    if (found) return found;
  }
  return undefined;
}
