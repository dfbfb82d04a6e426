import { shortHash } from "../model/aliases";
import { ERRORS } from "../model/error-catalogue";
import type { Failure } from "../model/failure";
import { type Profile, slugOf } from "../model/profile";
import type { Lesson } from "./lesson";

const COOL_DOWN_MS = 60_000;
const LONG_COOL_DOWN_MS = 15 * 60_000;
const LOSSY_LESSON_MS = 60 * 60_000;
const STEPS_BEFORE_FIRST_TEST = 2;
const GAP_GROWTH = 4;
const MOST_REMEMBERED = 20_000;

interface KeptLesson {
  lesson: Lesson;
  until: number;
  /** How many more steps use it before one is asked without it, and how many that was the last time. */
  stepsLeft: number;
  gap: number;
}

/** What one process has seen of its providers. Losing it costs a retry and nothing else. */
export class HostMemory {
  private readonly coolUntil = new Map<string, number>();
  /** By model, and by model and thread. */
  private readonly lessons = new Map<string, KeptLesson[]>();
  /** The last thread that needed each lossy lesson. */
  private readonly needs = new Map<string, { thread: string; until: number }>();
  private readonly staleStates = new Map<string, true>();

  /** A route's models in the order to try them: those that failed lately go last. */
  order(profiles: readonly Profile[], thread: string, now: number): Profile[] {
    const isCooling = (profile: Profile): boolean =>
      [slugOf(profile), threadKey(profile, thread)].some((key) => (this.coolUntil.get(key) ?? 0) > now);
    return [...profiles.filter((profile) => !isCooling(profile)), ...profiles.filter(isCooling)];
  }

  /** A failure that is about one thread sends only that thread to the route's other models. */
  coolDown(profile: Profile, thread: string, { code, facts }: Failure, now: number): void {
    const { isPassing, isAboutThread } = ERRORS[code];
    const usual = isPassing ? COOL_DOWN_MS : LONG_COOL_DOWN_MS;
    const length = Math.min(Math.max(usual, facts.retryAfterMs ?? 0), LONG_COOL_DOWN_MS);
    remember(this.coolUntil, isAboutThread ? threadKey(profile, thread) : slugOf(profile), now + length);
  }

  /** What holds for this thread on this model now. */
  recall(profile: Profile, thread: string, now: number): Lesson[] {
    return this.holding(profile, thread, now).map(({ lesson }) => lesson);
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
    for (const key of [slugOf(profile), threadKey(profile, thread)]) this.drop(key, lessons);
  }

  /** Keeps a lesson that worked, for no more threads than its scope allows. */
  learn(profile: Profile, thread: string, lesson: Lesson, now: number): void {
    if (lesson.scope === "request") return;
    if (lesson.scope === "model") {
      this.keep(slugOf(profile), lesson, Infinity);
      return;
    }
    const until = now + LOSSY_LESSON_MS;
    if (lesson.scope === "this thread") {
      this.keep(threadKey(profile, thread), lesson, until);
      return;
    }
    const need = `${slugOf(profile)} ${JSON.stringify(lesson.settings)}`;
    const earlier = this.needs.get(need);
    const isSecondThread = earlier !== undefined && earlier.thread !== thread && earlier.until > now;
    remember(this.needs, need, { thread, until });
    if (isSecondThread) this.drop(threadKey(profile, earlier.thread), [lesson]);
    this.keep(isSecondThread ? slugOf(profile) : threadKey(profile, thread), lesson, until);
  }

  /** Only these very states are left out from now on. What the model signs later is valid again. */
  markStale(profile: Profile, states: readonly string[]): void {
    for (const state of states) remember(this.staleStates, stateKey(profile, state), true);
  }

  isStale(profile: Profile, state: string): boolean {
    return this.staleStates.size > 0 && this.staleStates.has(stateKey(profile, state));
  }

  private holding(profile: Profile, thread: string, now: number): KeptLesson[] {
    const kept = [slugOf(profile), threadKey(profile, thread)].flatMap((key) => this.lessons.get(key) ?? []);
    return kept.filter(({ until }) => until > now);
  }

  private keep(key: string, lesson: Lesson, until: number): void {
    const gap = lesson.scope === "model" || lesson.isLossless ? Infinity : STEPS_BEFORE_FIRST_TEST;
    this.drop(key, [lesson]);
    remember(this.lessons, key, [...(this.lessons.get(key) ?? []), { lesson, until, gap, stepsLeft: gap }]);
  }

  private drop(key: string, lessons: readonly Lesson[]): void {
    const dropped = lessons.map(({ settings }) => JSON.stringify(settings));
    const others = this.lessons.get(key)?.filter(({ lesson }) => !dropped.includes(JSON.stringify(lesson.settings)));
    if (others) this.lessons.set(key, others);
  }
}

function threadKey(profile: Profile, thread: string): string {
  return `${slugOf(profile)} ${thread}`;
}

function stateKey(profile: Profile, state: string): string {
  return shortHash(`${slugOf(profile)} ${state.length} ${state.slice(-400)}`);
}

function remember<Value>(map: Map<string, Value>, key: string, value: Value): void {
  map.set(key, value);
  for (const oldest of map.keys()) {
    if (map.size <= MOST_REMEMBERED) break;
    map.delete(oldest);
  }
}
