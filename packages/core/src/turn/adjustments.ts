/** How a repeated request differs from the first. None of it enters Codex's history. */
export interface Adjustments {
  /** A last user message that says what was wrong with the previous reply. */
  nudge: string;
  /** How hard to cut tool output so that a summary request fits. 0 for not at all. */
  trimLevel: number;
  /** Whether a reasoning item's `encrypted_content` may be replayed. */
  replays(content: string): boolean;
}
