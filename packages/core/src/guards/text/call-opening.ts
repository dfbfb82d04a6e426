/** An opening tag or special token that speaks of a call. Plain HTML does not. */
export const CALL_TAG = /^(?:<(?!\|?\/)[^\s>]{0,40}?(?:tool|call|func|invoke|[|｜])|\[(?:TOOL|CALL|FUNC))/i;
export const PROSE = /\p{L}+,? \p{L}+,? \p{L}+[ ,.:]|\p{L}[.!?]\s|^\s*[-*] /mu;
/** A bracket in a line of words, such as `[0, 5) is the range`. */
const IN_WORDS = /^[<[][^\n"'>{]*[\p{L}).:]\r?\n/u;

export interface Opening {
  markup: string;
  hasCallTag: boolean;
}

/** The markup that leads up to a name: from the first bracket that is still open there, and that no prose follows. */
export function openingOf(before: string): Opening {
  const starts = [...before.matchAll(/[<{[]/g)].map(({ index }) => index).filter((at) => isOpen(before, at));
  const rests = starts.map((at) => before.slice(at)).filter((rest) => !PROSE.test(rest) && !/`|\]\(/.test(rest));
  return { markup: rests[0] ?? "", hasCallTag: rests.some((rest) => CALL_TAG.test(rest)) };
}

function isOpen(before: string, at: number): boolean {
  const rest = before.slice(at);
  if (IN_WORDS.test(rest) && !CALL_TAG.test(rest)) return false;
  if (!rest.startsWith("<")) return (/^\[\w+\]/.test(rest) && CALL_TAG.test(rest)) || !isClosed(rest);
  const name = /^<([^\s>=]*)/.exec(rest)?.[1] ?? "";
  if (name && rest.includes(`</${name}>`)) return false;
  // Not a closing or empty tag, a comparison, or a type such as `Vec<T>`.
  return CALL_TAG.test(rest) || (/^<(?:$|\p{L}(?![^>]*\/>))/u.test(rest) && !/\w/.test(before.charAt(at - 1)));
}

/** Whether the bracket that the text starts with is closed in it. */
function isClosed(text: string): boolean {
  let depth = 0;
  for (const character of text) {
    if (character === "{" || character === "[") depth++;
    else if ((character === "}" || character === "]") && --depth === 0) return true;
  }
  return false;
}
