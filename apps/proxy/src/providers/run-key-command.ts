import type { ChildProcess } from "node:child_process";
import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { basename, delimiter, dirname } from "node:path";
import { oneLine } from "@dragoman/core/internal";
import { Failure } from "@dragoman/core/model";
import { type Environment, homeFolder } from "../home/paths";
import { SetupError } from "../home/setup-error";
import { withVariables } from "../home/variables";
import { endProgram, executableAt, findProgram, startInBackground } from "../programs";
import { pathName } from "../programs/search-path";
import { maskSecrets } from "../upstream/mask-secrets";

/** Long enough to unlock a vault. */
const LIMIT_MS = 60_000;
const MOST_BYTES = 64 * 1024;
/** An agent that the program left running may hold its pipes open for good. */
const DRAIN_MS = 200;

export interface KeyOptions {
  /** The command that signs the user in, to be named when this one fails. */
  login?: string | undefined;
  /** If it prints AWS credentials, they sign a key for this region. Empty if the region is not known. */
  awsRegion?: string | undefined;
}

interface Ending {
  output: string;
  errors: string;
  problem: string | undefined;
}

/** The key that a program prints. A `Failure` quotes neither its output nor its arguments: both may be secret. */
export async function runKeyCommand(
  [program = "", ...args]: readonly string[],
  env: Environment,
  earlierKeys: readonly string[],
  { login, awsRegion, limitMs = LIMIT_MS }: KeyOptions & { limitMs?: number } = {},
): Promise<string> {
  const fail = (problem: string): Failure =>
    new Failure("key_command_failed", oneLine(maskSecrets(`${basename(program)} ${problem}`, earlierKeys), 400));
  const path = await findProgram(program, env);
  if (!path) throw fail("was not found, or may not be run");
  const { output, errors, problem } = await run(path, args, withOwnFolder(env, path), limitMs);
  const key = output.trim();
  if (problem || !key) {
    const said = maskSecrets(errors, key.split(/\s+/)).trim();
    throw fail(`${problem ?? "printed nothing"}${login ? ` (sign in with \`${login}\`)` : ""}${said && `: ${said}`}`);
  }
  if (awsRegion !== undefined && key.startsWith("{")) {
    if (!awsRegion) throw fail("printed credentials, but neither base_url nor AWS_REGION names their region");
    const { signBedrockKey } = await import("./bedrock-key");
    const signed = await signBedrockKey(key, awsRegion);
    if (!signed) throw fail("printed JSON with no AccessKeyId and SecretAccessKey");
    return signed;
  }
  if (!/^[ -~]+$/.test(key)) throw fail("must print only the key, as one line of ASCII");
  return key;
}

async function run(path: string, args: string[], env: Environment, limitMs: number): Promise<Ending> {
  const home = homeFolder(env);
  // Programs such as `npx` and `python -m` load code from the folder that they run in.
  const cwd = existsSync(home) ? home : dirname(path);
  const executable = await executableAt(path, env);
  try {
    return waitForEnd(startInBackground(executable, args, { env, cwd, stdio: ["ignore", "pipe", "pipe"] }), limitMs);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return { output: "", errors: error.message, problem: "could not be started" };
  }
}

/** A script's interpreter is often beside it, and the Codex App's PATH has neither. */
function withOwnFolder(env: Environment, program: string): Environment {
  const name = pathName(env);
  return env[name] ? withVariables(env, { [name]: `${env[name]}${delimiter}${dirname(program)}` }) : env;
}

function waitForEnd(child: ChildProcess, limitMs: number): Promise<Ending> {
  return new Promise((resolve) => {
    const ending: Ending = { output: "", errors: "", problem: undefined };
    const pipes = [child.stdout, child.stderr] as (Socket | null)[];
    const kill = (): void => endProgram(child, "SIGKILL");
    const end = (): void => {
      clearTimeout(timer);
      process.off("exit", kill);
      for (const pipe of pipes) pipe?.destroy();
      resolve({ ...ending });
    };
    const stop = (problem: string): void => {
      ending.problem = problem;
      kill();
      end();
    };
    const timer = setTimeout(stop, limitMs, `did not end within ${limitMs / 1000} s`).unref();
    process.once("exit", kill);
    child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      ending.output += text;
      if (ending.output.length > MOST_BYTES) stop(`printed more than ${MOST_BYTES / 1024} KiB`);
    });
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      if (ending.errors.length < MOST_BYTES) ending.errors += text;
    });
    child.on("error", ({ code }: NodeJS.ErrnoException) => stop(`could not be started (${code})`));
    child.on("exit", (code, signal) => {
      if (code !== 0) ending.problem ??= `ended with ${signal ?? `exit code ${code}`}`;
      // The immediate lets a busy process read what is already in the pipes.
      setTimeout(() => setImmediate(end), DRAIN_MS).unref();
    });
    child.on("close", end);
    for (const handle of [child, ...pipes]) handle?.unref();
  });
}
