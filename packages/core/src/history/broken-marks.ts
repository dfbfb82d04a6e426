/** It has no width. With it after its first character, a mark that would hide text is plain text to Codex. */
export const WORD_JOINER = "\u2060";
const JOINER_IN_MARK = /(?<=[<:])\u2060(?=oai-mem-citation>|proposed_plan>|:git-)/g;

/** A message as its model wrote it. A model that saw the joiner might copy it into a file. */
export function restoreMarks(text: string): string {
  return text.replace(JOINER_IN_MARK, "");
}
