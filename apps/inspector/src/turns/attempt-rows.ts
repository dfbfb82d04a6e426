import type { Attempt, Span, Trace, WholeTexts } from "@dragoman/proxy/traces";
import { duration } from "../parts";

export interface TimelineRow extends Span {
  /** The same while the turn runs and after, so that an open row stays open. */
  key: string;
  tone: "waiting" | "failed" | "reasoning" | "output";
  /** Shown when the row is open, if there is more to say than `text`. */
  more?: string | undefined;
  /** Its form and notes follow the row. */
  attempt?: Attempt;
}

/** Each attempt, and each wait between two. */
export function attemptRows(trace: Trace, whole: WholeTexts | undefined): TimelineRow[] {
  return trace.attempts.flatMap((attempt, at): TimelineRow[] => {
    const { provider, model, remedy, atMs, status = 0, failure, wait } = attempt;
    const nextMs = trace.attempts[at + 1]?.atMs;
    const endMs = nextMs ?? trace.durationMs;
    // An earlier attempt is over, whatever becomes of the turn.
    const outcome = nextMs === undefined ? trace.outcome : undefined;
    const request: TimelineRow = {
      key: `attempt ${at}`,
      attempt,
      label: `${at + 1}. ${provider}/${model}${remedy ? ` (${remedy})` : ""}`,
      text: describeAttempt(attempt, outcome),
      more: failure && [failure.message, whole?.failures[at]].filter(Boolean).join("\n\n"),
      fromMs: atMs,
      toMs: wait?.fromMs ?? endMs,
      tone: failure || status >= 300 ? "failed" : "waiting",
    };
    if (!wait) return [request];
    const text = describeWait(wait, endMs, outcome);
    return [request, { key: `wait ${at}`, label: "pause", text, fromMs: wait.fromMs, toMs: endMs, tone: "waiting" }];
  });
}

function describeAttempt({ isSent, status, failure }: Attempt, outcome: Trace["outcome"] | undefined): string {
  const answer = status ? `HTTP ${status}` : isSent ? "no reply" : "not sent";
  if (failure) return `${answer}, ${failure.code}`;
  if (outcome === "running" && !isSent) return "being prepared";
  if (outcome === "running") return status ? `${answer}, being read` : "waiting for a reply";
  return outcome === "cancelled" ? `${answer}, cancelled` : answer;
}

function describeWait(
  { fromMs, toMs }: NonNullable<Attempt["wait"]>,
  endMs: number,
  outcome: Trace["outcome"] | undefined,
): string {
  if (outcome === "running") return `asks again in ${duration(Math.max(0, toMs - endMs))}`;
  return `${outcome === "cancelled" ? "cancelled after" : "waited"} ${duration(endMs - fromMs)}`;
}
