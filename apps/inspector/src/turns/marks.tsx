import { countNotes, type Trace } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { Badge } from "../parts";

const TONES = { completed: "good", failed: "bad", incomplete: "warn", cancelled: "plain", running: "plain" } as const;
const COUNTED = { repair: "repaired", rejection: "rejected", retry: "retried" } as const;

/** A turn's outcome, and what stands out about it. */
export function Marks({ trace }: { trace: Trace }): JSX.Element {
  const counts = (Object.keys(COUNTED) as (keyof typeof COUNTED)[]).map(
    (kind) => [COUNTED[kind], countNotes(trace, kind)] as const,
  );
  return (
    <>
      <Badge tone={TONES[trace.outcome]}>{trace.outcome}</Badge>
      {counts.map(
        ([word, times]) =>
          times > 0 && (
            <Badge key={word} tone="warn">
              {times} {word}
            </Badge>
          ),
      )}
      {[trace.user, trace.role, trace.isCompaction && "compaction"].map(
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
