/** A fence, inline code, a block quote, or lines indented after a blank one. */
const QUOTED =
  /^[ \t]*(`{3,}|~{3,})[\s\S]*?(?:^[ \t]*\1|(?![\s\S]))|``[^\n]{1,500}?``|`[^`]{1,500}`|^> .*|(?<=^\n)(?:(?: {4}|\t).*\n?)+|(?<![\s\S])(?: {4}|\t).*/gm;
/** Models also open a fence at the end of a sentence, close it at the end of its last line, or never close it. */
const FENCE =
  /(`{3,9}|~{3,9})[^\n`{[]{0,40}\n?([\s\S]*?)(?:^[ \t]*\1|(?<=[}\]] ?)\1(?=\s|$)(?![^\n]{0,200}")|\1$|(?![\s\S]))/gm;

/** The text with a backtick for each character that Markdown shows as code or as a quotation. */
export function blankQuoted(text: string): string {
  return text.replace(QUOTED, (quoted) => quoted.replace(/./g, "`"));
}

/** What is inside each fence, and all that is outside them. */
export function splitFences(text: string): { contents: string[]; outside: string } {
  const contents: string[] = [];
  const outside = text.replace(FENCE, (_fence, _marks, content: string) => {
    contents.push(content.trim());
    return "\n";
  });
  return { contents, outside };
}
