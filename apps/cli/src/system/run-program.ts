import { once } from "node:events";
import {
  type BackgroundOptions,
  type Executable,
  endProgram,
  startInBackground,
  startTiedToUs,
} from "@dragoman/proxy/programs";

export interface RunOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Ends the program, with all that it started. */
  signal: AbortSignal;
}

export interface Ended {
  /** Nothing if a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end, out of sight. It does not outlive this process. */
export async function runProgram(
  program: Executable,
  args: string[],
  { signal, ...given }: RunOptions,
): Promise<Ended> {
  signal.throwIfAborted();
  const options: BackgroundOptions = { ...given, stdio: ["ignore", "pipe", "pipe"] };
  const child = startTiedToUs(() => startInBackground(program, args, options), given.env);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.setEncoding("utf8").on("data", (text: string) => {
      output[name] += text;
    });
  }
  const stop = (): void => endProgram(child);
  signal.addEventListener("abort", stop);
  await once(child, "close").finally(() => signal.removeEventListener("abort", stop));
  return { code: child.exitCode, ...output };
}
