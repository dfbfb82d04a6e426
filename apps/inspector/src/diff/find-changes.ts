import { type Change, diffChars, diffLines, diffWordsWithSpace } from "diff";

/** The time of a diff grows with the square of its edits. */
const MOST_EDITS = 1500;
/** Beyond this, the letters that two words share are chance. */
const MOST_EDITS_IN_A_WORD = 2;

/** The finest comparison that stays quick and readable. Without the added parts it is `before`, and without the removed `after`. */
export function findChanges(before: string, after: string): Change[] {
  const byWord = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS });
  if (byWord) return narrowToCharacters(byWord);
  return (
    diffLines(before, after, { maxEditLength: MOST_EDITS }) ?? [
      { value: before, removed: true, added: false, count: 1 },
      { value: after, removed: false, added: true, count: 1 },
    ]
  );
}

function narrowToCharacters(changes: Change[]): Change[] {
  const narrowed: Change[] = [];
  for (const change of changes) {
    const last = narrowed.at(-1);
    const finer =
      last?.removed && change.added && diffChars(last.value, change.value, { maxEditLength: MOST_EDITS_IN_A_WORD });
    if (finer) narrowed.splice(-1, 1, ...finer);
    else narrowed.push(change);
  }
  return narrowed;
}
