import { join } from "node:path";
import { dragomanPaths, readText, replaceFile, SetupError } from "@dragoman/proxy/home";
import { endsAlike, parseReport, replay } from "@dragoman/proxy/reports";
import { askProxy, readTraceId } from "../observe/ask-proxies";
import { findRunningProxies } from "../running/find-running-proxies";
import { isSystemError } from "../system/is-system-error";
import { printable, withProgress } from "../terminal/output";
import { quoteArgument } from "../terminal/user-shell";

export async function report(given: string, { output }: { output?: string }): Promise<void> {
  const id = readTraceId(given);
  const text = await withProgress("Redacting", findReport(id, process.env));
  if (!text) {
    throw new SetupError(
      `Nothing is kept of the turn ${id}. A running proxy has its recent turns (see \`dragoman logs\`), and the last 20 failures outlive it. Try the turn again.`,
    );
  }
  const path = output ?? `dragoman-report-${id}.json`;
  const parsed = parseReport(text, path);
  const { original, omissions = [] } = parsed;
  try {
    replaceFile(path, text);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new SetupError(`Cannot write ${path} (${error.code}). Name another place with --output.`);
  }
  const replayed = await replay(parsed);
  const lines = [
    `Wrote ${path}. Prose, paths, keys and ids are replaced; look it over before you share it.`,
    original.code === "provider_refused_request" &&
      "Of the provider's error it has only what Dragoman understood. Quote the rest if you can share it.",
    ...omissions,
    !endsAlike(replayed, original) &&
      `It replays as ${replayed.code ?? replayed.outcome}, where the real turn was ${original.code ?? original.outcome}. Say so when you send it.`,
    `Try it with: dragoman replay ${quoteArgument(path)}`,
  ];
  console.log(printable(lines.filter(Boolean).join("\n")));
}

async function findReport(id: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const answers = await Promise.all(
    (await findRunningProxies(env)).map((proxy) => askProxy(proxy, `traces/${id}/report`)),
  );
  return answers.find(Boolean) ?? readText(join(dragomanPaths(env).reports, `${id}.json`));
}
