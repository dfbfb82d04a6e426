import { dragomanPaths } from "@dragoman/proxy/home";
import { formatCost, formatShare, type UsageGroup, type UsageRow } from "@dragoman/proxy/traces";
import { USAGE_GROUPS, UsageReader } from "@dragoman/proxy/usage";
import { formatTable, printJson } from "../terminal/output";

export interface UsageOptions {
  by?: UsageGroup;
  days: number;
  json?: boolean;
}

const HEADINGS: Record<UsageGroup, string> = { day: "Day", model: "Model", agent: "Agent", user: "Person" };

export async function usage({ by, days, json }: UsageOptions): Promise<void> {
  const summary = await new UsageReader(dragomanPaths(process.env).usage).summarise(days);
  if (json) printJson(by ? summary[by] : summary);
  else if (summary.total.requests === 0)
    console.log(`Nothing was used in the last ${days} days. Start with: dragoman codex`);
  else {
    // Agents and people are worth a table once there is more than the usual one.
    const isWorthShowing = (group: UsageGroup): boolean =>
      group === "day" || group === "model" || summary[group].some(({ name }) => !/^(?:main|owner)$/.test(name));
    const tables = (by ? [by] : USAGE_GROUPS.filter(isWorthShowing)).map((group) => {
      const rows = summary[group].length > 1 ? [...summary[group], summary.total] : summary[group];
      return formatTable([
        [HEADINGS[group], "Requests", "Failed", "Input", "Cached", "Output", "Cost", "Repairs"],
        ...rows.map(cellsOf),
      ]);
    });
    console.log(tables.join("\n\n"));
  }
}

function cellsOf({ name, requests, failures, input, cached, output, cost, repairs }: UsageRow): string[] {
  const count = (value: number): string => value.toLocaleString("en");
  return [
    name,
    ...[requests, failures, input].map(count),
    input > 0 ? formatShare(cached, input) : "-",
    count(output),
    cost === undefined ? "-" : formatCost(cost),
    count(repairs),
  ];
}
