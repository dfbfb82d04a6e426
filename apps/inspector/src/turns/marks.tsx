import { countNotes, formatCost, type ListedTrace } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { Badge, count, type Tone } from "../parts";

const TONES = { completed: "good", failed: "bad", incomplete: "warn", cancelled: "plain", running: "plain" } as const;

/** A turn's outcome, and what stands out about it. The list's search finds each of them. */
export function marksOf(trace: ListedTrace): { tone: Tone; text: string }[] {
  const { outcome, cacheMiss } = trace;
  const counts = Object.entries({
    repaired: countNotes(trace, "repair"),
    rejected: countNotes(trace, "rejection"),
    retried: trace.attempts.filter(({ remedy }) => remedy && remedy !== "continuation").length,
  });
  const warnings = [
    outcome === "running" && trace.attempts.at(-1)?.wait !== undefined && "waiting",
    ...counts.map(([word, times]) => times > 0 && `${times} ${word}`),
    cacheMiss &&
      `cache miss, ${cacheMiss.cost === undefined ? `${count(cacheMiss.tokens)} tokens` : `+${formatCost(cacheMiss.cost)}`}`,
  ];
  const labels = [trace.user, trace.role, trace.isCompaction && "compaction", trace.copy && "redacted copy"];
  return [
    { tone: TONES[outcome], text: outcome },
    ...warnings.flatMap((text) => (text ? { tone: "warn" as const, text } : [])),
    ...labels.flatMap((text) => (text ? { tone: "plain" as const, text } : [])),
  ];
}

export function Marks({ trace }: { trace: ListedTrace }): JSX.Element {
  return (
    <>
      {marksOf(trace).map(({ tone, text }, at) => (
        <Badge key={at} tone={tone}>
          {text}
        </Badge>
      ))}
    </>
  );
}
