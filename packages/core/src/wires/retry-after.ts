import { asObject, type JsonObject } from "../json/values";
import type { OwnWords } from "./own-words";

export interface HeaderReader {
  get(name: string): string | null | undefined;
}

const HOUR_MS = 3_600_000;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: HOUR_MS, d: 24 * HOUR_MS, w: 168 * HOUR_MS };
const AMOUNT =
  /(\d+(?:\.\d+)?) ?(ms|milliseconds?|s|sec(?:ond)?s?|m|min(?:ute)?s?|h|hrs?|hours?|d|days?|w|weeks?)(?![a-z])/gi;
const BEFORE_WAIT =
  /(?:(?:again|retry|resets?|renews?|available) (?:in|after)|wait(?: for)?):? (?:about |~)?(?:\d+ ?(?:[-–]|to) ?)?/;
/** It ends with the duration. With any of the host's next words, an echo of the request would not be known for one. */
const WAIT_IN_WORDS = new RegExp(`${BEFORE_WAIT.source}(${AMOUNT.source}(?:,? ?(?:and )?${AMOUNT.source})*)`, "gi");
const DATE_IN_WORDS = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)? ?(Z|UTC|[+-]\d\d:?\d\d)?/g;
const WAIT_FIELD =
  /^(?:retry.?(?:after|delay)|(?:x-ratelimit-|quota.?)?resets?(?:.?(?:at|in|after|time|delay))?)(?:.?(?:seconds|ms))?$/i;
/** No time zone is further than this from UTC. */
const WIDEST_ZONE_MS = 14 * HOUR_MS;

/** Each has a twin with `remaining` in place of `reset`. */
const RESET_HEADERS = [
  "ratelimit-reset",
  "x-ratelimit-reset",
  "x-rate-limit-reset",
  "x-ratelimit-reset-requests",
  "x-ratelimit-reset-tokens",
  "x-ratelimit-reset-requests-day",
  "x-ratelimit-reset-tokens-day",
  "anthropic-ratelimit-unified-reset",
];
const CHATGPT_WINDOWS = ["x-codex-primary", "x-codex-secondary"];

export function readRetryAfter(headers: HeaderReader, now: number): number | undefined {
  const milliseconds = headers.get("retry-after-ms");
  return readTime(milliseconds ? `${milliseconds}ms` : headers.get("retry-after"), now);
}

/** When the limit that was hit starts afresh. Hosts list all of their limits, and one that has room left says nothing. */
export function readResetHeaders(headers: HeaderReader, now: number): number | undefined {
  const spent: number[] = [];
  const unsure: number[] = [];
  for (const name of RESET_HEADERS) {
    const wait = readTime(headers.get(name), now);
    const remaining = headers.get(name.replace("reset", "remaining"));
    if (wait === undefined) continue;
    if (!remaining) unsure.push(wait);
    else if (Number(remaining) <= 0) spent.push(wait);
  }
  for (const window of CHATGPT_WINDOWS) {
    const wait = readTime(headers.get(`${window}-reset-at`) ?? headers.get(`${window}-reset-after-seconds`), now);
    if (wait !== undefined && Number(headers.get(`${window}-used-percent`)) >= 100) spent.push(wait);
  }
  if (spent.length > 0) return Math.max(...spent);
  return unsure.length > 0 ? Math.min(...unsure) : undefined;
}

/** The wait that an error's body names, in a field or as a duration in its message. */
export function readWaitInBody(parts: readonly JsonObject[], words: OwnWords, now: number): number | undefined {
  const fields = parts.flatMap((part) => [...Object.entries(part), ...Object.entries(asObject(part.headers))]);
  for (const [name, value] of fields) {
    if (!WAIT_FIELD.test(name) || (typeof value !== "string" && typeof value !== "number")) continue;
    const wait = readTime(/ms$/i.test(name) ? `${value}ms` : String(value), now);
    if (wait !== undefined) return wait;
  }
  return readDuration(words.find(WAIT_IN_WORDS)?.[1] ?? "");
}

/** The wait until a date in an error's message. Without a time zone, it may be hours off. */
export function readResetDate(words: OwnWords, now: number): { waitMs: number; isExact: boolean } | undefined {
  const [date, zone] = (words.says(/reset|again|until|renew|regain|重置/gi) && words.find(DATE_IN_WORDS)) || [];
  if (!date) return undefined;
  const waitMs = Date.parse(zone ? date : `${date.trim()}Z`) - now;
  return waitMs > (zone ? 0 : WIDEST_ZONE_MS) ? { waitMs, isExact: zone !== undefined } : undefined;
}

/** Milliseconds from now, given seconds, a Unix time in seconds or milliseconds, a duration or a date. */
function readTime(text: string | null | undefined, now: number): number | undefined {
  if (!text) return undefined;
  const number = Number(text);
  let wait = number * 1000;
  if (Number.isNaN(number)) wait = /^[\d.]+ ?[a-z]/.test(text) ? (readDuration(text) ?? 0) : Date.parse(text) - now;
  else if (number > 1e12) wait = number - now;
  else if (number > 1e9) wait -= now;
  return Number.isFinite(wait) ? Math.max(0, wait) : undefined;
}

/** `13s`, `1m30.5s`, `250ms` or `2 days 3 hours`. */
function readDuration(text: string): number | undefined {
  let total = 0;
  for (const [, amount, unit = ""] of text.slice(0, 40).toLowerCase().matchAll(AMOUNT)) {
    total += Number(amount) * (UNIT_MS[/^(?:ms|milli)/.test(unit) ? "ms" : unit.charAt(0)] ?? 0);
  }
  return total || undefined;
}
