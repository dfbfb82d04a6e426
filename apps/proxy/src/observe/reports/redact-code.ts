import type { NameRedactor } from "./redact-names";
import { isToolName } from "./vocabulary";

const anyOf = (...patterns: RegExp[]): string => patterns.map(({ source }) => source).join("|");

/** The grammar of patches, scripts and call markup. A word counts only with the signs that make it grammar. */
const GRAMMAR = anyOf(
  /\*\*\* ?(?:(?:Begin|End) Patch|End of File|Move to:|(?:[Aa]dd|[Cc]reate|[Uu]pdate|[Ee]dit|[Dd]elete) [Ff]ile:)/,
  /\/dev\/null\b|diff --git\b|EOF\b|\[(?:DONE|\/?TOOL_CALLS?|CALL_ID|ARGS)\]/,
  /\.(?:png|jpe?g|gif|webp)(?=\\*"|$)/,
  /@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@/,
  /(?<=" )string="(?:true|false)"|function(?=<｜)|<\|(?:im_end|endoftext|observation)\|>/,
  /(?:```|~~~)(?:json|js|javascript|diff|patch|bash|sh|xml)\b/,
  /(?<=[:,[]\s{0,8})(?:true|false|null|True|False|None)(?=\s*[,}\]])/,
  /(?:const|let|var) (?=[\w$]+ ?=|[[{])|(?:await|new|throw new) (?=[\w$.]+\()|async (?=\()/,
  /(?:if|for|while|catch|function|import|require|text|console\.log|JSON\.stringify|Promise\.all) ?(?=\()/,
  /(?:try|else|catch) ?(?=\{)|(?<=\((?:const|let) [\w$]+) of |(?:tools|functions)\.(?=\w+[(:<])/,
  /(?:bash|zsh|sh) -l?c\b|(?<=["'])-(?:l?c|Command)(?=\\*["'])|cd (?=\S+ &&)/,
  /<\/?(?:think(?:ing)?|thought|tool_calls?|function(?:_calls)?|parameter|arg_key|arg_value|invoke)\b(?: name=)?/,
  /<\/?[｜|]{1,2}(?:(?:DSML|tool|calls?|function|invoke|parameter|section|argument|begin|end|sep|of|sentence)[｜|▁_]{0,2})+(?: name=)?/,
);
const ESCAPE = /\\u[\da-fA-F]{4}|\\[\\"nrtbf/]/;
const NUMBER = /\d+(?:\.\d+)?(?:e[+-]?\d+)?(?![\p{L}\p{N}_])/u;
/** A run of signs that no grammar has may be a password. */
const SIGNS = /[!#$%&?@^][!#$%&*+?@^~|]{2,}/;
const WORD = /[\p{L}\p{N}\p{M}_]+(?:-[\p{L}\p{N}\p{M}_]+)*|[^\t\n\r -~]/u;
const TOKEN = new RegExp(`(${GRAMMAR})|${anyOf(ESCAPE, NUMBER, SIGNS, WORD)}`, "gu");
const PLAIN_TOKEN = new RegExp(anyOf(ESCAPE, SIGNS, WORD), "gu");

const PATCH = /\*\*\* (?:Add|Update) File:.*?(?:\*\*\* End Patch|$)/gs;
/** A line of a file in a patch, which may be inside a string. */
const FILE_LINE = /(?<=(?:\n|\\n)[+ -])(?:(?!\\n)[^\n])+/g;

/** What comes before and after a name: a key, a whole string, a tool that a script calls, and the forms of markup. */
const KEY_PLACE = [/[{,]\s*\\*["']?$/, /^\\*["']?\s*:/] as const;
const NAME_PLACES = [
  KEY_PLACE,
  [/^$|["']$/, /^$|^\\*["']/],
  [/(?:tools|functions)\.$/, /^[(:<]/],
  [/[=<]$|<\/$/, /^>/],
  [/[>\]]\s*$/, /^\s*(?:[<{]|\[ARGS)/],
] as const;
const SURROUNDINGS = 24;

/** Marks what is gone, until neighbours have been joined. */
const GONE = "\uE000";
const GONE_IN_A_ROW = /(?:\uE000|\b(?<!@@ -[\d,+ ]{0,8})1(?:000)?)(?:[ !#$%&*+./?@^_~|-]*(?:\uE000|1(?:000)?\b))+/g;

/**
 * For arguments, scripts, patches and markup. Their grammar stays, and names get their stand-ins where a name belongs.
 * Each run of other words becomes one `x`, however common they are.
 */
export function redactCode(given: string, names: NameRedactor): string {
  const text = given.replace(PATCH, (patch) => patch.replace(FILE_LINE, (line) => line.replace(PLAIN_TOKEN, erase)));
  const replaced = text.replace(TOKEN, (token: string, grammar: string | undefined, at: number) => {
    if (grammar) return grammar.replace(/[1-9]\d*/g, "1");
    if (token.startsWith("\\") || token === GONE) return erase(token);
    const before = text.slice(Math.max(0, at - SURROUNDINGS), at);
    const after = text.slice(at + token.length, at + token.length + SURROUNDINGS);
    const isAt = ([opening, closing]: readonly [RegExp, RegExp]): boolean =>
      opening.test(before) && closing.test(after);
    // Keys must stay apart, or an object would have the same one twice.
    if (isAt(KEY_PLACE)) return names.name(token);
    if (/^\d[\d.]*(?:e[+-]?\d+)?$/.test(token)) return token.length > 3 ? "1000" : "1";
    const known = isToolName(token) ? token : names.recall(token);
    return known && (/[a-z]_/.test(token) || NAME_PLACES.some(isAt)) ? known : GONE;
  });
  return replaced.replace(GONE_IN_A_ROW, GONE).replaceAll(GONE, "x");
}

/** A short escape is grammar. A long one spells a character. */
function erase(token: string): string {
  return /^\\.$/.test(token) ? token : GONE;
}
