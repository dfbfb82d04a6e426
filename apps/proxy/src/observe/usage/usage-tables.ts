// The text of the tables that `dragoman usage` and the inspector show.
import { formatCost, formatShare, markEstimate } from "../traces/trace";
import type { LimitRow } from "./limit-rows";
import { localTime, OWNER, type UsageGroup, type UsageRow } from "./summarise-usage";

export const USAGE_NOUNS: Record<UsageGroup, string> = {
  day: "Day",
  model: "Model",
  agent: "Agent",
  user: "Person",
  project: "Project",
  thread: "Thread",
};

const count = (value: number): string => value.toLocaleString("en");
const marked = (figure: string, { estimated }: UsageRow): string => markEstimate(figure, estimated > 0);

const CELLS = {
  Requests: (row) => count(row.requests),
  Failed: (row) => count(row.failures),
  Input: (row) => marked(count(row.input), row),
  Cached: (row) => (row.input > 0 ? formatShare(row.cached, row.input) : "-"),
  Output: (row) => marked(count(row.output), row),
  Tokens: (row) => marked(count(row.input + row.output), row),
  Cost: (row) => (row.cost === undefined ? "-" : marked(formatCost(row.cost), row)),
  Repairs: (row) => count(row.repairs),
  "Last used": (row) => (row.lastUsedAt === undefined ? "" : localTime(row.lastUsedAt)),
  Person: (row) => row.user ?? "",
  Project: (row) => row.project ?? "",
} satisfies Record<string, (row: UsageRow) => string>;

type Column = keyof typeof CELLS;

/** The headings that follow the rows' names. */
export function usageColumns(group: UsageGroup, rows: readonly UsageRow[]): Column[] {
  const brief: Column[] = ["Cost", "Requests", "Failed", "Tokens", "Last used"];
  if (group === "project") return brief;
  if (group !== "thread") return ["Requests", "Failed", "Input", "Cached", "Output", "Cost", "Repairs"];
  const hasPeople = rows.some(({ user = OWNER }) => user !== OWNER);
  return hasPeople ? [...brief, "Person", "Project"] : [...brief, "Project"];
}

export function usageCells(row: UsageRow, columns: readonly Column[]): string[] {
  return columns.map((column) => CELLS[column](row));
}

/** Explains the mark, if any figure has it. */
export function estimateNote({ estimated }: UsageRow): string | undefined {
  if (estimated === 0) return undefined;
  return `~ holds an estimate: the provider's counts did not arrive for ${count(estimated)} request${estimated > 1 ? "s" : ""}.`;
}

/** The headings, then a row for each limit. */
export function limitTable(limits: readonly LimitRow[]): string[][] {
  const rows = limits.map(({ setting, user, limit, spent, isEstimated }) => [
    user ? `${setting}, for ${user}` : setting,
    formatCost(limit),
    spent === undefined ? "-" : markEstimate(formatCost(spent), isEstimated),
    spent === undefined ? "-" : formatShare(spent, limit),
  ]);
  return [["Limit", "Amount", "Spent today", "Used"], ...rows];
}
