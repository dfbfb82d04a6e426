import {
  estimateNote,
  firstRows,
  limitTable,
  OWNER,
  USAGE_NOUNS,
  type UsageGroup,
  type UsageRow,
  type UsageWithLimits,
  usageCells,
  usageColumns,
} from "@dragoman/proxy/traces";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { count, Empty, Facts, Table } from "../parts";
import type { Theme } from "../theme";
import { useFilter } from "../use-filter";
import { useLive } from "../use-live";
import { TokenChart } from "./token-chart";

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
  const usage = useLive<UsageWithLimits>(`usage?days=${days}`);
  if (!usage) return null;
  return (
    <>
      {usage.unreadable.length > 0 && (
        <section role="alert" class="callout warn">
          <h2>Some usage is not counted here</h2>
          {usage.unreadable.map((problem) => (
            <p key={problem}>{problem}</p>
          ))}
        </section>
      )}
      <Figures usage={usage} theme={theme} />
    </>
  );
}

function Figures({ usage, theme }: { usage: UsageWithLimits; theme: Theme }): JSX.Element | null {
  if (usage.total.requests === 0) {
    if (usage.unreadable.length > 0) return null;
    return (
      <Empty title="Nothing was used in this period">
        <p>
          Each turn of <code>dragoman codex</code>, and of the Codex App, is counted here.
        </p>
      </Empty>
    );
  }
  const hasPeople = usage.user.some(({ name }) => name !== OWNER);
  const groups: UsageGroup[] = hasPeople ? ["day", "model", "agent", "user"] : ["day", "model", "agent"];
  return (
    <>
      <Totals {...usage} />
      <Limits {...usage} />
      {groups.map((group) => (
        <Group key={group} group={group} rows={usage[group]} theme={theme} />
      ))}
      <Dearest group="project" rows={usage.project} />
      <Dearest group="thread" rows={usage.thread}>
        To go on with one of your threads, run <code>dragoman codex resume THREAD</code>.
      </Dearest>
    </>
  );
}

interface GroupProps {
  group: UsageGroup;
  rows: UsageRow[];
}

function Group({ group, rows, theme }: GroupProps & { theme: Theme }): JSX.Element {
  const isDays = group === "day";
  const bars = useMemo(() => (isDays ? rows : firstRows(rows, MOST_BARS)), [rows, isDays]);
  const noun = USAGE_NOUNS[group].toLowerCase();
  return (
    <section class="usage-group" aria-label={`By ${noun}`}>
      <h2>By {noun}</h2>
      <TokenChart label={`Tokens by ${noun}`} rows={bars} isUpright={isDays} theme={theme} />
      <GroupTable group={group} rows={isDays ? rows.toReversed() : rows} />
    </section>
  );
}

/** Paths and ids are too long for a chart's labels. */
function Dearest({ group, rows, children }: GroupProps & { children?: ComponentChildren }): JSX.Element {
  return (
    <section aria-label={`By ${group}`}>
      <h2>By {group}</h2>
      {children && <p class="faint">{children}</p>}
      <GroupTable group={group} rows={rows} />
    </section>
  );
}

function GroupTable({ group, rows }: GroupProps): JSX.Element {
  const columns = usageColumns(group, rows).filter((column) => column !== "Repairs");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <div class={`usage-table by-${group}`} tabIndex={0}>
      <Table
        head={[USAGE_NOUNS[group], ...columns]}
        rows={rows.map((row) => [row.name, ...usageCells(row, columns)])}
      />
    </div>
  );
}

function Totals({ total }: UsageWithLimits): JSX.Element {
  const [input, cached, output, cost] = usageCells(total, ["Input", "Cached", "Output", "Cost"]);
  const note = estimateNote(total);
  const facts = {
    Requests: count(total.requests),
    Failed: count(total.failures),
    "Input tokens": input,
    Cached: cached,
    "Output tokens": output,
    "Cost, where known": total.cost !== undefined && cost,
    Repairs: count(total.repairs),
  };
  return (
    <>
      <Facts facts={facts} />
      {note && <p class="faint">{note}</p>}
    </>
  );
}

function Limits({ limits }: UsageWithLimits): JSX.Element | null {
  if (limits.length === 0) return null;
  const [head = [], ...rows] = limitTable(limits);
  return (
    <section aria-label="Limits">
      <h2>Limits</h2>
      <div class="usage-table limits">
        <Table head={head} rows={rows} />
      </div>
    </section>
  );
}
