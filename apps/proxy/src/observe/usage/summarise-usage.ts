import type { UsageRecord } from "./usage-log";

export const USAGE_GROUPS = ["day", "model", "agent", "user"] as const;
export type UsageGroup = (typeof USAGE_GROUPS)[number];

const COUNTS = ["requests", "failures", "input", "cached", "output", "repairs"] as const;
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
  cost?: number;
  repairs: number;
}

export type UsageSummary = Record<UsageGroup, UsageRow[]> & { total: UsageRow };

/** The requests of one day, model, agent and person. */
export interface Subtotal {
  names: Record<UsageGroup, string>;
  dayStart: number;
  row: UsageRow;
}

export function addRecord(subtotals: Map<string, Subtotal>, record: UsageRecord): void {
  const { at, model, role: agent = "main", user = "owner", outcome, input, cached, output, cost, repairs } = record;
  const dayStart = new Date(at).setHours(0, 0, 0, 0);
  if (Number.isNaN(dayStart)) return;
  const key = JSON.stringify([dayStart, model, agent, user]);
  let subtotal = subtotals.get(key);
  if (!subtotal) {
    subtotal = { names: { day: localDay(at), model, agent, user }, dayStart, row: emptyRow("") };
    subtotals.set(key, subtotal);
  }
  add(subtotal.row, { requests: 1, failures: outcome === "failed" ? 1 : 0, input, cached, output, cost, repairs });
}

/** Totals for the last `days` days of local time, today included. */
export function summariseUsage(subtotals: Iterable<Subtotal>, days: number): UsageSummary {
  const today = new Date();
  const since = new Date(today.getFullYear(), today.getMonth(), today.getDate() - days + 1).getTime();
  const groups = { day: new Map(), model: new Map(), agent: new Map(), user: new Map() } satisfies Record<
    UsageGroup,
    Map<string, UsageRow>
  >;
  const total = emptyRow("Total");
  for (const { names, dayStart, row: counts } of subtotals) {
    if (dayStart < since) continue;
    add(total, counts);
    for (const group of USAGE_GROUPS) {
      const rows: Map<string, UsageRow> = groups[group];
      const row = rows.get(names[group]) ?? emptyRow(names[group]);
      rows.set(row.name, add(row, counts));
    }
  }
  const largestFirst = (rows: Map<string, UsageRow>): UsageRow[] =>
    [...rows.values()].sort((a, b) => b.input - a.input);
  return {
    total,
    day: withEmptyDays(groups.day),
    model: largestFirst(groups.model),
    agent: largestFirst(groups.agent),
    user: largestFirst(groups.user),
  };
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
  return { name, requests: 0, failures: 0, input: 0, cached: 0, output: 0, repairs: 0 };
}

function add(row: UsageRow, counts: Omit<UsageRow, "name">): UsageRow {
  for (const key of COUNTS) row[key] += counts[key];
  if (counts.cost !== undefined) row.cost = (row.cost ?? 0) + counts.cost;
  return row;
}

function localDay(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
