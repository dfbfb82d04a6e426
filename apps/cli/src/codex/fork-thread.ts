import { asObject, asString, type JsonObject } from "@dragoman/core/internal";
import { SetupError } from "@dragoman/proxy/home";
import { startInBackground } from "@dragoman/proxy/programs";
import { AppServer } from "./app-server";
import { writeArguments } from "./arguments";
import type { Executable } from "./find";
import { DRAGOMAN } from "./provider-name";
import { readCodexOutput } from "./read-output";

interface ForkRequest {
  threadId: string;
  model: string;
  /** Settings for this opening of the fork. Codex does not keep them. */
  config?: JsonObject;
}

type ForkResult = { id: string } | { reason: string; hasEnded: boolean };

/** Codex 0.144 lacks the command, and prints the help of `exec` for it. */
export async function hasExecFork(codex: Executable, env: NodeJS.ProcessEnv): Promise<boolean> {
  return /\bexec fork\b/.test(await readCodexOutput(codex, ["exec", "fork", "--help"], env));
}

/** Has Codex's app server fork a thread onto our provider, which `overrides` must define. Returns the fork's id. */
export async function forkThread(
  codex: Executable,
  overrides: string[],
  env: NodeJS.ProcessEnv,
  request: ForkRequest,
): Promise<string> {
  const args = writeArguments({ overrides, rest: ["app-server"] });
  const child = startInBackground(codex, args, { env, stdio: ["pipe", "pipe", "pipe"], limitMs: 60_000 });
  const server = new AppServer(child);
  const fork = await askForFork(server, request);
  await server.close();
  if ("id" in fork) return fork.id;
  throw new SetupError(`Codex could not fork thread ${request.threadId}.\n${fork.reason}`);
}

export async function askForFork(server: AppServer, request: ForkRequest): Promise<ForkResult> {
  const { result, error } = await server.ask("thread/fork", { ...request, modelProvider: DRAGOMAN });
  const id = asString(asObject(asObject(result).thread).id);
  if (id) return { id };
  return { reason: (asString(asObject(error).message) || server.complaint).trim(), hasEnded: !error };
}
