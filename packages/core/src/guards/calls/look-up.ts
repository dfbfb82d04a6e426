// Other agents' tools that only look at files. Each runs as a command, where no tool of ours does the job.
import { asString, type JsonObject } from "../../json/values";
import { asWholeNumber, isUsablePath, namesJob, PATH_KEY, readKeys } from "../../tools/file-call";
import { type Problem, problem } from "../../tools/problem";
import { READ, type ReadArguments } from "../../tools/shapes/read";
import { isOn } from "./call-keys";
import { FILE_COMMANDS, type FileCommands } from "./file-commands";
import type { Repairs } from "./parse-arguments";
import { dialectOf } from "./shell";

export interface LookUp {
  type: "look-up";
  command: string;
  workdir?: string;
}

interface Job {
  names: RegExp;
  keys: Record<string, RegExp>;
  /** `path` is quoted. */
  command(args: JsonObject, path: string, shell: FileCommands): Omit<LookUp, "type"> | undefined;
}

const USUAL_LINE_COUNT = 2000;
const OUTPUT_MODES: Record<string, string> = { content: "-n", files_with_matches: "-l", count: "-c" };
/** These only shorten or decorate what is shown. */
const SHOWN = /^(?:n|headlimit|limit|maxresults|linenumbers?)$/;

/** The folders before the first wildcard, and the rest. */
const ABSOLUTE_GLOB = /^(\/[^*?[{]+)(\/.+)$/;

const JOBS: readonly Job[] = [
  {
    names: /^(?:grep|rg|ripgrep|grepsearch|searchfilecontent|searchfiles)$/,
    keys: {
      path: PATH_KEY,
      pattern: /^(?:pattern|regexp?|query)$/,
      glob: /^(?:glob|include(?:pattern)?|filepattern)$/,
      type: /^type$/,
      mode: /^outputmode$/,
      ignoresCase: /^(?:i|ignorecase|caseinsensitive)$/,
      isCaseSensitive: /^casesensitive$/,
      isMultiline: /^multiline$/,
      A: /^(?:a|after(?:context)?)$/,
      B: /^(?:b|before(?:context)?)$/,
      C: /^(?:c|context(?:lines)?)$/,
      shown: SHOWN,
    },
    command(args, path, { quote, pattern }) {
      const mode = OUTPUT_MODES[asString(args.mode ?? "content")];
      if (!asString(args.pattern) || typeof mode !== "string") return undefined;
      const words = [
        mode,
        (isOn(args.ignoresCase) || args.isCaseSensitive === false) && "-i",
        isOn(args.isMultiline) && "-U --multiline-dotall",
        ...["A", "B", "C"].map(
          (flag) => (asWholeNumber(args[flag]) ?? 0) > 0 && `-${flag} ${asWholeNumber(args[flag])}`,
        ),
        asString(args.glob) && globOption(asString(args.glob), quote),
        asString(args.type) && `-t ${quote(asString(args.type))}`,
      ];
      return { command: `rg ${words.filter(Boolean).join(" ")} -e ${pattern(asString(args.pattern))} ${path}` };
    },
  },
  {
    names: /^(?:glob|globfilesearch|findfiles)$/,
    keys: { path: PATH_KEY, pattern: /^(?:glob|(?:glob)?pattern)$/, shown: SHOWN },
    command({ pattern, path }, _quoted, { quote }) {
      if (!asString(pattern)) return undefined;
      // rg matches a pattern below the folder that it runs in, so it has to run there.
      const [, root, rest] = ABSOLUTE_GLOB.exec(asString(pattern)) ?? [];
      const workdir = root ?? asString(path);
      return { command: `rg --files ${globOption(rest ?? asString(pattern), quote)}`, ...(workdir && { workdir }) };
    },
  },
  {
    names: /^(?:ls|list(?:dir|directory|files))$/,
    keys: { path: PATH_KEY },
    command: (_args, path, { list }) => ({ command: list(path) }),
  },
];

/** Nothing if the name is not that of such a tool. */
export function readLookUp(
  name: string,
  given: JsonObject,
  userShell: string,
  repairs: Repairs,
): LookUp | Problem | undefined {
  const dialect = dialectOf(userShell);
  const shell = FILE_COMMANDS[dialect];
  const isRead = namesJob(name, given, READ.otherNames, READ.editorCommand);
  const job = JOBS.find(({ names }) => namesJob(name, given, names));
  const { command: _, ...withoutCommand } = given;
  const read = job ? readKeys(given, job.keys, repairs) : isRead && READ.readArguments(withoutCommand, repairs);
  if (!read || read.type === "problem") return read || undefined;
  const path = read.args.file_path ?? (read.args.path || ".");
  const texts = Object.entries(read.args).flatMap(([key, value]) => (typeof value === "string" ? [[key, value]] : []));
  // A line break could start another command, and cmd has no way to quote these. A regular expression can spell them.
  const isQuotable = ([key, text = ""]: string[]): boolean =>
    !/\p{Cc}/u.test(text) && (dialect !== "cmd" || !/["%!]/.test(text) || (job === JOBS[0] && key === "pattern"));
  const quoted = isUsablePath(path) && texts.every(isQuotable) && shell.path(path.replace(/^-/, "./-"));
  const lookUp =
    quoted &&
    (job ? job.command(read.args, quoted, shell) : { command: readCommand(read.args as ReadArguments, quoted, shell) });
  return lookUp ? { type: "look-up", ...lookUp } : problem("these arguments cannot be made into a command.");
}

/** rg finds nothing for a pattern that starts with `./`, nor in a hidden folder unless it is told to look. */
function globOption(pattern: string, quote: FileCommands["quote"]): string {
  const glob = pattern.replace(/^\.\//, "/");
  return `${/(?:^|\/)\.[^/]+\//.test(glob) ? "--hidden " : ""}-g ${quote(glob)}`;
}

function readCommand({ offset, limit }: ReadArguments, path: string, shell: FileCommands): string {
  const first = offset ?? 1;
  return offset || limit
    ? shell.readLines(path, { first, last: first + (limit ?? USUAL_LINE_COUNT) - 1 })
    : shell.read(path);
}
