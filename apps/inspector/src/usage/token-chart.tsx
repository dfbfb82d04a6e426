import type { UsageRow } from "@dragoman/proxy/traces";
import { BarController, BarElement, CategoryScale, Chart, Legend, LinearScale, Tooltip } from "chart.js";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Theme } from "../theme";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Legend, Tooltip);

const SERIES: [label: string, colour: string, tokens: (row: UsageRow) => number][] = [
  ["Cached input", "--cached", (row) => row.cached],
  ["Other input", "--accent", (row) => row.input - row.cached],
  ["Output", "--output", (row) => row.output],
];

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
        scales: { x: axis, y: axis },
      },
    });
    return () => chart.destroy();
  }, [rows, isUpright, theme]);
  return (
    <div class="chart" role="img" aria-label={label}>
      <canvas ref={canvas} />
    </div>
  );
}
