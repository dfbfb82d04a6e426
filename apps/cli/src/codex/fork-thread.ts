import { once } from "node:events";
import { createInterface } from "node:readline";
import { asObject, asString, parseJson } from "@dragoman/core/internal";
import { SetupError } from "@dragoman/proxy/home";
import { startInBackground } from "@dragoman/proxy/programs";
import { writeArguments } from "./arguments";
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
  // If Codex ends early, its own words say more than a broken pipe.
  child.stdin?.on("error", () => {});
  const send = (message: object): unknown => child.stdin?.write(`${JSON.stringify(message)}\n`);

  let forkId = "";
  send({ id: "start", method: "initialize", params: { clientInfo: { name: DRAGOMAN, version: "1" } } });
  for await (const line of child.stdout ? createInterface(child.stdout) : []) {
    const { id, result, error } = asObject(parseJson(line));
    if (id === "start" && !error) {
      send({ method: "initialized" });
      send({ id: "fork", method: "thread/fork", params: { threadId, model, modelProvider: DRAGOMAN } });
    } else if (id === "fork" || error) {
      forkId = asString(asObject(asObject(result).thread).id);
      complaint = asString(asObject(error).message);
      child.stdin?.end();
    }
  }
  await closed;
  if (!forkId) throw new SetupError(`Codex could not fork thread ${threadId}.\n${complaint.trim()}`);
  return forkId;
}
