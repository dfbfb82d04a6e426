import { oneLine } from "../../model/one-line";
import { type Problem, problem } from "../../tools/problem";

const VERBS = `add clear compare compress convert convertfrom convertto copy disable enable enter exit expand export find
  foreach format get group import install invoke join measure move new out pop push read receive register remove rename
  resolve restart select send set show sort split start stop tee test uninstall unblock update wait where write`;
/** `Get-ChildItem` is a cmdlet by its verb, and `docker-compose` is not. */
export const CMDLET_NAME = new RegExp(`(?<![\\w.-])(?:${VERBS.split(/\s+/).join("|")})-[a-z]{2,}(?![\\w.-])`, "i");
const CMDLET = new RegExp(`^${CMDLET_NAME.source}$`, "i");
/** The usual short names of cmdlets. Away from Windows, some of them are programs. */
const ALIAS = /^(?:cat|cd|copy|cp|del|dir|echo|gc|gci|kill|ls|md|mkdir|move|mv|ni|rd|ren|ri|rm|rmdir|sls|type)$/i;
const KEYWORD =
  /^(?:begin|break|catch|class|clean|configuration|continue|data|define|do|dynamicparam|else|elseif|end|enum|filter|finally|for|foreach|from|function|if|in|param|process|return|switch|throw|trap|try|until|using|var|while|workflow)$/i;
/** A first word that PowerShell would read as an expression, or as the dot that loads a script. */
const OPENS_AN_EXPRESSION = /^[$@[({'"]|^\.?$/;
const BARE_PROGRAM = /^(?:\.{1,2}[\\/])?[A-Za-z_][\w./\\-]*$/;
/** In quotes, a flag is a value. Other words that start with a dash need them: PowerShell splits `-Da.b` in two. */
const BARE_WORD = /^(?:--?[A-Za-z_][\w-]*|-\?|[A-Za-z_][\w./\\-]*|\.|0|[1-9]\d{0,8})$/;
const FLAG_WITH_VALUE = /^(-[A-Za-z_]\w*:)(.+)$/s;
const CONSTANT = /^\$(?:true|false|null)$/i;
/** Windows PowerShell 5.1 drops an empty argument to a program, and escapes neither of the others. */
const LOST_BY_OLD_POWERSHELL = /^$|"|^\S*\s.*\\$/s;
const BATCH_FILE = /\.(?:cmd|bat)$/i;
const CMD_SYNTAX = /[&|<>^%"\r\n]/;

const CMD_PROGRAM = /^[\p{L}\p{N}_.\\][\p{L}\p{N}_.:\\-]*$/u;
/** To cmd's own commands and to batch files, a comma or `=` is a space. After a flag, a program is meant. */
const CMD_WORD = /^[\p{L}\p{N}_./:\\@+~-]+$|^-[\p{L}\p{N}_./:\\@+~=,-]+$/u;

/** A PowerShell line in which each flag is a flag, and each other word is text. */
export function joinForPowerShell([program = "", ...rest]: readonly string[], shell: string): string | Problem {
  if (KEYWORD.test(program) || OPENS_AN_EXPRESSION.test(program)) return doubtfulWord(program);
  const lost = rest.find((word) => !survivesPowerShell(word, program, shell));
  if (lost !== undefined) return unquotableWord(lost);
  const start = BARE_PROGRAM.test(program) ? program : `& ${quoteForPowerShell(program)}`;
  const bindsParameters = isCmdlet(program) || /\.ps1$/i.test(program);
  if (!bindsParameters) return [start, ...rest.map(programArgument)].join(" ");
  if (!rest.includes("--")) return [start, ...rest.map(cmdletArgument)].join(" ");
  const end = rest.indexOf("--");
  const values = rest.slice(end + 1).map(quoteForPowerShell);
  return [start, ...rest.slice(0, end).map(cmdletArgument), "--", ...values].join(" ");
}

/** Only words that need no quotes: Codex escapes a quote with a backslash, which cmd does not understand. */
export function joinForCmd(words: readonly string[]): string | Problem {
  const lost = words.find((word, index) => !(index === 0 ? CMD_PROGRAM : CMD_WORD).test(word));
  return lost === undefined ? words.join(" ") : unquotableWord(lost);
}

/** PowerShell takes typographic quotes for quotes too. */
export function quoteForPowerShell(word: string): string {
  return `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
}

export function doubtfulWord(word: string): Problem {
  return problem(`in a list of words, "${oneLine(word, 80)}" could be shell syntax or plain text.`);
}

function unquotableWord(word: string): Problem {
  return problem(
    `in a list of words, "${oneLine(word, 80)}" cannot be quoted so that this shell passes it on unchanged.`,
  );
}

/** Codex says `powershell` for every version, so only `pwsh` is known to be a new one. */
function survivesPowerShell(word: string, program: string, shell: string): boolean {
  // This stops the parsing of a program's arguments even when it is quoted.
  if (word === "--%") return false;
  if (isCmdlet(program)) return true;
  if (BATCH_FILE.test(program)) return !CMD_SYNTAX.test(word) && !LOST_BY_OLD_POWERSHELL.test(word);
  return shell.startsWith("pwsh") || !LOST_BY_OLD_POWERSHELL.test(word);
}

function isCmdlet(program: string): boolean {
  return CMDLET.test(program) || ALIAS.test(program);
}

function programArgument(word: string): string {
  return BARE_WORD.test(word) ? word : quoteForPowerShell(word);
}

function cmdletArgument(word: string): string {
  const [, flag, value = ""] = FLAG_WITH_VALUE.exec(word) ?? [];
  if (flag === undefined) return programArgument(word);
  return flag + (CONSTANT.test(value) ? value : quoteForPowerShell(value));
}
