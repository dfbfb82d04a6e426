import { askedModel, type Trace } from "../traces/trace";

/** For each person, in a day. */
const MOST_FAILURES = 2000;
const MOST_NAMES = 20;

interface Tally {
  failures: number;
  names: Set<string>;
  /** These are real, because they have answered. */
  answered: Set<string>;
}

/**
 * A request that fails with no tokens used costs its sender nothing, and can name any model. A flood of them must not
 * bury the real models, or push out of the log what the limits are counted from.
 */
export class UnbilledFailures {
  private day = "";
  private readonly tallies = new Map<string | undefined, Tally>();

  /** The model to log a request under. Nothing if it is one failure too many. */
  nameFor(trace: Trace): string | undefined {
    const { outcome, attempts, role, error } = trace;
    const tally = this.tallyOf(trace.user);
    const name = askedModel(trace);
    if (outcome !== "failed" || attempts.some(({ usage }) => usage)) {
      if (outcome === "completed") tally.answered.add(name);
      return name;
    }
    if (++tally.failures > MOST_FAILURES) return undefined;
    // A job has its role in the place of a model.
    if (!name || name === role || error?.code === "unknown_model") return "(no model)";
    if (tally.names.size < MOST_NAMES) tally.names.add(name);
    return tally.names.has(name) || tally.answered.has(name) ? name : "(other models)";
  }

  private tallyOf(user: string | undefined): Tally {
    const today = new Date().toDateString();
    if (this.day !== today) this.tallies.clear();
    this.day = today;
    const tally = this.tallies.get(user) ?? { failures: 0, names: new Set(), answered: new Set() };
    this.tallies.set(user, tally);
    return tally;
  }
}
