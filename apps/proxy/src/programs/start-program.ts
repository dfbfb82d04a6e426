import { type ChildProcess, type IOType, spawnSync } from "node:child_process";
import spawn from "cross-spawn";
import type { Environment } from "../home/paths";
import { SetupError } from "../home/setup-error";
import { withVariables } from "../home/variables";
import type { Executable } from "./executable";
import { IS_WINDOWS, safeSearchVariables, systemProgram } from "./search-path";

export interface BackgroundOptions {
  env: Environment;
  stdio: [IOType, IOType, IOType];
  cwd?: string;
  /** After this long it is ended, with all that it started. */
  limitMs?: number;
}

const TASKKILL_MS = 5000;
const DRAIN_MS = 1000;

/** Starts a program that has no terminal and no window. `endProgram` ends it. */
export function startInBackground(
  executable: Executable,
  args: readonly string[],
  { env, limitMs, ...options }: BackgroundOptions,
): ChildProcess {
  const child = spawn(executable.command, prepare(executable, args), {
    ...options,
    env: withVariables(env, executable.variables ?? {}, safeSearchVariables(env)),
    // A session of its own keeps it from the terminal, and makes its children one group. On Windows it would open a console.
    detached: !IS_WINDOWS,
    windowsHide: true,
  });
  if (limitMs !== undefined) {
    const timer = setTimeout(endProgram, limitMs, child).unref();
    child.once("close", () => clearTimeout(timer));
  }
  return child;
}

/** Starts a program on our own terminal. It runs the user's commands, so only a wrapper's PATH is narrowed. */
export function startAttached(executable: Executable, args: readonly string[], env: Environment): ChildProcess {
  return spawn(executable.command, prepare(executable, args), {
    env: withVariables(env, executable.variables ?? {}, executable.isWrapper ? safeSearchVariables(env) : {}),
    stdio: "inherit",
  });
}

/** Ends a background program and all that it started. Windows has no signals, and always uses force. */
export function endProgram(child: ChildProcess, signal: NodeJS.Signals = "SIGTERM"): void {
  if (child.pid === undefined) return;
  if (!IS_WINDOWS) {
    try {
      process.kill(-child.pid, signal);
    } catch {
      // It has ended already.
    }
    return;
  }
  // Once it has ended, its id may be another program's.
  if (child.exitCode === null && child.signalCode === null) {
    const options = { stdio: "ignore", windowsHide: true, timeout: TASKKILL_MS } as const;
    spawnSync(systemProgram("taskkill.exe"), ["/pid", String(child.pid), "/t", "/f"], options);
    child.kill();
  }
  // A child that outlived its parent is in no tree, and would hold the pipes open.
  setTimeout(() => {
    for (const pipe of child.stdio) pipe?.destroy();
  }, DRAIN_MS).unref();
}

/** Returns all of the arguments. cross-spawn quotes them for cmd.exe where a file needs that. */
function prepare({ command, args: first }: Executable, args: readonly string[]): string[] {
  if (IS_WINDOWS && !/\.(?:exe|com)$/i.test(command)) {
    if (args.some((arg) => /[\r\n]/.test(arg))) {
      throw new SetupError(`${command} runs in cmd.exe, which cannot pass on an argument with a line break.`);
    }
    // Without it, cross-spawn would look for cmd.exe in the working folder.
    process.env.ComSpec ||= systemProgram("cmd.exe");
  }
  return [...first, ...args];
}
