import type { UsageRecord } from "./usage-log";

export const USAGE_GROUPS = ["day", "model", "agent", "user"] as const;
export type UsageGroup = (typeof USAGE_GROUPS)[number];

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

/** Totals for the last `days` days of local time, today included. */
export function summariseUsage(records: Iterable<UsageRecord>, days: number): UsageSummary {
  const today = new Date();
  const since = new Date(today.getFullYear(), today.getMonth(), today.getDate() - days + 1).getTime();
  const groups = { day: new Map(), model: new Map(), agent: new Map(), user: new Map() } satisfies Record<
    UsageGroup,
    Map<string, UsageRow>
  >;
  const total = emptyRow("Total");
  for (const record of records) {
    if (record.at < since) continue;
    const names = {
      day: localDay(record.at),
      model: record.model,
      agent: record.role ?? "main",
      user: record.user ?? "owner",
    };
    add(total, record);
    for (const group of USAGE_GROUPS) {
      const rows: Map<string, UsageRow> = groups[group];
      const row = rows.get(names[group]) ?? emptyRow(names[group]);
      rows.set(row.name, add(row, record));
    }
  }
  const largestFirst = (rows: Map<string, UsageRow>): UsageRow[] =>
    [...rows.values()].sort((a, b) => b.input - a.input);
  const day = largestFirst(groups.day).sort((a, b) => a.name.localeCompare(b.name));
  return {
    total,
    day,
    model: largestFirst(groups.model),
    agent: largestFirst(groups.agent),
    user: largestFirst(groups.user),
  };
}

function emptyRow(name: string): UsageRow {
  return { name, requests: 0, failures: 0, input: 0, cached: 0, output: 0, repairs: 0 };
}

function add(row: UsageRow, record: UsageRecord): UsageRow {
  row.requests++;
  row.failures += Number(record.outcome === "failed");
  for (const key of ["input", "cached", "output", "repairs"] as const) row[key] += record[key];
  if (record.cost !== undefined) row.cost = (row.cost ?? 0) + record.cost;
  return row;
}

function localDay(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
