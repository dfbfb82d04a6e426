import { fileOf, fingerprint, readAnswer, saveAnswer } from "./answer-cache";
import { type Executable, findCodex } from "./find";
import { readCodexOutput } from "./read-output";

export interface Feature {
  name: string;
  /** Codex warns at each start if such a feature is on. */
  isUnfinished: boolean;
}

const CACHE_FILE = "codex-features.json";
/** An upgrade replaces this file. A version manager's shim stays the same while the Codex behind it changes. */
const PACKAGE_LAUNCHER = /[/\\]bin[/\\]codex\.js$/;

/** The features that the installed Codex knows. None if it is missing or does not answer. */
export async function readFeatures(env: NodeJS.ProcessEnv): Promise<Feature[]> {
  try {
    return await askOrRecall(await findCodex(env), env);
  } catch {
    return [];
  }
}

async function askOrRecall(codex: Executable, env: NodeJS.ProcessEnv): Promise<Feature[]> {
  const source = await fingerprint(codex);
  const saved = await readAnswer(CACHE_FILE, env);
  if (saved.source === source && typeof saved.list === "string") return parseFeatures(saved.list);
  const list = await readCodexOutput(codex, ["features", "list"], env);
  const features = parseFeatures(list);
  const mayKeep = features.length > 0 && PACKAGE_LAUNCHER.test(await fileOf(codex));
  if (mayKeep) saveAnswer(CACHE_FILE, { source, list }, env);
  return features;
}

function parseFeatures(list: string): Feature[] {
  return [...list.matchAll(/^(\S+) +(.+?) +(?:true|false)\s*$/gm)].map(([, name = "", stage]) => ({
    name,
    isUnfinished: stage === "under development",
  }));
}
