import { delimiter, join } from "node:path";
import type { Environment } from "../home/paths";

export const IS_WINDOWS = process.platform === "win32";

/** What Unix searches when PATH is not set. */
const USUAL_FOLDERS = IS_WINDOWS ? [] : ["/usr/bin", "/bin"];
/** On Windows, `\tools` and `C:tools` depend on the working folder too. */
const ABSOLUTE = IS_WINDOWS ? /^(?:[a-z]:|[/\\])[/\\]/i : /^\//;

/** How this environment spells PATH. A copy of `process.env` on Windows usually has `Path`. */
export function pathName(env: Environment): string {
  const spellings = Object.keys(env).filter((name) => (IS_WINDOWS ? name.toUpperCase() : name) === "PATH");
  // Of several, Node passes on the first in this order.
  return spellings.sort()[0] ?? "PATH";
}

/** PATH's absolute entries. An empty or relative one leads into the working folder, where a project could plant a program. */
export function searchFolders(env: Environment): string[] {
  const entries = (env[pathName(env)] ?? "").split(delimiter).map((entry) => entry.replace(/^"(.*)"$/, "$1"));
  const folders = entries.filter((entry) => ABSOLUTE.test(entry));
  return folders.length > 0 ? folders : USUAL_FOLDERS;
}

/** The variables that hold a program's own searches, such as a script's for its interpreter, to the same folders. */
export function safeSearchVariables(env: Environment): Record<string, string> {
  return {
    [pathName(env)]: searchFolders(env).join(delimiter),
    // Without this, Windows tries the working folder before PATH.
    ...(IS_WINDOWS && { NoDefaultCurrentDirectoryInExePath: "1" }),
  };
}

/** One of Windows's own programs. */
export function systemProgram(name: string): string {
  return join(process.env.SystemRoot ?? "C:\\Windows", "System32", name);
}
