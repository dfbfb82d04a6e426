import { quote } from "shlex";
import type { Dialect } from "./shell";
import { quoteForPowerShell } from "./windows-words";

/** How one kind of shell looks at files. The commands take what `path` returns. */
export interface FileCommands {
  quote(word: string): string;
  /** Quotes a path, and lets `~` still mean the home folder. */
  path(path: string): string;
  /** Quotes a regular expression for `rg`. */
  pattern(pattern: string): string;
  list(path: string): string;
  read(path: string): string;
  readLines(path: string, lines: { first: number; last: number }): string;
}

const IN_HOME = /^~[\\/]/;

function unixCommands(quote: FileCommands["quote"]): FileCommands {
  return {
    quote,
    path: (path) => (path.startsWith("~/") ? `~/${quote(path.slice(2))}` : quote(path)),
    pattern: quote,
    list: (path) => `ls -la ${path}`,
    read: (path) => `cat ${path}`,
    readLines: (path, { first, last }) => `sed -n ${first},${last}p ${path}`,
  };
}

const POWERSHELL: FileCommands = {
  quote: quoteForPowerShell,
  path: (path) =>
    IN_HOME.test(path) ? `(Join-Path $HOME ${quoteForPowerShell(path.slice(2))})` : quoteForPowerShell(path),
  pattern: (pattern) => quoteForPowerShell(withCodes(pattern, /"/)),
  list: (path) => `Get-ChildItem -Force -LiteralPath ${path}`,
  // Windows PowerShell 5.1 would read the system's code page.
  read: (path) => `Get-Content -LiteralPath ${path} -Encoding UTF8`,
  readLines: (path, { first, last }) =>
    `${POWERSHELL.read(path)} -TotalCount ${last} | Select-Object -Skip ${first - 1}`,
};

const CMD: FileCommands = {
  quote: quoteForCmd,
  path: (path) => quoteForCmd(path.replace(IN_HOME, "%USERPROFILE%/").replaceAll("/", "\\")),
  pattern: (pattern) => quoteForCmd(withCodes(pattern, /["% ]/)),
  list: (path) => `dir /a ${path}`,
  read: (path) => `type ${path}`,
  readLines: (path, { first }) => `more +${first - 1} ${path}`,
};

export const FILE_COMMANDS: Record<Dialect, FileCommands> = {
  posix: unixCommands(quoteForPosix),
  powershell: POWERSHELL,
  cmd: CMD,
  other: unixCommands(quoteForFish),
};

/** zsh reads a bare `=ls` as the path of that program. */
export function quoteForPosix(word: string): string {
  const quoted = quote(word);
  return /^=./.test(quoted) && quoted === word ? `'${word}'` : quoted;
}

/** In fish, a backslash can escape the closing quote. Outside quotes it reads as in a POSIX shell. */
function quoteForFish(word: string): string {
  return word.split("\\").map(quoteForPosix).join("\\\\");
}

function quoteForCmd(word: string): string {
  return /[\s&|<>^(),;=%]/.test(word) ? `"${word}"` : word;
}

/** Spells characters that the shell would lose by their codes, as in `\x22`. */
function withCodes(pattern: string, lost: RegExp): string {
  return pattern.replace(/\\?(.)/g, (whole: string, character: string) =>
    lost.test(character) ? `\\x${character.charCodeAt(0).toString(16)}` : whole,
  );
}
