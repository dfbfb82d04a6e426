import type { Note, Role, TurnResult, Usage } from "@dragoman/core";
import { oneLine } from "@dragoman/core/internal";

/** What happened to one request. */
export interface Trace {
  id: string;
  startedAt: number;
  model: string;
  outcome: TurnResult["status"];
  durationMs: number;
  role?: Role | undefined;
  /** How many tool calls the reply held. */
  calls: number;
  usage?: Usage;
  error?: { code: string; message: string };
  notes: Note[];
}

/** One line for the server's log. It holds no prompt. */
export function logLine({ id, model, outcome, durationMs, usage, error, notes }: Trace): string {
  const repairs = notes.filter((note) => note.kind === "repair").length;
  const parts = [
    id,
    model,
    outcome,
    `${(durationMs / 1000).toFixed(1)}s`,
    usage && `${usage.inputTokens} in, ${usage.outputTokens} out`,
    repairs > 0 && `${repairs} repaired`,
    error?.message,
  ];
  return oneLine(parts.filter(Boolean).join(" | "), 1200);
}
