import { join } from "node:path";
import { dragomanPaths, SetupError } from "@dragoman/proxy/home";
import { findCodex } from "../codex/find";
import { exitAs } from "../codex/run-attached";
import { BUILT_IN_TASKS } from "../compare/built-in/tasks";
import { findRepository } from "../compare/copy-repository";
import { describeSpending } from "../compare/describe-spending";
import { findGit, type Git, withoutRepository } from "../compare/git";
import { prepareOwnTask } from "../compare/own-task";
import { printOwnRuns, printTotals, verdictOf } from "../compare/print-runs";
import { isShutOut, type PlannedRun, type Run, runTask } from "../compare/run-task";
import type { Task } from "../compare/task";
import { watchForInterruption } from "../system/interruption";
import { type JsonOption, printable, printJson, withProgress } from "../terminal/output";
import { SANDBOXED } from "../trials/isolated-codex";
import { loadModels } from "../trials/load-models";
import { inScratchFolder, makePlace } from "../trials/place";
import { onTestbed, type Testbed } from "../trials/testbed";

export interface CompareOptions extends JsonOption {
  model: string[];
  test?: string;
  runs: number;
  minutes: number;
  network?: boolean;
}

export async function compare(prompt: string | undefined, options: CompareOptions): Promise<void> {
  if (prompt?.trim() === "") throw new SetupError("The task is empty. Leave it out to run the built-in tasks.");
  if (options.test?.trim() === "") throw new SetupError("--test is empty, so every run would pass.");
  if (options.test && !prompt) throw new SetupError("--test needs a task. The built-in tasks have their own checks.");
  const env = withoutRepository(process.env);
  const codex = await findCodex(env);
  const { registry, models } = await loadModels(options.model, env);
  const signal = watchForInterruption();
  const git = await findGit(env, signal);
  const own = prompt && { prompt, test: options.test, repository: await findRepository(git, process.cwd()) };
  const count = models.length * options.runs * (own ? 1 : BUILT_IN_TASKS.length);
  console.error(printable(describeSpending(registry, models, count).join("\n")));
  console.error("Each run works in a copy, under Codex's sandbox. Press Ctrl+C to stop.\n");

  const diffFolder = join(dragomanPaths(env).comparisons, new Date().toISOString().replaceAll(":", "-"));
  const settings = {
    ...SANDBOXED,
    "sandbox_workspace_write.network_access": options.network === true,
    // Codex also finds them outside its own home, in ~/.agents.
    "skills.include_instructions": false,
  };
  const runs: Run[] = [];
  try {
    await inScratchFolder(async (folder) => {
      const copying = own && withProgress("Copying the repository", prepareOwnTask(own, git, folder, signal));
      const plan = planRuns(copying ? [await copying] : BUILT_IN_TASKS, models, options.runs, diffFolder);
      await onTestbed({ codex, registry, models, folder, settings, env, signal }, async (testbed) => {
        for await (const run of runAll(plan, testbed, git, options.minutes)) runs.push(run);
      });
    });
  } finally {
    // What has been paid for is shown, whatever ended the rest.
    if (options.json) printJson({ runs });
    else if (runs.length > 0 && own) printOwnRuns(runs, own.repository.root);
    else if (runs.length > 0) printTotals(runs, diffFolder);
    if (signal.aborted) exitAs({ code: null, signal: signal.reason });
  }
  if (runs.some(({ passed, failure }) => passed === null && failure)) process.exitCode = 1;
}

/** The models take turns, so that they have done the same work if a limit or the user stops the rest. */
function planRuns(tasks: readonly Task[], models: readonly string[], runs: number, folder: string): PlannedRun[] {
  const rounds = Array.from({ length: runs }, (_, at) => at + 1);
  const plan = rounds.flatMap((run) => tasks.flatMap((task) => models.map((model) => ({ model, task, run }))));
  return plan.map((each, at) => {
    const name = `${at + 1}-${each.model}-${each.task.name}`.replace(/[^\w.-]+/g, "-").slice(0, 200);
    return { ...each, diffFile: join(folder, `${name}.diff`) };
  });
}

async function* runAll(plan: PlannedRun[], testbed: Testbed, git: Git, minutes: number): AsyncGenerator<Run> {
  await requireSandbox(testbed);
  const unusable = new Set<string>();
  for (const [at, planned] of plan.entries()) {
    if (unusable.has(planned.model)) continue;
    const label = `[${at + 1}/${plan.length}] ${planned.model}, ${planned.task.name}`;
    const run = await withProgress(label, runTask(planned, testbed, git, minutes));
    console.error(printable(`${label}: ${verdictOf(run, "passed", "failed")}`));
    if (run.passed === null && isShutOut(run.failure)) unusable.add(planned.model);
    yield run;
  }
  console.error();
}

/** It cannot start in many containers. Every model would then spend tokens, and fail. */
async function requireSandbox({ codex, folder, env, signal }: Testbed): Promise<void> {
  const { code, stderr } = await codex.command([process.execPath, "--version"], await makePlace(folder, env), signal);
  if (code !== 0) throw new SetupError(`Codex's sandbox cannot start here, so nothing was run.\n${stderr.trim()}`);
}
