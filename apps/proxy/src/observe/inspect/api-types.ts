import type { Piece } from "../requests/pieces";
import type { Trace } from "../traces/trace";
import type { WholeTexts } from "../traces/whole-texts";
import type { LimitRow } from "../usage/limit-rows";
import type { PartialUsage } from "../usage/summarise-usage";

export type { Piece } from "../requests/pieces";
export type { Trace } from "../traces/trace";
export type { UsageGroup, UsageRow, UsageSummary } from "../usage/summarise-usage";

/** `GET /api/usage?days=N`. It has only the dearest threads and projects, and a row for the rest. */
export type UsageWithLimits = PartialUsage & { limits: LimitRow[] };

/** `GET /api/proxy` */
export interface ProxyFacts {
  /** Its machine and port, if it may be one of several behind one name. */
  replica: string | undefined;
  /** Why the config on disk is not the one in use. */
  configError: string | undefined;
}

/** `GET /api/traces?since=VERSION`. Unless a turn has begun or ended since, it has `running` in place of `traces`. */
export interface TraceList {
  version: number;
  keepsBodies: boolean;
  traces?: ListedTrace[];
  running?: Trace[];
}

export interface ListedTrace extends Trace {
  cacheMiss?: CacheMiss | undefined;
}

/** `GET /api/traces/ID` */
export interface TraceDetail {
  trace: Trace;
  hasReport: boolean;
  /** Absent once the bodies are gone, or if none are kept. */
  content?: TraceContent | undefined;
  whole?: WholeTexts | undefined;
}

export interface TraceContent {
  /** Absent without `sent`, which alone says what the model saw. */
  tools: ToolRow[] | undefined;
  received: Piece[];
  /** Dragoman changed `received` before it was kept, as the notes say. */
  isRewritten: boolean;
  /** The request that the outcome is about. Absent if none was sent, or it was not kept. */
  sent: Piece[] | undefined;
  path: string | undefined;
  /** The piece of `sent` that the provider's error points to. */
  blamed: string | undefined;
  timeline: Span[];
  /** What was too large to keep, in sentences. */
  omissions: string[];
  /** After a cache miss, if both requests are still in memory. */
  promptDifference: PromptDifference | undefined;
}

export interface ToolRow {
  declared: string;
  kind: string;
  /** Absent if the model did not see it. */
  seenAs: string | undefined;
  isFound: boolean;
}

/** One item of the reply as it streamed to Codex. Times count from the start of the request. */
export interface Span {
  label: string;
  text: string;
  fromMs: number;
  toMs: number;
}

export interface CacheMiss {
  /** The thread's previous request to this model. */
  previousId: string;
  model: string;
  /** How many more tokens the cache could have held, at most. */
  tokens: number;
  /** What those cost beyond their cached price, in US dollars. Absent if that is not known. */
  cost: number | undefined;
}

/** Where a request first differs from an earlier one, or "none" if it only adds to it. */
export type PromptDifference = { path: string; before: string; after: string } | ToolChanges | "none";

/** The names of the tools that only one of two requests has. With none, the order changed. */
export interface ToolChanges {
  added: string[];
  removed: string[];
}

/** "recovered" is an answer that came after a failure in the same turn. */
export type HealthState = "no key" | "unknown" | "healthy" | "recovered" | "rate limited" | "failing";

/** `GET /api/providers` */
export interface ProviderHealth {
  id: string;
  host: string;
  wire: string;
  state: HealthState;
  /** The variable to set, while it has no key. */
  keyVariable: string | undefined;
  models: number;
  listError: string | undefined;
  /** Those in memory that say something of the provider. */
  attempts: number;
  /** Without the rate limits. */
  failures: number;
  rateLimits: number;
  medianFirstTokenMs: number | undefined;
  lastError: { id: string; at: number; message: string } | undefined;
}
