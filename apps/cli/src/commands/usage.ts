import { readConfig } from "@dragoman/proxy";
import { dragomanPaths, SetupError } from "@dragoman/proxy/home";
import {
  estimateNote,
  firstRows,
  limitTable,
  UNNAMED,
  USAGE_NOUNS,
  type UsageGroup,
  type UsageSummary,
  usageCells,
  usageColumns,
} from "@dragoman/proxy/traces";
import { type LimitRow, limitRows, readLimits, USAGE_GROUPS, UsageReader } from "@dragoman/proxy/usage";
import { formatTable, printable, printJson } from "../terminal/output";

export interface UsageOptions {
  by?: UsageGroup;
  days: number;
  json?: boolean;
}

/** More would scroll the dearest out of sight. */
const MOST_ROWS = 25;

export async function usage({ by, days, json }: UsageOptions): Promise<void> {
  const reader = new UsageReader(dragomanPaths(process.env).usage);
  const { unreadable, ...summary } = await reader.summarise(days);
  for (const problem of unreadable) console.error(printable(problem));
  if (json && by) return printJson(summary[by]);
  const limits = findLimits(process.env, await reader.summarise(1));
  if (json) return printJson({ ...summary, limits });
  if (summary.total.requests === 0) {
    if (unreadable.length === 0) console.log(`Nothing was used in the last ${days} days. Start with: dragoman codex`);
    if (limits.length > 0) console.log(`\n${formatTable(limitTable(limits))}`);
    return;
  }
  const groups = by ? [by] : USAGE_GROUPS.filter((group) => isWorthShowing(group, summary));
  const notes = [
    estimateNote(summary.total),
    by === "thread" && "To go on with one of your threads, run: dragoman codex resume THREAD",
    !by && "For the most expensive threads, run: dragoman usage --by thread",
  ];
  const parts = [
    ...groups.map((group) => formatGroup(group, summary)),
    limits.length > 0 && formatTable(limitTable(limits)),
    notes.filter(Boolean).join("\n"),
  ];
  console.log(parts.filter(Boolean).join("\n\n"));
}

/** Agents, people and projects are worth a table once there is more than the usual one. */
function isWorthShowing(group: UsageGroup, summary: UsageSummary): boolean {
  if (group === "day" || group === "model") return true;
  return group !== "thread" && summary[group].some(({ name }) => !["main", "owner", UNNAMED].includes(name));
}

function formatGroup(group: UsageGroup, summary: UsageSummary): string {
  const shown = group === "thread" || group === "project" ? firstRows(summary[group], MOST_ROWS) : summary[group];
  const rows = shown.length > 1 ? [...shown, { ...summary.total, lastUsedAt: undefined }] : shown;
  const columns = usageColumns(group, rows);
  return formatTable([[USAGE_NOUNS[group], ...columns], ...rows.map((row) => [row.name, ...usageCells(row, columns)])]);
}

/** A broken config must not hide what was spent. */
function findLimits(env: NodeJS.ProcessEnv, today: UsageSummary): LimitRow[] {
  try {
    const config = readConfig(dragomanPaths(env).config);
    return limitRows(readLimits(config, env), config, today);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(printable(`The limits are not shown. ${error.message}`));
    return [];
  }
}
