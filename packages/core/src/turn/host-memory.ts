import { type Profile, slugOf } from "../providers/profile";
import type { Fault } from "./failure";

const COOL_DOWN_MS = 60_000;
const QUOTA_COOL_DOWN_MS = 15 * 60_000;

/** What one process has seen of its providers. Losing it costs a retry and nothing else. */
export class HostMemory {
  private readonly coolUntil = new Map<string, number>();

  /** A route's models in the order to try them: those that failed lately go last. */
  order(profiles: readonly Profile[], now: number): Profile[] {
    const isCooling = (profile: Profile): number => Number((this.coolUntil.get(slugOf(profile)) ?? 0) > now);
    return profiles.toSorted((a, b) => isCooling(a) - isCooling(b));
  }

  coolDown(profile: Profile, fault: Fault, now: number): void {
    const usual = fault.code === "out_of_quota" ? QUOTA_COOL_DOWN_MS : COOL_DOWN_MS;
    this.coolUntil.set(slugOf(profile), now + Math.min(Math.max(usual, fault.retryAfterMs ?? 0), QUOTA_COOL_DOWN_MS));
  }
}
