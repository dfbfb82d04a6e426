import { setTimeout as sleep } from "node:timers/promises";
import { isPassthrough } from "@dragoman/core/internal";
import { type Ancestor, findSealedParts, listThreads, type Registry, type SealedPart } from "@dragoman/proxy";
import { type Invocation, withCommand } from "../codex/arguments";
import type { Executable } from "../codex/find";
import { forkThread, hasExecFork } from "../codex/fork-thread";
import { hasTerminal, printable } from "../terminal/output";

// Codex ties a thread to the provider that it began on. One that plain Codex made goes on in a fork, and stays as it is.

const READING_MS = 2500;

const LOSSES: Record<SealedPart, string> = {
  reasoning: "The earlier model's reasoning is encrypted, and is left out.",
  searches: "The results of its web searches stayed with the earlier provider. What the model wrote of them is kept.",
  summary:
    "Its older part was compacted into an encrypted summary. A shortened transcript of that part takes its place.",
};

/** What to tell the user before a thread of plain Codex's goes on. */
export async function describeFork(
  lineage: Ancestor[],
  model: string,
  registry: Registry,
  home: string,
): Promise<string[]> {
  const id = lineage[0]?.id;
  const lines = [`Plain Codex made thread ${id}. It goes on in a fork, on ${model}, and the original stays as it is.`];
  if (!registry.resolve(model).every(({ profile }) => isPassthrough(profile))) {
    lines.push(...[...(await findSealedParts(lineage))].map((part) => LOSSES[part]));
  }
  for await (const thread of listThreads(home)) {
    if (thread.id === id) break;
    if (thread.forkedFrom !== id || !thread.source) continue;
    lines.push(`What you did in its earlier fork is not in this one. For that: dragoman codex resume ${thread.id}`);
    break;
  }
  return lines;
}

export async function announceFork({ isInteractive }: Invocation, lines: string[]): Promise<void> {
  for (const line of lines) console.error(printable(`dragoman: ${line}`));
  // The terminal UI covers these lines until it ends. It tells of the fork itself, but not of what is missing.
  if (isInteractive && lines.length > 1 && hasTerminal()) await sleep(READING_MS);
}

/** The arguments that make Codex go on in a fork. `overrides` are the settings that point it at the proxy. */
export async function forkArguments(
  codex: Executable,
  invocation: Invocation,
  fork: { threadId: string; model: string },
  overrides: string[],
  env: NodeJS.ProcessEnv,
): Promise<string[]> {
  if (invocation.isInteractive || (await hasExecFork(codex, env)))
    return withCommand(invocation, "fork", fork.threadId);
  return withCommand(invocation, "resume", await forkThread(codex, overrides, env, fork));
}
