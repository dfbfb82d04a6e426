import type { UsageRow } from "@dragoman/proxy/traces";
import { BarController, BarElement, CategoryScale, Chart, Legend, LinearScale, type Scale, Tooltip } from "chart.js";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Theme } from "../theme";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Legend, Tooltip);

const SERIES: [label: string, colour: string, tokens: (row: UsageRow) => number][] = [
  ["Cached input", "--cached", (row) => row.cached],
  ["Other input", "--accent", (row) => row.input - row.cached],
  ["Output", "--output", (row) => row.output],
];

/** Chart.js gives labels half of the width at most, and cuts off what does not fit. */
const PIXELS_PER_LETTER = 16;

/** Names differ at both ends: in the provider, and in the model's size or date. */
function shorten(name: string, longest: number): string {
  const half = Math.floor(longest / 2);
  return name.length > longest ? `${name.slice(0, half)}…${name.slice(1 - half)}` : name;
}

interface Props {
  label: string;
  rows: UsageRow[];
  isUpright: boolean;
  theme: Theme;
}

export function TokenChart({ label, rows, isUpright, theme }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!canvas.current) return;
    const colour = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(name);
    const axis = {
      stacked: true,
      grid: { color: colour("--line") },
      ticks: { color: colour("--faint"), format: { notation: "compact" as const, maximumSignificantDigits: 3 } },
    };
    const names = {
      ...axis,
      ticks: {
        color: colour("--faint"),
        autoSkip: false,
        callback(this: Scale, _value: unknown, at: number): string {
          return shorten(rows[at]?.name ?? "", this.chart.width / PIXELS_PER_LETTER);
        },
      },
    };
    const chart = new Chart(canvas.current, {
      type: "bar",
      data: {
        labels: rows.map(({ name }) => name),
        datasets: SERIES.map(([name, fill, tokens]) => ({
          label: name,
          backgroundColor: colour(fill),
          data: rows.map(tokens),
          maxBarThickness: 40,
        })),
      },
      options: {
        animation: false,
        maintainAspectRatio: false,
        indexAxis: isUpright ? "x" : "y",
        color: colour("--text"),
        scales: { x: axis, y: isUpright ? axis : names },
      },
    });
    return () => chart.destroy();
  }, [rows, isUpright, theme]);
  return (
    <div class="chart" role="img" aria-label={label} style={{ height: `${isUpright ? 260 : 80 + 30 * rows.length}px` }}>
      <canvas ref={canvas} />
    </div>
  );
}
