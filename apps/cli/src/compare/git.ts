import { SetupError } from "@dragoman/proxy/home";
import { executableAt, findProgram } from "@dragoman/proxy/programs";
import { runProgram } from "../system/run-program";

/** Runs git in a folder, and gives what it printed. */
export type Git = (cwd: string, ...args: string[]) => Promise<string>;

/** A hook's caller sets these, and they would point every command at the user's repository. */
const REPOSITORY_VARIABLE = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)$/;

/** The user's settings may name programs in the workspace, where a model writes. They would run outside the sandbox. */
const NO_HOOKS = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"];

export function withoutRepository(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLE.test(name)));
}

export async function findGit(env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<Git> {
  const path = await findProgram("git", env);
  if (!path) throw new SetupError("`dragoman compare` needs git, which is not on your PATH.");
  const git = await executableAt(path, env);
  return async (cwd, ...args) => {
    const { code, stdout, stderr } = await runProgram(git, [...NO_HOOKS, ...args], { cwd, env, signal });
    if (code !== 0) throw new SetupError(`git failed: ${stderr.trim()}`);
    return stdout;
  };
}
