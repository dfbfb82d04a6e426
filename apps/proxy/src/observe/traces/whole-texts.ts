import type { Note } from "@dragoman/core/model";

const LONGEST_EXCERPT = 4000;
const MOST_CHARACTERS = 1_000_000;

/** What a trace holds only the start of. It is kept with the bodies, so it counts against their budget and goes with them. */
export interface WholeTexts {
  /** By the note's place in the trace. */
  notes: Record<number, Pick<Note, "before" | "after">>;
  /** The provider's answer to a failed attempt, or else its long error, by the attempt's place in the trace. */
  failures: Record<number, string>;
  /** The same for the failure that ended the turn. */
  error?: string | undefined;
  characters: number;
}

/** Gives `text` as far as the turn has room for it. */
export function keepWhole(whole: WholeTexts, text: string): string {
  const kept = excerpt(text, Math.max(LONGEST_EXCERPT, MOST_CHARACTERS - whole.characters));
  whole.characters += kept.length;
  return kept;
}

export function needsExcerpt(text = ""): boolean {
  return text.length > LONGEST_EXCERPT;
}

/** A copy, because a slice would keep the whole of a huge text alive. */
export function excerpt(text: string, longest = LONGEST_EXCERPT): string {
  if (text.length <= longest) return text;
  const left = (text.length - longest).toLocaleString("en");
  return Buffer.from(`${text.slice(0, longest)}… (${left} more characters were not kept)`).toString();
}
