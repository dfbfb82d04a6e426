import { createRequire } from "node:module";
import { SetupError } from "@dragoman/proxy/home";
import { type Executable, executableAt, findProgram } from "@dragoman/proxy/programs";

export type { Executable };

/** The Codex on PATH; failing that, the one that a checkout has as a dev dependency. */
export async function findCodex(env: NodeJS.ProcessEnv): Promise<Executable> {
  const path = await findProgram("codex", env);
  if (path) return executableAt(path, env);
  try {
    return { command: process.execPath, args: [createRequire(import.meta.url).resolve("@openai/codex/bin/codex.js")] };
  } catch {
    throw new SetupError("Codex is not on your PATH. Install it with `npm install -g @openai/codex`, then try again.");
  }
}
