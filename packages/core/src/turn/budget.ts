import type { CodexTurn } from "../codex/codex-turn";
import { countIdleTurns, findRepeats } from "../history/progress";
import { ERRORS } from "../model/error-catalogue";
import { Failure } from "../model/failure";
import { type Profile, slugOf } from "../model/profile";
import type { HostMemory, SpentAttempts } from "../recovery/host-memory";
import { refusalsOfRequest } from "../recovery/plainer";
import { type Attempt, attemptsOn, type Revision } from "../recovery/remedy";
import { unusableReplies } from "../recovery/tell-model";
import { isLoading, passingInARow } from "../recovery/wait";

// Every limit on asking, but for dollars, which only the sender can count. How often one kind of failure is worth it stands with that failure, in `ERRORS`.

/** For each model of a step, Codex's own retries included. */
const MOST_ATTEMPTS = 16;
const MOST_BEFORE_NEXT_MODEL = 10;
/** With another model at hand, an outage is not worth many tries. A rate limit is, because the cache is warm here. */
const OUTAGES_BEFORE_NEXT_MODEL = 2;
/** For one request at one model, the first included. */
const MOST_FORMS = 8;
/** Some hosts name a wait with every refusal, so one that lasts as a rule is not waited out for long. */
const MOST_REFUSALS_WITH_WAIT = 4;
const MOST_FOLLOW_UPS = 2;
export const LONGEST_WAIT_MS = 60_000;
/** All of a step's waits together. */
const MOST_WAITED_BEFORE_NEXT_MODEL_MS = 10_000;

const MOST_REPEATED_STEPS = 40;
const MOST_IDLE_GOAL_TURNS = 10;

/** Stops a run that only repeats itself, or a goal on which nothing is done. */
export function checkProgress({ request, thread }: CodexTurn, { repeats }: HostMemory): Failure | undefined {
  // A request for a summary ends with a message of Codex's.
  const input = request.compaction ? request.input.slice(0, -1) : request.input;
  const { steps: seen, circle } = findRepeats(input, MOST_REPEATED_STEPS);
  // Long results fill the window first, so the count has to outlive a summary.
  const earlier = repeats.get(thread);
  const steps = seen + (earlier?.circle === circle ? earlier.steps : 0);
  if (request.compaction) {
    repeats.set(thread, seen > 0 ? { steps, circle } : undefined);
    return undefined;
  }
  if (steps >= MOST_REPEATED_STEPS) {
    repeats.delete(thread);
    return new Failure("no_progress", `its last ${steps} turns repeated the same calls with the same results`);
  }
  const idleTurns = countIdleTurns(input);
  if (idleTurns < MOST_IDLE_GOAL_TURNS) return undefined;
  return new Failure("no_progress", `the goal's last ${idleTurns} rounds made no tool call`);
}

/** How much asking one step may take, on the models of its route. */
export class Budget {
  constructor(
    /** In the order to ask them. */
    readonly models: readonly Profile[],
    /** What the step had spent before Codex sent it again. */
    private readonly earlier: SpentAttempts = {},
    private readonly mostAttempts: number = MOST_ATTEMPTS,
  ) {}

  nextModel(attempts: readonly Attempt[]): Profile | undefined {
    return this.models.find((model) => !attempts.some(({ form }) => form.model === model));
  }

  /** Whether there is room for this revision. A model that has not been asked always gets one attempt. */
  allows({ kind, form, waitMs = 0 }: Revision, attempts: readonly Attempt[]): boolean {
    const own = attemptsOn(form.model, attempts);
    const failure = own.at(-1)?.outcome.failure;
    if (!failure) return true;
    if (waitMs > LONGEST_WAIT_MS || this.attemptsLeft(form.model, attempts) <= 0) return false;
    const { attempts: worthAsking = 1, mayPass } = ERRORS[failure.code];
    if (kind === "nudge") return unusableReplies(own) < worthAsking;
    if (kind === "follow-up") return own.filter(({ remedy }) => remedy === kind).length < MOST_FOLLOW_UPS;
    if (kind !== "wait") return true;
    // A server that loads, fails and loads again does not get its time afresh.
    const inARow = failure.code === "model_loading" ? own.filter(isLoading).length : passingInARow(attempts);
    if (inARow >= (mayPass ? MOST_REFUSALS_WITH_WAIT : worthAsking)) return false;
    if (!this.nextModel(attempts)) return true;
    const waitedMs = attempts.reduce((sum, attempt) => sum + attempt.waitMs, waitMs);
    if (waitedMs > MOST_WAITED_BEFORE_NEXT_MODEL_MS) return false;
    const isOutage = !mayPass && failure.code !== "rate_limited" && failure.code !== "model_loading";
    // After a 500 it is the third attempt that differs.
    return !isOutage || inARow < OUTAGES_BEFORE_NEXT_MODEL + (failure.facts.status === 500 ? 1 : 0);
  }

  formsLeft(model: Profile, attempts: readonly Attempt[]): number {
    return Math.min(MOST_FORMS - refusalsOfRequest(attempts).length, this.attemptsLeft(model, attempts));
  }

  /** Whether it would be of any use for Codex to send the step again. */
  hasRoomLeft(attempts: readonly Attempt[]): boolean {
    return this.models.some((model) => this.countSpent(model, attempts) < this.mostAttempts);
  }

  spent(attempts: readonly Attempt[]): SpentAttempts {
    return Object.fromEntries(this.models.map((model) => [slugOf(model), this.countSpent(model, attempts)]));
  }

  private attemptsLeft(model: Profile, attempts: readonly Attempt[]): number {
    const most = this.nextModel(attempts) ? Math.min(this.mostAttempts, MOST_BEFORE_NEXT_MODEL) : this.mostAttempts;
    return most - this.countSpent(model, attempts);
  }

  /** To ask a server that is still loading its model costs it nothing. */
  private countSpent(model: Profile, attempts: readonly Attempt[]): number {
    const counted = attemptsOn(model, attempts).filter((attempt) => !isLoading(attempt));
    return (this.earlier[slugOf(model)] ?? 0) + counted.length;
  }
}
