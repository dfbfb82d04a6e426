import { type Profile, type Settings, slugOf } from "../providers/profile";
import { shortHash } from "../tools/aliases";
import type { Fault } from "./failure";

const COOL_DOWN_MS = 60_000;
const QUOTA_COOL_DOWN_MS = 15 * 60_000;
const MOST_REMEMBERED = 20_000;

/** What one process has seen of its providers. Losing it costs a retry and nothing else. */
export class HostMemory {
  private readonly coolUntil = new Map<string, number>();
  private readonly lessons = new Map<string, Settings>();
  private readonly staleStates = new Map<string, true>();

  /** A route's models in the order to try them: those that failed lately go last. */
  order(profiles: readonly Profile[], now: number): Profile[] {
    const isCooling = (profile: Profile): number => Number((this.coolUntil.get(slugOf(profile)) ?? 0) > now);
    return profiles.toSorted((a, b) => isCooling(a) - isCooling(b));
  }

  coolDown(profile: Profile, fault: Fault, now: number): void {
    const usual = fault.code === "out_of_quota" ? QUOTA_COOL_DOWN_MS : COOL_DOWN_MS;
    const length = Math.min(Math.max(usual, fault.retryAfterMs ?? 0), QUOTA_COOL_DOWN_MS);
    remember(this.coolUntil, slugOf(profile), now + length);
  }

  /** The profile with what its host has taught us. */
  recall(profile: Profile): Profile {
    const learned = this.lessons.get(slugOf(profile));
    return learned ? ({ ...profile, ...learned } as Profile) : profile;
  }

  learn(profile: Profile, lesson: Settings): void {
    remember(this.lessons, slugOf(profile), { ...this.lessons.get(slugOf(profile)), ...lesson });
  }

  /** Only these very states are left out from now on. What the model signs later is valid again. */
  markStale(profile: Profile, states: readonly string[]): void {
    for (const state of states) remember(this.staleStates, stateKey(profile, state), true);
  }

  isStale(profile: Profile, state: string): boolean {
    return this.staleStates.size > 0 && this.staleStates.has(stateKey(profile, state));
  }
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
