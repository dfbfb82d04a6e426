import type { Span, Trace, WholeTexts } from "@dragoman/proxy/traces";
import { duration } from "../parts";

type Attempt = Trace["attempts"][number];

export interface TimelineRow extends Span {
  /** The same while the turn runs and after, so that an open row stays open. */
  key: string;
  tone: "waiting" | "failed" | "reasoning" | "output";
  /** Shown when the row is open, if there is more to say than `text`. */
  more?: string | undefined;
}

/** Each request to a provider, each wait between two, and each request that could not be sent. */
export function attemptRows(trace: Trace, whole: WholeTexts | undefined): TimelineRow[] {
  const unsent = (trace.unsent ?? []).map(
    ({ provider, atMs, failure }, at): TimelineRow => ({
      key: `unsent ${at}`,
      label: `not sent to ${provider}`,
      text: failure.code,
      more: failure.message,
      fromMs: atMs,
      toMs: atMs,
      tone: "failed",
    }),
  );
  const sent = trace.attempts.flatMap((attempt, at): TimelineRow[] => {
    const { provider, atMs, status = 0, failure, wait } = attempt;
    const nextMs = trace.attempts[at + 1]?.atMs;
    const endMs = nextMs ?? trace.durationMs;
    // An earlier attempt is over, whatever becomes of the turn.
    const outcome = nextMs === undefined ? trace.outcome : undefined;
    const request: TimelineRow = {
      key: `attempt ${at}`,
      label: `request to ${provider}`,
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
  return [...sent, ...unsent];
}

function describeAttempt({ status, failure }: Attempt, outcome: Trace["outcome"] | undefined): string {
  const answer = status ? `HTTP ${status}` : "no reply";
  if (failure) return `${answer}, ${failure.code}`;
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
