import { existsSync } from "node:fs";
import { join } from "node:path";
import { countNotes, formatCost, formatShare, type Trace } from "@dragoman/proxy/traces";

/** Adds up one run of Codex, for the lines that are printed when it ends. */
export class RunSummary {
  private readonly totals = { requests: 0, input: 0, cached: 0, output: 0, repairs: 0 };
  private cost: number | undefined;
  private readonly failures: { id: string; code: string }[] = [];

  add(trace: Trace): void {
    const { totals } = this;
    const { id, usage, cost, error } = trace;
    totals.requests++;
    totals.input += usage?.inputTokens ?? 0;
    totals.cached += usage?.cachedTokens ?? 0;
    totals.output += usage?.outputTokens ?? 0;
    totals.repairs += countNotes(trace, "repair");
    if (cost !== undefined) this.cost = (this.cost ?? 0) + cost;
    if (error) this.failures.push({ id, code: error.code });
  }

  /** For after the proxy has saved its failures in `reportsFolder`. It cannot save one whose request it did not keep. */
  lines(reportsFolder: string): string[] {
    const { cost, failures } = this;
    const { requests, input, cached, output, repairs } = this.totals;
    if (requests === 0) return [];
    const counted = (amount: number, noun: string): string =>
      `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
    const parts = [
      counted(requests, "request"),
      `${counted(input, "token")} in (${formatShare(cached, input)} cached)`,
      `${output.toLocaleString("en")} out`,
      cost !== undefined && formatCost(cost),
      counted(repairs, "repair"),
    ];
    const lines = [`${parts.filter(Boolean).join(", ")}.`];
    const saved = failures.findLast(({ id }) => existsSync(join(reportsFolder, `${id}.json`)));
    const named = saved ?? failures.at(-1);
    if (named) {
      const advice = saved ? `For a redacted report: dragoman report ${saved.id}` : "No report was saved.";
      lines.push(`${counted(failures.length, "request")} failed (${named.code}). ${advice}`);
    }
    return lines.map((line) => `dragoman: ${line}`);
  }
}
