import { once } from "node:events";
import { asObject, asString } from "@dragoman/core/internal";
import { SetupError } from "@dragoman/proxy/home";
import { startInBackground } from "@dragoman/proxy/programs";
import { writeArguments } from "./arguments";
import { askAppServer } from "./ask-app-server";
import type { Executable } from "./find";
import { DRAGOMAN } from "./provider-name";
import { readCodexOutput } from "./read-output";

/** Codex 0.144 lacks the command, and prints the help of `exec` for it. */
export async function hasExecFork(codex: Executable, env: NodeJS.ProcessEnv): Promise<boolean> {
  return /\bexec fork\b/.test(await readCodexOutput(codex, ["exec", "fork", "--help"], env));
}

/** Has Codex's app server fork a thread onto our provider, which `overrides` must define. Returns the fork's id. */
export async function forkThread(
  codex: Executable,
  overrides: string[],
  env: NodeJS.ProcessEnv,
  { threadId, model }: { threadId: string; model: string },
): Promise<string> {
  const args = writeArguments({ overrides, rest: ["app-server"] });
  const child = startInBackground(codex, args, { env, stdio: ["pipe", "pipe", "pipe"], limitMs: 60_000 });
  const closed = once(child, "close");
  let complaint = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    complaint += text;
  });
  const { result, error } = await askAppServer(child, "thread/fork", { threadId, model, modelProvider: DRAGOMAN });
  await closed;
  const forkId = asString(asObject(asObject(result).thread).id);
  if (forkId) return forkId;
  const reason = asString(asObject(error).message) || complaint;
  throw new SetupError(`Codex could not fork thread ${threadId}.\n${reason.trim()}`);
}
