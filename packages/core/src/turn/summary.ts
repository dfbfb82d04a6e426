import { callsOf, type Step, textContent, textOf } from "./prompt";

export const SUMMARY_REQUEST = `Stop working and write a summary that will replace this conversation. Whoever continues will see only your summary and the user's messages, so include:

- the goal, with every constraint and preference that the user gave;
- what is done, with file paths, commands and their results;
- what you learned, the decisions you made and why, and what failed;
- what is in progress, and the next steps.

Answer in plain text, and call no tools.`;

/** Characters kept of each old result, by level. */
export const TRIM_LEVELS = [2000, 200];

/** Shortens tool output, oldest first: the last step's results are cut only at the last level. */
export function trimResults(steps: readonly Step[], level: number): void {
  const kept = (TRIM_LEVELS[level - 1] ?? 0) / 2;
  const replies = steps.filter((step) => step.role === "assistant");
  for (const call of (level < TRIM_LEVELS.length ? replies.slice(0, -1) : replies).flatMap(callsOf)) {
    const text = textOf(call.result) || "[An image.]";
    const short = `${text.slice(0, kept)}\n[…]\n${text.slice(-kept)}`.toWellFormed();
    call.result = textContent(text.length > 2 * kept ? short : text);
  }
}
