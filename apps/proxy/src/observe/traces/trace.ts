import type { AttemptStart, Note, Role, TurnResult, Usage, WireName } from "@dragoman/core";
import { oneLine } from "@dragoman/core/internal";
import type { ErrorCode } from "@dragoman/core/model";
import type { JobRole } from "../../services/job";

/** What happened to one request. */
export interface Trace {
  id: string;
  startedAt: number;
  /** Set on a redacted copy of a turn whose proxy has exited. An older one has no times, so its zeros mean nothing. */
  copy?: { hasTimes: boolean; blamed?: string | undefined };
  threadId?: string | undefined;
  /** The thread that started this one, as a sub-agent or a review. */
  parentThreadId?: string | undefined;
  /** The user's own thread, which pays for this request. Absent for work that Codex does outside any. */
  rootThreadId?: string | undefined;
  /** The folder that Codex works in. For a person on a team's proxy, only its last name. */
  project?: string | undefined;
  /** The name of the token that it came with, if that is a person's. */
  user?: string | undefined;
  role?: Role | JobRole | undefined;
  isCompaction?: boolean;
  /** Codex asked for its own ends, as for a recap. */
  isCodexsOwn?: true;
  /** As Codex named it. */
  model: string;
  attempts: Attempt[];
  outcome: TurnResult["status"] | "running";
  firstTokenMs?: number;
  durationMs: number;
  /** How many tool calls the reply held. */
  calls: number;
  /** Of all attempts together. */
  usage?: Usage | undefined;
  /** In US dollars, where the price is known. */
  cost?: number | undefined;
  /** `stack` is that of a bug in Dragoman, with secrets masked. `isShortened` says that `message` cuts the provider's words. */
  error?: { code: string; message: string; stack?: string | undefined; isShortened?: true };
  /** In the order that they were made. One that no attempt lists is the request's own. */
  notes: Note[];
  /** How many more there were than a trace keeps. */
  notesLeftOut?: number;
}

/** One request to a provider or a service, whether or not it could be sent. */
export interface Attempt {
  provider: string;
  model: string;
  /** Absent for a service that is no provider. */
  wire?: WireName;
  /** What led to it. A "continuation" follows a reply that the provider paused. */
  remedy?: AttemptStart["remedy"] | "continuation";
  /** The config settings by which its form differs from the model's own. */
  settings: AttemptStart["settings"];
  /** Its own, as places in the trace's `notes`. */
  notes: number[];
  isSent: boolean;
  /** When it was sent, or else begun, since the request began. */
  atMs: number;
  /** Absent if no reply came. */
  status?: number | undefined;
  /** Absent if it succeeded, still runs or was cancelled. */
  failure?: { code: ErrorCode; message: string } | undefined;
  /** The pause that was set before the next attempt. Its times count as `atMs` does. */
  wait?: { fromMs: number; toMs: number };
  /** Absent if the provider counted nothing. */
  usage?: Usage | undefined;
  cost?: number | undefined;
}

export function sentAttempts({ attempts }: Pick<Trace, "attempts">): Attempt[] {
  return attempts.filter(({ isSent }) => isSent);
}

/** Whether the provider gave it a whole answer. */
export function wasAnswered(attempt: Attempt, { attempts, outcome }: Pick<Trace, "attempts" | "outcome">): boolean {
  const hasEnded = attempt !== attempts.at(-1) || (outcome !== "running" && outcome !== "cancelled");
  return hasEnded && !attempt.failure && attempt.status !== undefined && attempt.status < 300;
}

/** The places of the notes that belong to no attempt. */
export function requestNotes({ notes, attempts }: Pick<Trace, "notes" | "attempts">): number[] {
  return [...notes.keys()].filter((at) => !attempts.some((attempt) => attempt.notes.includes(at)));
}

/** What some attempts used and cost together. */
export function totalOf(attempts: readonly Pick<Attempt, "usage" | "cost">[]): Pick<Attempt, "usage" | "cost"> {
  const usages = attempts.flatMap(({ usage }) => usage ?? []);
  const costs = attempts.flatMap(({ cost }) => cost ?? []);
  if (usages.length === 0) return {};
  const sum = (key: Exclude<keyof Usage, "charge" | "hourWriteTokens" | "isEstimated">): number =>
    usages.reduce((total, usage) => total + usage[key], 0);
  return {
    usage: {
      inputTokens: sum("inputTokens"),
      cachedTokens: sum("cachedTokens"),
      cacheWriteTokens: sum("cacheWriteTokens"),
      outputTokens: sum("outputTokens"),
      reasoningTokens: sum("reasoningTokens"),
      ...(usages.some(({ isEstimated }) => isEstimated) && { isEstimated: true }),
    },
    cost: costs.length > 0 ? costs.reduce((total, cost) => total + cost) : undefined,
  };
}

export function hasTimes({ copy }: { copy?: Trace["copy"] }): boolean {
  return copy?.hasTimes ?? true;
}

export function countNotes({ notes }: Pick<Trace, "notes">, kind: Note["kind"]): number {
  return notes.filter((note) => note.kind === kind).length;
}

/** The model that answered, or was last asked. */
export function servedModel(trace: Pick<Trace, "attempts" | "model">): string {
  const last = sentAttempts(trace).at(-1);
  return last ? `${last.provider}/${last.model}` : trace.model;
}

/** As `servedModel`, but if nothing was sent, the model that it was about to go to. */
export function askedModel(trace: Pick<Trace, "attempts" | "model">): string {
  const last = sentAttempts(trace).at(-1) ?? trace.attempts.at(-1);
  return last ? `${last.provider}/${last.model}` : trace.model;
}

export function formatCost(dollars: number): string {
  return `$${dollars.toFixed(dollars < 1 ? 4 : 2)}`;
}

/** Marks a figure that holds an estimate. */
export function markEstimate(figure: string, isEstimated: boolean | undefined): string {
  return isEstimated ? `~${figure}` : figure;
}

export function formatShare(part: number, whole: number): string {
  return `${Math.round((100 * part) / (whole || 1))}%`;
}

/** One line for a log. It leaves out the provider's own words, which may quote the prompt. */
export function logLine(trace: Trace): string {
  const { id, startedAt, user, role, outcome, durationMs, attempts, usage, cost, error } = trace;
  const parts = [
    `${new Date(startedAt).toTimeString().slice(0, 8)} ${id}`,
    [user, role, servedModel(trace)].filter(Boolean).join(" "),
    `${outcome} in ${(durationMs / 1000).toFixed(1)} s`,
  ];
  if (attempts.length > 1) parts.push(`${attempts.length} attempts`);
  if (usage) {
    const cached = formatShare(usage.cachedTokens, usage.inputTokens);
    parts.push(
      `${usage.inputTokens} in (${cached} cached), ${usage.outputTokens} out${usage.isEstimated ? ", estimated" : ""}`,
    );
  }
  if (cost !== undefined) parts.push(markEstimate(formatCost(cost), usage?.isEstimated));
  for (const kind of ["repair", "rejection", "downgrade"] as const) {
    const count = countNotes(trace, kind);
    if (count > 0) parts.push(`${count} ${kind}${count > 1 ? "s" : ""}`);
  }
  if (error) parts.push(error.code);
  return oneLine(parts.filter(Boolean).join(" | "), 1200);
}
