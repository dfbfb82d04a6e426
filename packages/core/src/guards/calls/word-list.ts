import { parseJson } from "../../json/parse";
import { type Problem, problem } from "../../tools/problem";
import { quoteForPosix } from "./file-commands";
import { dialectOf } from "./shell";
import { doubtfulWord, joinForCmd, joinForPowerShell } from "./windows-words";

/** `[ "$CI" ]` is JSON too, but it is the shell's test. */
const OPENS_A_LIST = /^\s*\[(?:"|\s+"[^"]*"\s*,)/;

/** Words that a shell would act on and a program would take as text. */
const SHELL_SYNTAX = [
  // An operator or a redirection, alone or before its target. `<div>` is neither.
  /^\s*(?:[;&|]|(?:\d*|\*)>|\d*<(?![^<>]+>))/,
  /^(?:[()#]|[ \t\r]*\n\s*)$/,
  // Commands joined without spaces.
  /^[\w./-]+(?:&&|\|\||;)[\w.-]+$/,
  // A path that only a shell can find.
  /^(?:~|\$\w+|\$\{\w+\})\/|^~$/,
  /^(?:~|\$(?:home|pwd|psscriptroot))\\|^(?:\$env:\w+|\$\{env:[^}]+\}|%\w{2,}%)[\\/]/i,
];
const ENDS_IN_OPERATOR = /^\S+[;&|]$|^\w[^\s<]*>$|\s(?:&&|\|\|?|&)\s*$/;
/** By name, or where Windows installs it. Any other path may be another program. */
const POWERSHELL =
  /^(?:[a-z]:[\\/](?:Windows[\\/]System32[\\/]WindowsPowerShell[\\/]v1\.0|Program Files[\\/]PowerShell[\\/]7)[\\/])?(?:powershell|pwsh)(?:\.exe)?$/i;
const FIND_ACTIONS = ["-exec", "-execdir", "-ok", "-okdir"];

/** The words of a command that was given as a list, or as the JSON text of one. */
export function readWordList(value: unknown): string[] | undefined {
  const list = typeof value === "string" && OPENS_A_LIST.test(value) ? parseJson(value) : value;
  if (!Array.isArray(list) || list.length === 0) return undefined;
  return list.every((word) => typeof word === "string") ? list : undefined;
}

/** A command line that runs exactly these words in the shell, if they have one reading. */
export function commandLineOf(words: readonly string[], shell: string): string | Problem {
  const script = scriptFor(shell, words);
  if (script !== undefined) return script;
  const doubtful = findDoubtfulWord(words);
  if (doubtful !== undefined) return doubtfulWord(doubtful);
  switch (dialectOf(shell)) {
    case "posix":
      return words.map(quoteForPosix).join(" ");
    case "powershell":
      return joinForPowerShell(words, shell);
    case "cmd":
      return joinForCmd(words);
    case "other":
      if (words.every((word) => /^[\w./:-]+$/.test(word))) return words.join(" ");
      return problem("a list of words cannot be quoted for this shell.");
  }
}

/** The script in `bash -lc SCRIPT`, if that is the shell in use. Another shell could read it differently. */
export function scriptFor(shell: string, words: readonly string[]): string | undefined {
  const [program = "", flag = "", script] = words;
  if (dialectOf(shell) === "powershell") return powerShellScript(words);
  if (words.length !== 3) return undefined;
  if (shell === "cmd") return /^cmd(?:\.exe)?$/i.test(program) && /^\/c$/i.test(flag) ? script : undefined;
  const named = /^(?:(?:\/usr)?\/bin\/)?((?:ba|z)?sh)$/.exec(program)?.[1];
  if (named === undefined || !/^-l?c$/.test(flag)) return undefined;
  return shell === named || shell === "" ? script : undefined;
}

/** Codex itself decides on the profile, as it does on a login shell. A script of `-` means standard input. */
function powerShellScript([program = "", ...rest]: readonly string[]): string | undefined {
  if (!POWERSHELL.test(program)) return undefined;
  const start = rest.findIndex((word) => !/^-(?:NoProfile|NoLogo|NonInteractive)$/i.test(word));
  const [flag = "", script, ...more] = rest.slice(start);
  return /^-c(?:ommand)?$/i.test(flag) && more.length === 0 && script !== "-" ? script : undefined;
}

function findDoubtfulWord(words: readonly string[]): string | undefined {
  const [program = ""] = words;
  if (!isProgramName(program, words.length)) return program;
  return words.find((word, index) => {
    if (program === "find" && belongsToFind(word, words, index)) return false;
    const isLast = index === words.length - 1;
    return SHELL_SYNTAX.some((pattern) => pattern.test(word)) || (!isLast && ENDS_IN_OPERATOR.test(word));
  });
}

/** A first word with `=` may be an assignment, and one with spaces a whole command, unless it is plainly a path. */
function isProgramName(word: string, wordCount: number): boolean {
  if (word.includes("=")) return false;
  return !/\s/.test(word) || (wordCount > 1 && /^(?:\/|\\\\|\.{1,2}\\|[A-Za-z]:[\\/])/.test(word));
}

/** `find` has brackets of its own, and ends each `-exec` with a semicolon. */
function belongsToFind(word: string, words: readonly string[], index: number): boolean {
  if (word !== ";") return word === "(" || word === ")";
  for (let at = index - 1; at > 0; at--) {
    const earlier = words[at] ?? "";
    if (FIND_ACTIONS.includes(earlier)) return true;
    if (earlier === ";" || earlier === "+") return false;
  }
  return false;
}
