import { formatCost, formatShare, type UsageGroup, type UsageRow, type UsageSummary } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { getJson, useLoaded } from "../api";
import { count, Empty, Facts, Table } from "../parts";
import type { Theme } from "../theme";
import { TokenChart } from "./token-chart";

const TITLES: Record<UsageGroup, string> = { day: "By day", model: "By model", agent: "By agent", user: "By person" };

export function Usage({ version, theme }: { version: number; theme: Theme }): JSX.Element {
  const [days, setDays] = useState(30);
  const [shown, setShown] = useState(version);
  // The whole log is read for this, so a busy proxy is asked only now and then.
  const latest = useRef(version);
  latest.current = version;
  useEffect(() => {
    const timer = setInterval(() => setShown(latest.current), 2000);
    return () => clearInterval(timer);
  }, []);
  const { value: usage } = useLoaded(() => getJson<UsageSummary>(`usage?days=${days}`), `${days} ${shown}`);
  const groups = (Object.keys(TITLES) as UsageGroup[]).filter(
    (group) => group !== "user" || (usage?.user.length ?? 0) > 1,
  );
  return (
    <main class="page">
      <div class="heading">
        <h1>Usage</h1>
        <select aria-label="Period" value={days} onChange={(event) => setDays(Number(event.currentTarget.value))}>
          {[1, 7, 30, 365].map((each) => (
            <option key={each} value={each}>
              {each === 1 ? "Today" : `Last ${each} days`}
            </option>
          ))}
        </select>
      </div>
      {usage?.total.requests === 0 && (
        <Empty title="Nothing was used in this period">
          <p>
            Each turn of <code>dragoman codex</code>, and of the Codex App, is counted here.
          </p>
        </Empty>
      )}
      {usage && usage.total.requests > 0 && (
        <>
          <Totals {...usage} />
          <div class="charts">
            {groups.map((group) => (
              <section key={group} class={group === "day" ? "wide" : undefined}>
                <h2>{TITLES[group]}</h2>
                <TokenChart
                  label={`Tokens ${TITLES[group].toLowerCase()}`}
                  rows={group === "day" ? usage.day : usage[group].slice(0, 10)}
                  isUpright={group === "day"}
                  theme={theme}
                />
                <AsTable rows={usage[group]} />
              </section>
            ))}
          </div>
        </>
      )}
    </main>
  );
}

function AsTable({ rows }: { rows: UsageRow[] }): JSX.Element {
  const cells = rows.map((row) => [
    row.name,
    ...[row.requests, row.input, row.cached, row.output].map(count),
    row.cost === undefined ? "" : formatCost(row.cost),
  ]);
  return (
    <details>
      <summary>As a table</summary>
      <Table head={["", "Requests", "Input", "Cached", "Output", "Cost"]} rows={cells} />
    </details>
  );
}

function Totals({ total }: UsageSummary): JSX.Element {
  const facts = {
    Requests: count(total.requests),
    Failed: count(total.failures),
    "Input tokens": count(total.input),
    Cached: formatShare(total.cached, total.input),
    "Output tokens": count(total.output),
    "Cost, where known": total.cost !== undefined && formatCost(total.cost),
    Repairs: count(total.repairs),
  };
  return <Facts facts={facts} />;
}
