import { formatCost } from "@dragoman/proxy/traces";
import { formatTable, printable } from "../terminal/output";
import { quoteArgument } from "../terminal/user-shell";
import type { Run } from "./run-task";

const HEADINGS = ["Model", "Passed", "Cost", "Time", "Steps", "Failed edits", "Repairs", "Diff"];

/** The user's own task has a row for each run, and the command that applies its work in `root`. */
export function printOwnRuns(runs: readonly Run[], root: string): void {
  const hasRepeats = runs.some(({ run }) => run > 1);
  const nameOf = ({ model, run }: Run): string => (hasRepeats ? `${model}, run ${run}` : model);
  console.log(formatTable([HEADINGS, ...runs.map((run) => [nameOf(run), verdictOf(run), ...totalsOf([run])])]));
  for (const run of runs) {
    const apply = run.diff
      ? `To apply its work: git -C ${quoteArgument(root)} apply ${quoteArgument(run.diff)}`
      : undefined;
    printSection(nameOf(run), [describeServers([run]), run.failure, run.reason, apply ?? "It changed nothing."]);
  }
}

/** The built-in tasks have a row for each model. */
export function printTotals(runs: readonly Run[], diffFolder: string): void {
  const models = [...new Set(runs.map(({ model }) => model))];
  const groups = models.map((model) => ({ model, own: runs.filter((run) => run.model === model) }));
  const rows = groups.map(({ model, own }) => {
    const judged = own.filter(({ passed }) => passed !== null);
    return [model, `${judged.filter(({ passed }) => passed).length} of ${judged.length}`, ...totalsOf(own)];
  });
  console.log(formatTable([HEADINGS, ...rows]));
  for (const { model, own } of groups) {
    const failed = own.filter(({ passed }) => passed === false).map(({ task }) => task);
    const refusal = own.findLast(({ passed }) => passed === null)?.failure;
    const failures = failed.length > 0 ? `Failed: ${[...new Set(failed)].join(", ")}` : undefined;
    printSection(model, [describeServers(own), failures, refusal && `Some tasks were not run. ${refusal}`]);
  }
  if (runs.some(({ diff }) => diff)) console.log(printable(`\nThe diffs are in ${diffFolder}`));
}

export function verdictOf({ passed, failure, output_tokens }: Run, yes = "yes", no = "no"): string {
  if (passed !== null) return passed ? yes : no;
  if (!failure) return "untested";
  return output_tokens > 0 ? "cut short" : "not run";
}

function totalsOf(runs: readonly Run[]): string[] {
  const sum = (pick: (run: Run) => number | null): number => runs.reduce((all, run) => all + (pick(run) ?? 0), 0);
  return [
    runs.some(({ cost }) => cost !== null) ? formatCost(sum((run) => run.cost)) : "unknown",
    `${Math.round(sum((run) => run.seconds))} s`,
    `${sum((run) => run.steps)}`,
    `${sum((run) => run.failed_edits)}`,
    `${sum((run) => run.repairs)}`,
    `+${sum((run) => run.added_lines)} -${sum((run) => run.removed_lines)}`,
  ];
}

function describeServers(runs: readonly Run[]): string | undefined {
  const servers = [...new Set(runs.flatMap(({ served_by }) => served_by))];
  return servers.some((server) => server !== runs[0]?.model) ? `Answered by ${servers.join(" and ")}.` : undefined;
}

function printSection(name: string, lines: readonly (string | undefined)[]): void {
  const text = lines.filter(Boolean).join("\n");
  if (text) console.log(printable(`\n${name}\n${text.replace(/^/gm, "  ")}`));
}
