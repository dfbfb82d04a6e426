import { formatCost, formatShare, type UsageGroup, type UsageRow, type UsageSummary } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { count, Empty, Facts, Table } from "../parts";
import type { Theme } from "../theme";
import { useFilter } from "../use-filter";
import { useLive } from "../use-live";
import { TokenChart } from "./token-chart";

const NOUNS: Record<UsageGroup, string> = { day: "Day", model: "Model", agent: "Agent", user: "Person" };
const PERIODS = [1, 7, 30, 365];
const USUAL_PERIOD = 30;
const MOST_BARS = 10;

export function Usage({ theme }: { theme: Theme }): JSX.Element {
  const [chosen, choose] = useFilter("days");
  const days = PERIODS.find((each) => each === Number(chosen)) ?? USUAL_PERIOD;
  return (
    <main class="page">
      <div class="heading">
        <h1>Usage</h1>
        <select aria-label="Period" value={days} onChange={(event) => choose(event.currentTarget.value)}>
          {PERIODS.map((each) => (
            <option key={each} value={each}>
              {each === 1 ? "Today" : `Last ${each} days`}
            </option>
          ))}
        </select>
      </div>
      {/* The key keeps one period's figures from standing under the name of another. */}
      <Period key={days} days={days} theme={theme} />
    </main>
  );
}

function Period({ days, theme }: { days: number; theme: Theme }): JSX.Element | null {
  const usage = useLive<UsageSummary>(`usage?days=${days}`);
  if (!usage) return null;
  if (usage.total.requests === 0) {
    return (
      <Empty title="Nothing was used in this period">
        <p>
          Each turn of <code>dragoman codex</code>, and of the Codex App, is counted here.
        </p>
      </Empty>
    );
  }
  const groups = (Object.keys(NOUNS) as UsageGroup[]).filter((group) => group !== "user" || usage.user.length > 1);
  return (
    <>
      <Totals {...usage} />
      {groups.map((group) => (
        <Group key={group} group={group} rows={usage[group]} theme={theme} />
      ))}
    </>
  );
}

function Group({ group, rows, theme }: { group: UsageGroup; rows: UsageRow[]; theme: Theme }): JSX.Element {
  const isDays = group === "day";
  const noun = NOUNS[group].toLowerCase();
  const cells = (isDays ? rows.toReversed() : rows).map((row) => [
    row.name,
    ...[row.requests, row.failures, row.input].map(count),
    cacheRate(row),
    count(row.output),
    row.cost === undefined ? "-" : formatCost(row.cost),
  ]);
  return (
    <section class="usage-group" aria-label={`By ${noun}`}>
      <h2>By {noun}</h2>
      <TokenChart
        label={`Tokens by ${noun}`}
        rows={isDays ? rows : rows.slice(0, MOST_BARS)}
        isUpright={isDays}
        theme={theme}
      />
      <div class={isDays ? "usage-table days" : "usage-table"}>
        <Table head={[NOUNS[group], "Requests", "Failed", "Input", "Cached", "Output", "Cost"]} rows={cells} />
      </div>
    </section>
  );
}

function Totals({ total }: UsageSummary): JSX.Element {
  const facts = {
    Requests: count(total.requests),
    Failed: count(total.failures),
    "Input tokens": count(total.input),
    Cached: cacheRate(total),
    "Output tokens": count(total.output),
    "Cost, where known": total.cost !== undefined && formatCost(total.cost),
    Repairs: count(total.repairs),
  };
  return <Facts facts={facts} />;
}

function cacheRate({ cached, input }: UsageRow): string {
  return input > 0 ? formatShare(cached, input) : "-";
}
