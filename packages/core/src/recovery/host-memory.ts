import { LRUCache } from "lru-cache";
import type { Notice } from "../history/notices";
import type { Repeats } from "../history/progress";
import { shortHash } from "../model/aliases";
import { ERRORS, type ErrorCode } from "../model/error-catalogue";
import { type Failure, isPassing } from "../model/failure";
import { type Profile, slugOf } from "../model/profile";
import type { QuietCloses } from "../wires/ask-provider";
import type { Cure, Lesson } from "./form";
import type { SummarySoFar } from "./summary-parts";

const COOL_DOWN_MS = 60_000;
const LONG_COOL_DOWN_MS = 15 * 60_000;
const LOSSY_LESSON_MS = 60 * 60_000;
const STEPS_BEFORE_FIRST_TEST = 2;
const GAP_GROWTH = 4;
/** Codex sends a step again within this time, if it does. */
const RETRY_MS = 90_000;
const MOST_REMEMBERED = 20_000;
const MOST_QUIET_THREADS = 100;
const MOST_SUMMARY_CHARACTERS = 4_000_000;

interface KeptLesson {
  lesson: Lesson;
  until: number;
  /** How many more steps use it before one is asked without it, and how many that was the last time. */
  stepsLeft: number;
  gap: number;
}

/** How many attempts each model has had, by its slug. */
export type SpentAttempts = Readonly<Record<string, number>>;

/** What one process has seen of its providers. Losing it costs a retry and nothing else. */
export class HostMemory {
  private readonly troubles = boundedMap<{ code: ErrorCode; until: number }>();
  /** By model, and by model and thread. */
  private readonly lessons = boundedMap<KeptLesson[]>();
  /** The last thread that needed each lossy lesson. */
  private readonly needs = boundedMap<{ thread: string; until: number }>();
  private readonly staleStates = boundedMap<true>();
  private readonly failedSteps = boundedMap<{ spent: SpentAttempts; until: number }>();
  /** By model, since it last gave a stop reason: the threads whose replies had none, or that one of them had two such. */
  private readonly quietCloses = boundedMap<readonly string[] | "usual">();
  /** By thread: the circle that it was going round when its history was replaced by a summary. */
  readonly repeats = boundedMap<Repeats>();
  /** By the user's thread: the headlines that it has been told, and the notices that wait for its next reply. */
  readonly notices = boundedMap<{ told: string[]; waiting: Notice[] }>();
  /** By thread: how far a summary in parts has come, so that a failure does not have them all paid for again. */
  readonly summaries = new LRUCache<string, SummarySoFar>({
    maxSize: MOST_SUMMARY_CHARACTERS,
    sizeCalculation: ({ summary }) => summary.length + 100,
  });

  /** A route's models in the order to try them: those that failed lately go last. */
  order(profiles: readonly Profile[], thread: string, now: number): Profile[] {
    const isCooling = (profile: Profile): boolean => this.troubleOf(profile, thread, now) !== undefined;
    return [...profiles.filter((profile) => !isCooling(profile)), ...profiles.filter(isCooling)];
  }

  /** Why a model goes last, if it does. */
  troubleOf(profile: Profile, thread: string, now: number): ErrorCode | undefined {
    const troubles = keysOf(profile, thread).map((key) => this.troubles.get(key));
    return troubles.find((trouble) => trouble && trouble.until > now)?.code;
  }

  /** A failure that is about one thread sends only that thread to the route's other models. */
  coolDown(profile: Profile, thread: string, failure: Failure, now: number): void {
    const { code, facts } = failure;
    const { isAboutThread } = ERRORS[code];
    const usual = isPassing(failure) ? COOL_DOWN_MS : LONG_COOL_DOWN_MS;
    const length = Math.min(Math.max(usual, facts.retryAfterMs ?? 0), LONG_COOL_DOWN_MS);
    this.troubles.set(isAboutThread ? threadKey(profile, thread) : slugOf(profile), { code, until: now + length });
  }

  /** What holds for this thread on this model now. */
  recall(profile: Profile, thread: string, now: number): Lesson[] {
    return this.holding(profile, thread, now).map(({ lesson }) => lesson);
  }

  /** Those of a request's signed states that this model has refused before. */
  recallStale(profile: Profile, readStates: () => string[]): string[] {
    if (this.staleStates.size === 0) return [];
    return readStates().filter((state) => this.staleStates.get(stateKey(profile, state)));
  }

