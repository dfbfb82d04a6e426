import { once } from "node:events";
import { constants } from "node:os";
import { startAttached, startTiedToUs } from "@dragoman/proxy/programs";
import type { Executable } from "./find";

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"] as const;

/** Runs Codex on our own stdio. Signals go to Codex, which decides when to end; we outlive it to clean up. */
export async function runAttached(codex: Executable, args: string[], env: NodeJS.ProcessEnv): Promise<Exit> {
  const forward = (signal: NodeJS.Signals): void => {
    // On Windows the console tells Codex itself, and `kill` would end it by force.
    if (process.platform !== "win32") child.kill(signal);
  };
  // Before Codex starts, or an early signal would end us and leave it running.
  for (const signal of SIGNALS) process.on(signal, forward);
  const child = startTiedToUs(() => startAttached(codex, args, env), env);
  try {
    await once(child, "exit");
    return { code: child.exitCode, signal: child.signalCode };
  } finally {
    for (const signal of SIGNALS) process.off(signal, forward);
  }
}

/** Ends this process as Codex ended. A shell stops a script only for a command that really died of SIGINT. */
export function exitAs({ code, signal }: Exit): never {
  if (!signal) process.exit(code);
  process.kill(process.pid, signal);
  // Node survives some signals, such as SIGPIPE.
  process.exit(128 + constants.signals[signal]);
}
