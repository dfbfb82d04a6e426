import { countNotes, formatCost, type ListedTrace } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { Badge, count } from "../parts";

const TONES = { completed: "good", failed: "bad", incomplete: "warn", cancelled: "plain", running: "plain" } as const;

/** A turn's outcome, and what stands out about it. */
export function Marks({ trace }: { trace: ListedTrace }): JSX.Element {
  const endsInWait = trace.attempts.at(-1)?.wait !== undefined;
  const counts = Object.entries({
    repaired: countNotes(trace, "repair"),
    rejected: countNotes(trace, "rejection"),
    retried: trace.attempts.filter(({ remedy }) => remedy && remedy !== "continuation").length,
  });
  const { cacheMiss } = trace;
  return (
    <>
      <Badge tone={TONES[trace.outcome]}>{trace.outcome}</Badge>
      {endsInWait && trace.outcome === "running" && <Badge tone="warn">waiting</Badge>}
      {counts.map(
        ([word, times]) =>
          times > 0 && (
            <Badge key={word} tone="warn">
              {times} {word}
            </Badge>
          ),
      )}
      {cacheMiss && (
        <Badge tone="warn">
          cache miss,{" "}
          {cacheMiss.cost === undefined ? `${count(cacheMiss.tokens)} tokens` : `+${formatCost(cacheMiss.cost)}`}
        </Badge>
      )}
      {[trace.user, trace.role, trace.isCompaction && "compaction", trace.copy && "redacted copy"].map(
        (label) =>
          label && (
            <Badge key={label} tone="plain">
              {label}
            </Badge>
          ),
      )}
    </>
  );
}
