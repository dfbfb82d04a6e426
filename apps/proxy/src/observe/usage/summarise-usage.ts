import type { UsageRecord } from "./usage-log";

export const USAGE_GROUPS = ["day", "model", "agent", "user", "project", "thread"] as const;
export type UsageGroup = (typeof USAGE_GROUPS)[number];

/** The name of the row for requests that have no thread, or no project. */
export const UNNAMED = "(none)";
export const OWNER = "owner";

const COUNTS = ["requests", "failures", "input", "cached", "output", "estimated", "repairs"] as const;
/** One record from a wrong clock must not bring decades of empty rows. */
const MOST_EMPTY_DAYS = 366;

export interface UsageRow {
  name: string;
  requests: number;
  failures: number;
  input: number;
  cached: number;
  output: number;
  /** Of the requests whose price is known. Absent if there are none. */
  cost?: number | undefined;
  /** How many of the requests have estimated tokens, and so an estimated cost. */
  estimated: number;
  repairs: number;
  /** When the latest request began, in milliseconds. */
  lastUsedAt?: number | undefined;
  /** For a thread: where it was last at work, and whose it is. */
  project?: string;
  user?: string;
}

export type UsageSummary = Record<UsageGroup, UsageRow[]> & { total: UsageRow };

/** `unreadable` has a sentence for each file that the totals leave out. */
export type PartialUsage = UsageSummary & { unreadable: string[] };

/** The requests that have the same name in every group. */
export interface Subtotal {
  names: Record<UsageGroup, string>;
  dayStart: number;
  row: UsageRow;
}

export function addRecord(subtotals: Map<string, Subtotal>, record: UsageRecord): void {
  const { at, model, role: agent = "main", user = OWNER, thread = UNNAMED, project = UNNAMED } = record;
  const dayStart = new Date(at).setHours(0, 0, 0, 0);
  if (Number.isNaN(dayStart)) return;
  const key = JSON.stringify([dayStart, model, agent, user, thread, project]);
  let subtotal = subtotals.get(key);
  if (!subtotal) {
    subtotal = { names: { day: localDay(at), model, agent, user, thread, project }, dayStart, row: emptyRow("") };
    subtotals.set(key, subtotal);
  }
  const { outcome, input, cached, output, cost, estimated, repairs } = record;
  const marks = { failures: outcome === "failed" ? 1 : 0, estimated: estimated ? 1 : 0 };
  add(subtotal.row, { requests: 1, ...marks, input, cached, output, cost, repairs, lastUsedAt: at });
}

/** Totals for the last `days` days of local time, today included. */
export function summariseUsage(subtotals: readonly Subtotal[], days: number): UsageSummary {
  const today = new Date();
  const since = new Date(today.getFullYear(), today.getMonth(), today.getDate() - days + 1).getTime();
  const inPeriod = subtotals.filter(({ dayStart }) => dayStart >= since);
  const by = (group: UsageGroup): UsageRow[] => [...rowsBy(group, inPeriod).values()];
  const largestFirst = (a: UsageRow, b: UsageRow): number => b.input - a.input;
  const dearestFirst = (a: UsageRow, b: UsageRow): number => (b.cost ?? 0) - (a.cost ?? 0) || largestFirst(a, b);
  return {
    total: inPeriod.reduce((total, { row }) => add(total, row), emptyRow("Total")),
    day: withEmptyDays(rowsBy("day", inPeriod)),
    model: by("model").sort(largestFirst),
    agent: by("agent").sort(largestFirst),
    user: by("user").sort(largestFirst),
    project: by("project").sort(dearestFirst),
    thread: threadRows(inPeriod).sort(dearestFirst),
  };
}

/** The first `most` rows, and one that sums up the rest. */
export function firstRows(rows: UsageRow[], most: number): UsageRow[] {
  const rest = rows.slice(most);
  return rest.length > 1 ? [...rows.slice(0, most), rest.reduce(add, emptyRow(`(${rest.length} more)`))] : rows;
}

function rowsBy(group: UsageGroup, subtotals: readonly Subtotal[]): Map<string, UsageRow> {
  const rows = new Map<string, UsageRow>();
  for (const { names, row } of subtotals)
    rows.set(names[group], add(rows.get(names[group]) ?? emptyRow(names[group]), row));
  return rows;
}

function threadRows(subtotals: readonly Subtotal[]): UsageRow[] {
  const rows = new Map<string, UsageRow>();
  const oldestFirst = subtotals.toSorted((a, b) => (a.row.lastUsedAt ?? 0) - (b.row.lastUsedAt ?? 0));
  for (const { names, row: counts } of oldestFirst) {
    const { thread, user, project } = names;
    // A client can name any thread, so one person must not add to another's.
    const key = JSON.stringify([user, thread]);
    const row = rows.get(key) ?? { ...emptyRow(thread), user };
    if (thread !== UNNAMED && project !== UNNAMED) row.project = project;
    rows.set(key, add(row, counts));
  }
  return [...rows.values()];
}

/** Oldest first, with a row for each day from the first that has any use until today. */
function withEmptyDays(used: ReadonlyMap<string, UsageRow>): UsageRow[] {
  const rows = new Map(used);
  const [first] = [...used.keys()].sort();
  const day = new Date();
  for (let count = 0; count < MOST_EMPTY_DAYS && first && localDay(day.getTime()) > first; count++) {
    const name = localDay(day.getTime());
    if (!rows.has(name)) rows.set(name, emptyRow(name));
    day.setDate(day.getDate() - 1);
  }
  return [...rows.values()].sort((a, b) => a.name.localeCompare(b.name));
}

function emptyRow(name: string): UsageRow {
  return { name, requests: 0, failures: 0, input: 0, cached: 0, output: 0, estimated: 0, repairs: 0 };
}

function add(row: UsageRow, counts: Omit<UsageRow, "name">): UsageRow {
  for (const key of COUNTS) row[key] += counts[key];
  if (counts.cost !== undefined) row.cost = (row.cost ?? 0) + counts.cost;
  if (counts.lastUsedAt !== undefined) row.lastUsedAt = Math.max(row.lastUsedAt ?? 0, counts.lastUsedAt);
  return row;
}

/** As `2026-03-14 09:26`. */
export function localTime(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

function localDay(at: number): string {
  return localTime(at).slice(0, 10);
}
