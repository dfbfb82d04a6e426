import { appendFileSync, mkdirSync, rmSync, statSync } from "node:fs";
import { slugOf } from "@dragoman/core/model";
import { listSegments, segmentPath } from "../../home/usage-files";
import { askedModel, countNotes, sentAttempts, type Trace, totalOf } from "../traces/trace";
import { UnbilledFailures } from "./unbilled-failures";

/** One request, as counts. This is version 1 of the format; a later one must still read it. */
export interface UsageRecord {
  v: 1;
  at: number;
  model: string;
  role?: string | undefined;
  user?: string | undefined;
  /** The user's own thread, also for its sub-agents and side jobs. */
  thread?: string | undefined;
  project?: string | undefined;
  outcome: string;
  input: number;
  cached: number;
  output: number;
  cost?: number | undefined;
  /** The provider's counts did not arrive, or not all of them. */
  estimated?: boolean | undefined;
  repairs: number;
}

/**
 * Numbered files of JSON lines that any number of processes append to. A file is never renamed or rewritten, so
 * there is nothing to lock. The oldest goes when there are too many.
 */
export class UsageLog {
  private segment: number | undefined;
  private readonly unbilled = new UnbilledFailures();

  constructor(
    private readonly folder: string,
    private readonly segmentBytes = 3 * 2 ** 20,
    private readonly mostSegments = 16,
  ) {}

  append(trace: Trace): void {
    if (sentAttempts(trace).length === 0 && trace.outcome !== "failed") return;
    const model = this.unbilled.nameFor(trace);
    if (model === undefined) return;
    const lines = recordsOf(trace, model).map((record) => `\n${JSON.stringify(record)}`);
    // The line break comes first, so that a line torn by a crash cannot swallow the next.
    appendFileSync(this.writablePath(), lines.join(""), { mode: 0o600 });
  }

  private writablePath(): string {
    const pathOf = (segment: number): string => segmentPath(this.folder, segment);
    const sizeOf = (segment: number): number | undefined => statSync(pathOf(segment), { throwIfNoEntry: false })?.size;
    if (this.segment !== undefined && (sizeOf(this.segment) ?? Infinity) < this.segmentBytes)
      return pathOf(this.segment);
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const segments = listSegments(this.folder);
    const newest = segments.at(-1) ?? 1;
    this.segment = (sizeOf(newest) ?? 0) < this.segmentBytes ? newest : newest + 1;
    for (const old of segments) if (old <= this.segment - this.mostSegments) rmSync(pathOf(old), { force: true });
    return pathOf(this.segment);
  }
}

/** One record under `name` for the model that was asked last, and one for each that a route left after it had used tokens. */
function recordsOf(trace: Trace, name: string): UsageRecord[] {
  const { startedAt: at, role, user, rootThreadId: thread, project, attempts } = trace;
  const served = askedModel(trace);
  const billed = attempts.filter(({ usage }) => usage).map(slugOf);
  return [...new Set([...billed, served])].map((model) => {
    const { usage, cost } = totalOf(attempts.filter((attempt) => slugOf(attempt) === model));
    return {
      v: 1,
      at,
      model: model === served ? name : model,
      role,
      user,
      thread,
      project,
      outcome: model === served ? trace.outcome : "failed",
      input: usage?.inputTokens ?? 0,
      cached: usage?.cachedTokens ?? 0,
      output: usage?.outputTokens ?? 0,
      cost,
      estimated: usage?.isEstimated,
      repairs: model === served ? countNotes(trace, "repair") : 0,
    };
  });
}
