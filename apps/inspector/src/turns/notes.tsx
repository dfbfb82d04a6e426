import type { Trace, WholeTexts } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Diff } from "../diff/diff";
import { findChanges } from "../diff/find-changes";
import { Badge, Quotes } from "../parts";

/** Where a note's two texts are not one thing before and after a change. */
const LABELS: Record<string, [before: string, after: string]> = {
  rejection: ["The call", "The model was told"],
  retry: ["Cause", "The model was told"],
};
const JSON_STRING = /"(?:[^"\\]|\\.)*"/g;

interface NotesProps {
  trace: Trace;
  /** Which of the trace's notes to show. */
  places: number[];
  whole: WholeTexts | undefined;
}

export function Notes({ trace, places, whole }: NotesProps): JSX.Element {
  return (
    <>
      {places.map((at) => {
        const note = trace.notes[at];
        return note && <Note key={at} {...note} {...whole?.notes[at]} />;
      })}
    </>
  );
}

function Note({ kind, topic, message, before, after }: Trace["notes"][number]): JSX.Element {
  const [beforeLabel, afterLabel] = LABELS[kind] ?? ["Before", "After"];
  // These quote the failure that led to them, which the attempt before has in full.
  const isRemedy = kind === "retry" || topic === "settings";
  return (
    <div class="note">
      <Badge tone={kind === "rejection" ? "bad" : kind === "history" || kind === "dropped" ? "plain" : "warn"}>
        {kind}
      </Badge>
      {message}
      {kind === "repair" && before && after ? (
        <Repair before={before} after={after} />
      ) : (
        <Quotes texts={{ [beforeLabel]: isRemedy ? undefined : before, [afterLabel]: after }} />
      )}
    </div>
  );
}

/** A freeform tool's text comes inside JSON and leaves without it, so each escape in it would show as a change. */
function Repair({ before, after }: { before: string; after: string }): JSX.Element {
  const compared = useMemo(() => {
    const unescaped = before.replace(JSON_STRING, withoutEscapes);
    const isCloser = after.includes("\n") && changedCharacters(unescaped, after) < changedCharacters(before, after);
    return isCloser ? unescaped : before;
  }, [before, after]);
  return (
    <>
      <Diff before={compared} after={after} />
      <details>
        <summary class="faint">Both as written{compared !== before && ", with their JSON escapes"}</summary>
        <Quotes texts={{ Before: before, After: after }} />
      </details>
    </>
  );
}

function withoutEscapes(literal: string): string {
  try {
    return `"${JSON.parse(literal)}"`;
  } catch {
    // A string that is not JSON may be the very thing that was repaired.
    return literal;
  }
}

function changedCharacters(before: string, after: string): number {
  return findChanges(before, after).reduce(
    (sum, { added, removed, value }) => sum + (added || removed ? value.length : 0),
    0,
  );
}
