import { parseScript } from "./literal";
import type { Dialect } from "./shell";
import { CMDLET_NAME } from "./windows-words";

const OPENERS = [
  /\/\/[ @]|\/\*[* ]/,
  /(?:const|var)\s+[\w$[{][^\n]{0,200}=/,
  /let\s+[\w$]+(?:\s+=|:\s|=\s*(?:await\s|[`[{]))/,
  /await\s+[\w$(]/,
  /(?:image|notify|store|require|(?:console|Promise)\.\w+)\((?!\)\s*\{)/,
  /for\s*(?:await\s*)?\(\s*(?:const|let|var)\b/,
  /\(?async\s*(?:\(|function)|function\s+\w+\s*\(\w/,
  /import\s[^\n]{1,200}\sfrom\s+["']/,
];
const OPENS_LIKE_A_SCRIPT = new RegExp(`^\\s*(?:${OPENERS.map((opener) => opener.source).join("|")})`);
/** Unquoted, these are syntax errors in a shell. */
const USES_CODE_MODE = /(?<![\w.$-]|::|\$\w{1,9}:|function )(?:tools(?:\.\w+|\[\s*\])\s*\(|text\((?!\)\s*\{))/;
const HERE_DOCUMENT = /<<-?[ \t]*\\?(["']?)([A-Za-z_]\w{0,40})\1/;
const POSIX_TEXT = /\\.|'[^']*'?|"[^"\\]*(?:\\.[^"\\]*)*"?|(?<=^|\s)#[^\n]*/gs;
const POWERSHELL_TEXTS = [
  /@(["'])[ \t]*\r?(?=\n).*?(?:\n\1@|$)/,
  /['\u2018-\u201b][^'\u2018-\u201b]*['\u2018-\u201b]?/,
  /["\u201c-\u201e][^"\u201c-\u201e`]*(?:`.[^"\u201c-\u201e`]*)*["\u201c-\u201e]?/,
  /`["'#]|<#.*?(?:#>|$)|(?<=^|[\s;])#[^\n]*/,
];
/** Quoted text, escapes and comments. Only in a POSIX shell does a backslash escape. */
const QUOTED_OR_COMMENT: Record<Dialect, RegExp> = {
  posix: POSIX_TEXT,
  powershell: new RegExp(POWERSHELL_TEXTS.map((text) => text.source).join("|"), "gs"),
  cmd: /\^.|"[^"\n]*"?|^[ \t]*(?:@?rem |::)[^\n]*/gim,
  other: POSIX_TEXT,
};
const SCRIPT_STRING = /'[^'\\]*(?:\\.[^'\\]*)*'?|"[^"\\]*(?:\\.[^"\\]*)*"?|`[^`\\]*(?:\\.[^`\\]*)*`?/gs;
const CALLS_A_FUNCTION = /(?:^|[\s;=({])[A-Za-z_][\w.]{0,80}\((?!\)\s*\{)/;
const HAS_SCRIPT_SYNTAX = /[\w\])]\(|=>|\b(?:const|let|var|await|new|throw)\b/;
/** A variable, an array or table, a type's member, or an operator such as `-eq`. */
const HAS_POWERSHELL_SYNTAX =
  /(?<![\w$])\$[\w(?]|@[({]|\]::|\s-(?:eq|ne|gt|ge|lt|le|not|and|or|match|like|join|split)\s/i;
/** In PowerShell, these brackets call nothing. */
const POWERSHELL_STATEMENT =
  /\b(?:if|elseif|for|foreach|while|until|switch|param|return|exit|(?:function|filter)\s+[\w-]+)\(/gi;
const HAS_SYNTAX_ONLY_OF_SCRIPTS = /=>|[=!]==|\b(?:const|let|var|await|new)\s+[\w$[{]/;
const CALLS_A_LOWER_CASE_METHOD = /\.[a-z]\w*\(/;

/** Whether text that was offered as a command is plainly JavaScript, even if it is broken. */
export function isPlainlyScript(text: string, dialect: Dialect): boolean {
  if (OPENS_LIKE_A_SCRIPT.test(text) || USES_CODE_MODE.test(unquoted(text, dialect))) return true;
  // A script's `\'` puts a shell's quotes out of step, so that what follows looks quoted.
  return USES_CODE_MODE.test(beforeHereDocument(text).replace(SCRIPT_STRING, "")) && parseScript(text) !== undefined;
}

/** For text that may be either. `ls -la` parses as JavaScript too, so what counts is that it calls or declares. */
export function isLikelyScript(text: string, dialect: Dialect): boolean {
  if (isPlainlyScript(text, dialect)) return true;
  if (HERE_DOCUMENT.test(text)) return false;
  const bare = unquoted(text, dialect);
  if (dialect === "powershell") return isScriptAndNotPowerShell(text, bare);
  if (bare.includes("$(")) return false;
  if (CALLS_A_FUNCTION.test(bare)) return true;
  return HAS_SCRIPT_SYNTAX.test(bare) && parseScript(text) !== undefined;
}

/** What a shell would read as its own syntax: no quoted text, and nothing from the first here-document on. */
export function unquoted(text: string, dialect: Dialect): string {
  return beforeHereDocument(text).replace(QUOTED_OR_COMMENT[dialect], "");
}

/** This holds in every shell, because Codex reads a patch's here-document itself. */
function beforeHereDocument(text: string): string {
  const start = text.search(HERE_DOCUMENT);
  return start < 0 ? text : text.slice(0, start);
}

/** Much of PowerShell parses as JavaScript, such as `if($a){$b.Trim()}`, so it takes more than that to be a script. */
function isScriptAndNotPowerShell(text: string, bare: string): boolean {
  const callsFunction = CALLS_A_FUNCTION.test(bare.replace(POWERSHELL_STATEMENT, "("));
  const hasScriptSyntax = HAS_SYNTAX_ONLY_OF_SCRIPTS.test(bare);
  if (HAS_POWERSHELL_SYNTAX.test(bare) || CMDLET_NAME.test(bare)) {
    return (callsFunction || hasScriptSyntax) && parseScript(text) !== undefined;
  }
  return (
    callsFunction || ((hasScriptSyntax || CALLS_A_LOWER_CASE_METHOD.test(bare)) && parseScript(text) !== undefined)
  );
}
