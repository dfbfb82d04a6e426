import type { IsolatedCodex, Job } from "../trials/isolated-codex";
import type { Place } from "../trials/place";

/** Something for each model to do, in a place of its own. */
export interface Task extends Omit<Job, "model"> {
  name: string;
  /** Makes the place, in a scratch folder. */
  prepare(folder: string, env: NodeJS.ProcessEnv): Promise<Place>;
  /** Files whose changes count although git ignores them. */
  alsoTracked?: readonly string[];
  /** Says what is wrong with the work, if anything. Without it, a run neither passes nor fails. */
  check?(place: Place, codex: IsolatedCodex, signal: AbortSignal): Promise<string | undefined>;
}

const SHOWN_LINES = 10;

/** Runs a test in the sandbox. If it fails, gives the end of what it printed. */
export async function runTest(
  words: string[],
  place: Place,
  codex: IsolatedCodex,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { code, stdout, stderr } = await codex.command(words, place, signal);
  if (code === 0) return undefined;
  const ending = signal.aborted ? String(signal.reason) : `${stdout}${stderr}`.trim();
  return ["The test failed.", ...ending.split("\n").slice(-SHOWN_LINES)].join("\n").trim();
}
