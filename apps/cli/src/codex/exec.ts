import { type RunOptions, runProgram } from "../system/run-program";
import type { Executable } from "./find";

/** What `codex exec --json` reported. */
export interface ExecReport {
  /** Why the turn did not finish. */
  failure?: string;
  /** The last thing that the model said. */
  answer: string;
  /** The types of the actions that Codex completed, such as `file_change`. */
  actions: string[];
}

interface ExecEvent {
  type: string;
  item?: { type: string; status?: string; text?: string };
  error?: { message: string };
}

/** Runs one turn of Codex out of sight. `args` are those of `codex exec`. A run that is stopped ends as a failure. */
export async function execCodex(codex: Executable, args: string[], options: RunOptions): Promise<ExecReport> {
  const { stdout, stderr } = await runProgram(codex, ["exec", "--json", ...args], options);
  const whyStopped = options.signal.aborted ? String(options.signal.reason) : stderr.trim();
  return readReport(stdout, whyStopped || "Codex ended before the turn did.");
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
