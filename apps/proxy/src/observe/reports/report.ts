import type { ErrorCode, JsonObject, Profile, Services } from "@dragoman/core";
import type { Attempt, Trace } from "../traces/trace";

/** One request with the replies that it got, and nothing private. Version 1 must always replay. */
export interface Report {
  format: "dragoman-report";
  version: 1;
  /** What happened to the real request. */
  original: { outcome: string; code?: string | undefined };
  /** Its times, attempts and counts. Older reports have none. */
  turn?: TurnFacts | undefined;
  /** The real result. Edit it to the right one to make a regression test. In an older report, what replaying gave. */
  expected: Expectation;
  /** Set if the failure does not follow from the rest of the file. */
  recorded?: RecordedFailure | undefined;
  /** What the provider's error pointed to in the real request, which had `among` fields, tools and items. */
  blamed?: { path: string; among: number } | undefined;
  /** What the proxy had not kept of the turn. */
  omissions?: string[] | undefined;
  profiles: Profile[];
  /** Those of the first model. Older reports have none. */
  services?: Services | undefined;
  request: { headers: Record<string, string>; body: JsonObject; isCompactEndpoint?: boolean };
  replies: RecordedReply[];
}

export interface TurnFacts
  extends Pick<Trace, "startedAt" | "durationMs" | "firstTokenMs" | "role" | "usage" | "cost"> {
  /** Only those that were sent. */
  attempts: Omit<Attempt, "remedy" | "settings" | "notes" | "isSent">[];
}

/** A failure whose cause no report can hold: the machine's keys and config, or the very words and size of the turn. */
export interface RecordedFailure {
  code: ErrorCode;
  /** The provider that failed. Default: Dragoman. */
  who?: string | undefined;
  /** So many attempts get their replies first. Absent if it came before the first. */
  afterAttempts?: number | undefined;
}

export interface Expectation {
  outcome: string;
  code?: string | undefined;
  /** The items that reach Codex: a type, and for a call its name. */
  items: string[];
}

export interface RecordedReply {
  /** Absent if no reply came. */
  status?: number | undefined;
  /** The index of the profile that it answers. In an older report, replies come in their order. */
  profile?: number | undefined;
  /** Those that say whether and when to ask again. */
  headers?: Record<string, string> | undefined;
  /** An older report's only header. */
  retryAfter?: string | undefined;
  /** The body, in the pieces that it is to arrive in. */
  chunks: string[];
  breakage?: ErrorCode | undefined;
}
