import { once } from "node:events";
import { type BackgroundOptions, endProgram, startInBackground, startTiedToUs } from "@dragoman/proxy/programs";
import type { Executable } from "./find";

export interface ExecOptions {
  /** The arguments of `codex exec`. */
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Stops Codex. The run then ends as a failure. */
  signal: AbortSignal;
}

/** What `codex exec --json` reported. */
export interface ExecReport {
  failure?: string;
  answer: string;
  actions: string[];
}

interface ExecEvent {
  type: string;
  item?: { type: string; status?: string; text?: string };
  error?: { message: string };
}

/** Runs one turn of Codex out of sight. */
export async function execCodex(codex: Executable, { args, cwd, env, signal }: ExecOptions): Promise<ExecReport> {
  signal.throwIfAborted();
  const options: BackgroundOptions = { cwd, env, stdio: ["ignore", "pipe", "pipe"] };
  const child = startTiedToUs(() => startInBackground(codex, ["exec", "--json", ...args], options), env);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.setEncoding("utf8").on("data", (text: string) => {
      output[name] += text;
    });
  }
  const stop = (): void => endProgram(child);
  signal.addEventListener("abort", stop);
  await once(child, "close").finally(() => signal.removeEventListener("abort", stop));

  const whyStopped = signal.aborted ? String(signal.reason) : output.stderr.trim();
  return readReport(output.stdout, whyStopped || "Codex ended before the turn did.");
}

/** `whyStopped` is the failure of a turn that neither completed nor failed. */
function readReport(stdout: string, whyStopped: string): ExecReport {
  // What follows the last newline is empty, or was cut short.
  const lines = stdout.split("\n").slice(0, -1);
  const events = lines.filter((line) => line.startsWith("{")).map((line): ExecEvent => JSON.parse(line));
  const items = events.flatMap(({ type, item }) => (type === "item.completed" && item ? [item] : []));
  const failure = events.find(({ type }) => type === "turn.failed")?.error?.message ?? whyStopped;
  return {
    failure: events.some(({ type }) => type === "turn.completed") ? undefined : failure,
    answer: items.findLast(({ type }) => type === "agent_message")?.text ?? "",
    // Codex 0.144 may exit before it reports the end of a quick command.
    actions: events.flatMap(({ item }) =>
      item?.status === "completed" || item?.type === "command_execution" ? item.type : [],
    ),
  };
}
