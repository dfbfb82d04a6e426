import type { Trace, WholeTexts } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Diff } from "../diff/diff";
import { findChanges } from "../diff/find-changes";
import { Badge, count, Quotes } from "../parts";

/** Where a note's two texts are not one thing before and after a change. */
const LABELS: Record<string, [before: string, after: string]> = {
  rejection: ["The call", "The model was told"],
  retry: ["Cause", "The model was told"],
};
const JSON_STRING = /"(?:[^"\\]|\\.)*"/g;

export function Notes({ trace, whole }: { trace: Trace; whole: WholeTexts | undefined }): JSX.Element | null {
  const { notes, notesLeftOut } = trace;
  if (notes.length === 0) return null;
  return (
    <section>
      <h2>What Dragoman changed</h2>
      {notes.map((note, at) => {
        const { kind, message, before, after } = { ...note, ...whole?.notes[at] };
        const [beforeLabel, afterLabel] = LABELS[kind] ?? ["Before", "After"];
        return (
          <div key={at} class="note">
            <Badge tone={kind === "rejection" ? "bad" : kind === "history" || kind === "dropped" ? "plain" : "warn"}>
              {kind}
            </Badge>
            {message}
            {kind === "repair" && before && after ? (
              <Repair before={before} after={after} />
            ) : (
              <Quotes texts={{ [beforeLabel]: before, [afterLabel]: after }} />
            )}
          </div>
        );
      })}
      {notesLeftOut && <p class="faint">Further changes that were not kept: {count(notesLeftOut)}.</p>}
    </section>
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
