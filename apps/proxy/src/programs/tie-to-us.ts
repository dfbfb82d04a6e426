import { type ChildProcess, spawn } from "node:child_process";
import type { Environment } from "../home/paths";
import { IS_WINDOWS, safeSearchVariables } from "./search-path";

// It reads a process id, and then waits for the end of its input, which comes when we die in whatever way.
// The whole tree is ended, because a wrapper may not pass a signal on. Linux lists children in /proc, and macOS by pgrep.
const WATCHER = `
tree() { echo "$1"; for child in $(cat /proc/"$1"/task/*/children || pgrep -P "$1"); do tree "$child"; done; }
read -r pid || exit
read -r _
pids=$(tree "$pid")
kill -TERM $pids
sleep 2
kill -KILL $pids
`;

/** Starts a program that does not outlive this process, even if we are killed and can run no code. */
export function startTiedToUs(start: () => ChildProcess, env: Environment): ChildProcess {
  // There Node puts its children in a job that ends with it.
  if (IS_WINDOWS) return start();
  const watcher = spawn("/bin/sh", ["-c", WATCHER], {
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${safeSearchVariables(env).PATH}` },
    stdio: ["pipe", "ignore", "ignore"],
    // The terminal's signals, such as Ctrl+C, must not end it.
    detached: true,
  });
  // The program runs even if it cannot be watched.
  watcher.on("error", () => {});
  watcher.stdin?.on("error", () => {});
  let child: ChildProcess | undefined;
  try {
    child = start();
    // Once it has ended, its id may be another program's.
    return child.once("exit", () => watcher.kill("SIGKILL"));
  } finally {
    if (child?.pid === undefined) watcher.stdin?.end();
    else watcher.stdin?.write(`${child.pid}\n`);
  }
}
