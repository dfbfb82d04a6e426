import { slugOf } from "@dragoman/core/model";
import { wasAnswered } from "@dragoman/proxy/traces";
import type { Figures } from "../trials/figures";
import { isFatal, type Testbed, withinMinutes } from "../trials/testbed";
import type { Git } from "./git";
import type { Task } from "./task";
import { type Changes, trackChanges } from "./track-changes";

export interface PlannedRun {
  model: string;
  task: Task;
  /** Counts from 1. */
  run: number;
  diffFile: string;
}

/** One model's try at one task. The keys are those of `--json`. */
export interface Run extends Figures, Changes {
  model: string;
  task: string;
  run: number;
  /** Nothing if the task has no check, no model ever answered, or the model was shut out before its work passed. */
  passed: boolean | null;
  /** Why the turn did not finish. The work may pass all the same. */
  failure?: string | undefined;
  /** What the check found wrong. */
  reason?: string | undefined;
  /** The models that answered. A route or a fallback can make that another than `model`. */
  served_by: string[];
}

export async function runTask(
  { model, task, run, diffFile }: PlannedRun,
  testbed: Testbed,
  git: Git,
  minutes: number,
): Promise<Run> {
  const { folder, env, codex, signal } = testbed;
  const place = await task.prepare(folder, env);
  const saveChanges = await trackChanges(git, place.workspace, task.alsoTracked ?? []);
  const { failure, traces, figures } = await testbed.run({ ...task, model }, place, minutes);
  // Before the check, which may leave files of its own.
  const changes = await saveChanges(diffFile);
  const answered = traces.flatMap((trace) => trace.attempts.filter((each) => each.wire && wasAnswered(each, trace)));
  const wasRefused = figures.output_tokens === 0 && traces.every(({ outcome }) => outcome === "failed");
  const check = wasRefused ? undefined : task.check;
  const reason = check && (await withinMinutes(minutes, signal, (limited) => check(place, codex, limited)));
  signal.throwIfAborted();
  const isJudged = check && (reason === undefined || !isShutOut(failure));
  const passed = isJudged ? reason === undefined : null;
  const served_by = [...new Set(answered.map(slugOf))];
  return { model, passed, task: task.name, run, ...figures, ...changes, served_by, failure, reason };
}

/** Whether the model can no longer be asked. To use up the limit of one run is its own doing, and the next starts anew. */
export function isShutOut(failure = ""): boolean {
  return isFatal(failure) && !failure.includes("per_message");
}