  /**
   * Counts a step, and gives the lessons that it is to do without, in case the refusals behind them have passed.
   * Those that fail together are next tested one by one, the dearest first, because the host may need only one.
   */
  takeDue(profile: Profile, thread: string, now: number): Lesson[] {
    const due = this.holding(profile, thread, now).filter((kept) => kept.stepsLeft-- <= 0);
    for (const [place, kept] of due.toReversed().entries()) {
      kept.gap *= GAP_GROWTH;
      kept.stepsLeft = kept.gap + place;
    }
    return due.map(({ lesson }) => lesson);
  }

  forget(profile: Profile, thread: string, lessons: readonly Lesson[]): void {
    if (lessons.length > 0) for (const key of keysOf(profile, thread)) this.drop(key, lessons);
  }

  /** Keeps a cure that worked, for no more threads than its scope allows. */
  learn(profile: Profile, thread: string, cure: Cure, now: number): void {
    const until = now + LOSSY_LESSON_MS;
    if ("staleStates" in cure)
      for (const state of cure.staleStates) this.staleStates.set(stateKey(profile, state), true);
    else if (cure.scope === "model") this.keep(slugOf(profile), cure, Infinity);
    else if (cure.scope === "this thread") this.keep(threadKey(profile, thread), cure, until);
    else if (cure.scope === "thread") {
      const need = `${slugOf(profile)} ${JSON.stringify(cure.settings)}`;
      const earlier = this.needs.get(need);
      const isSecondThread = earlier !== undefined && earlier.thread !== thread && earlier.until > now;
      this.needs.set(need, { thread, until });
      if (isSecondThread) this.drop(threadKey(profile, earlier.thread), [cure]);
      this.keep(isSecondThread ? slugOf(profile) : threadKey(profile, thread), cure, until);
    }
  }

  /** One outage can close many threads' streams at once, so it is a thread's second that shows a habit. */
  closesOf(profile: Profile, thread: string): QuietCloses {
    const model = slugOf(profile);
    return {
      count: (isDoubtful) => {
        const earlier = this.quietCloses.get(model) ?? [];
        if (isDoubtful) return earlier === "usual";
        const isUsual = earlier === "usual" || earlier.includes(thread);
        this.quietCloses.set(model, isUsual ? "usual" : [...earlier.slice(-MOST_QUIET_THREADS), thread]);
        return isUsual;
      },
      reset: () => void this.quietCloses.delete(model),
    };
  }

  /** Keeps what a failed step has spent, for when Codex sends it again. */
  carryOver(step: string, spent: SpentAttempts, now: number): void {
    this.failedSteps.set(step, { spent, until: now + RETRY_MS });
  }

  takeCarriedOver(step: string, now: number): SpentAttempts {
    const carried = this.failedSteps.get(step);
    this.failedSteps.delete(step);
    return carried && carried.until > now ? carried.spent : {};
  }

  private holding(profile: Profile, thread: string, now: number): KeptLesson[] {
    return keysOf(profile, thread).flatMap((key) => this.lessons.get(key)?.filter(({ until }) => until > now) ?? []);
  }

  private keep(key: string, lesson: Lesson, until: number): void {
    const gap = lesson.scope === "model" || lesson.isLossless ? Infinity : STEPS_BEFORE_FIRST_TEST;
    this.drop(key, [lesson]);
    this.lessons.set(key, [...(this.lessons.get(key) ?? []), { lesson, until, gap, stepsLeft: gap }]);
  }

  private drop(key: string, lessons: readonly Lesson[]): void {
    const dropped = lessons.map(({ settings }) => JSON.stringify(settings));
    const others = this.lessons.get(key)?.filter(({ lesson }) => !dropped.includes(JSON.stringify(lesson.settings)));
    this.lessons.set(key, others);
  }
}

/** Bounded by size and not by `max`, which would take all of its room at once. */
function boundedMap<Value extends {}>(): LRUCache<string, Value> {
  return new LRUCache({ maxSize: MOST_REMEMBERED, sizeCalculation: () => 1 });
}

function keysOf(profile: Profile, thread: string): string[] {
  return [slugOf(profile), threadKey(profile, thread)];
}

function threadKey(profile: Profile, thread: string): string {
  return `${slugOf(profile)} ${thread}`;
}

function stateKey(profile: Profile, state: string): string {
  return shortHash(`${slugOf(profile)} ${state.length} ${state.slice(-400)}`);
}
