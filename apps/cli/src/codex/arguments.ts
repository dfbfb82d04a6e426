import { parseArgs } from "node:util";

/** How a Codex command is pointed at the proxy: by a profile and `-c`, by `-c` alone, or not at all. */
export type Connection = "profile" | "overrides" | "none";

/** What Dragoman needs to know of a Codex command line. */
export interface Invocation {
  connection: Connection;
  /** Whether it opens the terminal UI. */
  isInteractive: boolean;
  /** The last `-m`. */
  model?: string;
  /** The last `-p`. */
  profile?: string;
  /** The last `-C`. */
  folder?: string;
  /** The text of each `-c`, in order. */
  overrides: string[];
  /** What `--enable` and `--disable` set. */
  features: Record<string, boolean>;
  /** The long name of every option given. */
  options: ReadonlySet<string>;
  /** The arguments as typed, less each `-c` and `-p`. */
  rest: string[];
  /** Present for `resume` and `fork`. */
  reopening?: Reopening;
}

export interface Reopening {
  /** The id or name that was typed. */
  thread: string | undefined;
  /** The place of `resume` or `fork` in `rest`. */
  commandAt: number;
  /** The places in `rest` of the arguments that choose the thread. */
  choiceAt: number[];
}

type Token = NonNullable<ReturnType<typeof parseArgs>["tokens"]>[number];

// Only options that take a value must be listed, so that a value is not mistaken for a subcommand.
const OPTIONS = {
  config: { type: "string", short: "c" },
  profile: { type: "string", short: "p" },
  model: { type: "string", short: "m" },
  cd: { type: "string", short: "C" },
  image: { type: "string", short: "i" },
  sandbox: { type: "string", short: "s" },
  "ask-for-approval": { type: "string", short: "a" },
  "output-last-message": { type: "string", short: "o" },
  "add-dir": { type: "string" },
  enable: { type: "string" },
  color: { type: "string" },
  "cyber-access-program": { type: "string" },
  "output-schema": { type: "string" },
  "thread-source": { type: "string" },
  disable: { type: "string" },
  env: { type: "string" },
  listen: { type: "string" },
  "local-provider": { type: "string" },
  remote: { type: "string" },
  "remote-auth-token-env": { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "V" },
} as const;

/** These ask no model, or manage a daemon that would outlive a private proxy. */
const WITHOUT_PROXY = new Set([
  "app-server daemon",
  "app-server generate-json-schema",
  "app-server generate-ts",
  "app-server proxy",
  "completion",
  "doctor",
  "exec-server",
  "execpolicy",
  "features",
  "help",
  "login",
  "logout",
  "mcp",
  "plugin",
  "remote-control",
  "sandbox",
  "update",
]);

/** These refuse `-p`. One that some versions lack belongs here too: to them it is a prompt, which needs the proxy. */
const WITHOUT_PROFILE = new Set([
  "a",
  "app-server",
  "apply",
  "cloud",
  "debug app-server",
  "debug models",
  "mcp-server",
  "migrate-rollouts",
]);

/** These take a profile and do not open the terminal UI. */
const NON_INTERACTIVE = new Set([
  "archive",
  "debug",
  "delete",
  "e",
  "exec",
  "migrate-nfs-db",
  "queue",
  "review",
  "unarchive",
]);

export function readArguments(args: string[]): Invocation {
  const tokens = tokensOf(args);
  const end = tokens.find((token) => token.kind === "option-terminator")?.index ?? args.length;
  const words = tokens.flatMap((token) => (token.kind === "positional" && token.index < end ? [token.value] : []));
  const given = tokens.filter((token) => token.kind === "option");
  const options = new Set(given.map((token) => token.name));

  // Codex reads `-m=x` as `-m x`.
  const values = (name: string): string[] =>
    given.flatMap((token) => (token.name === name && token.value !== undefined ? [token.value.replace(/^=/, "")] : []));
  const movedToFront = new Set(
    given
      .filter((token) => (token.name === "config" || token.name === "profile") && token.value !== undefined)
      .flatMap((token) => (token.inlineValue ? [token.index] : [token.index, token.index + 1])),
  );

  const connection = options.has("help") || options.has("version") ? "none" : connectionOf(words);
  const rest = args.filter((_, index) => !movedToFront.has(index));
  return {
    connection,
    isInteractive: connection === "profile" && !NON_INTERACTIVE.has(words[0] ?? ""),
    model: values("model").at(-1),
    profile: values("profile").at(-1),
    folder: values("cd").at(-1),
    overrides: values("config"),
    features: Object.fromEntries([
      ...values("enable").map((name) => [name, true]),
      ...values("disable").map((name) => [name, false]),
    ]),
    options,
    rest,
    reopening: readReopening(tokensOf(rest), words),
  };
}

function tokensOf(args: string[]): Token[] {
  return parseArgs({ args, options: OPTIONS, strict: false, allowPositionals: true, tokens: true }).tokens;
}

function readReopening(tokens: Token[], words: string[]): Reopening | undefined {
  const depth = words[0] === "exec" || words[0] === "e" ? 1 : 0;
  const [command, first, second] = tokens.filter((token) => token.kind === "positional").slice(depth);
  if (!command || (words[depth] !== "resume" && words[depth] !== "fork")) return undefined;
  const last = tokens.filter((token) => token.kind === "option" && token.name === "last");
  // Beside `--last`, a lone word is the prompt.
  const named = first && (last.length === 0 || second) ? [first] : [];
  return {
    thread: last.length === 0 ? first?.value : undefined,
    commandAt: command.index,
    choiceAt: [...last, ...named].map((token) => token.index),
  };
}

/** The same arguments, with the thread given by its id. */
export function withThread(rest: string[], { commandAt, choiceAt }: Reopening, threadId: string): string[] {
  return rest.flatMap((arg, index) => {
    if (index === commandAt) return [arg, threadId];
    return choiceAt.includes(index) ? [] : [arg];
  });
}

/** The arguments of a `resume` or `fork`, as either command on one thread. `fork` refuses the options that widen a list. */
export function withCommand({ rest, reopening }: Invocation, command: "resume" | "fork", threadId: string): string[] {
  if (!reopening) return rest;
  const widening = tokensOf(rest)
    .filter((token) => token.kind === "option" && ["all", "include-non-interactive"].includes(token.name))
    .map((token) => token.index);
  const renamed = rest.map((arg, index) => (index === reopening.commandAt ? command : arg));
  return withThread(renamed, { ...reopening, choiceAt: [...reopening.choiceAt, ...widening] }, threadId);
}

function connectionOf([command = "", subcommand]: string[]): Connection {
  const listedIn = (commands: Set<string>): boolean =>
    commands.has(command) || commands.has(`${command} ${subcommand}`);
  if (listedIn(WITHOUT_PROXY)) return "none";
  return listedIn(WITHOUT_PROFILE) ? "overrides" : "profile";
}

/**
 * Puts `-p` and every `-c` before the subcommand, the one place where all commands take them. The user's own `-c`
 * must be among them: Codex 0.144 forgets the earlier ones when it meets one after a subcommand.
 */
export function writeArguments({
  profile,
  overrides,
  rest,
}: Pick<Invocation, "profile" | "overrides" | "rest">): string[] {
  return [...(profile === undefined ? [] : ["-p", profile]), ...overrides.flatMap((text) => ["-c", text]), ...rest];
}
