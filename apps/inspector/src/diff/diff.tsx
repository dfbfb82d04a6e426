import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { codePointOf, count } from "../parts";
import { findChanges } from "./find-changes";

/** What stays in view on each side of a change: up to three lines, and no more than this many characters. */
const CONTEXT = 160;
const LEADING_LINES = /^(?:[^\n]*\n?){3}/;
const INVISIBLE = /[^\P{Cc}\n\t]|\p{Cf}|[^\P{Z} ]/gu;

/** One text with what was removed and added marked in it. Long stretches without a change are folded. */
export function Diff({ before, after }: { before: string; after: string }): JSX.Element {
  const changes = useMemo(() => findChanges(before, after), [before, after]);
  return (
    <figure class="diff">
      <figcaption>
        <span class="removed">Removed</span> <span class="added">Added</span>
      </figcaption>
      <pre>
        {changes.map(({ value, added, removed }, at) => {
          if (removed) return <del key={at}>{madeVisible(value)}</del>;
          if (added) return <ins key={at}>{madeVisible(value)}</ins>;
          return <Unchanged key={at} text={value} isFirst={at === 0} isLast={at === changes.length - 1} />;
        })}
      </pre>
    </figure>
  );
}

function Unchanged({ text, isFirst, isLast }: { text: string; isFirst: boolean; isLast: boolean }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const head = isFirst ? "" : (LEADING_LINES.exec(text.slice(0, CONTEXT))?.[0] ?? "");
  const tail = isLast ? "" : text.slice(-CONTEXT).split("\n").slice(-3).join("\n");
  const folded = text.length - head.length - tail.length;
  if (isOpen || folded < CONTEXT) return <span>{text}</span>;
  return (
    <span>
      {head}
      <button type="button" class="fold" onClick={() => setIsOpen(true)}>
        Show {count(folded)} unchanged characters
      </button>
      {tail}
    </span>
  );
}

/** A change may be no more than a line break or a character without width. */
function madeVisible(text: string): string {
  return text.replace(INVISIBLE, (character) => `<${codePointOf(character)}>`).replaceAll("\n", "↵\n");
}
