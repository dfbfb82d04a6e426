import { countNotes, formatCost, formatShare, type Trace } from "@dragoman/proxy/traces";

/** Adds up one run of Codex, for the lines that are printed when it ends. */
export class RunSummary {
  private readonly totals = { requests: 0, input: 0, cached: 0, output: 0, repairs: 0, failures: 0 };
  private cost: number | undefined;
  private lastFailure: Pick<Trace, "id" | "error"> | undefined;

  add(trace: Trace): void {
    const { totals } = this;
    const { id, usage, cost, error } = trace;
    totals.requests++;
    totals.input += usage?.inputTokens ?? 0;
    totals.cached += usage?.cachedTokens ?? 0;
    totals.output += usage?.outputTokens ?? 0;
    totals.repairs += countNotes(trace, "repair");
    totals.failures += Number(error !== undefined);
    if (cost !== undefined) this.cost = (this.cost ?? 0) + cost;
    if (error) this.lastFailure = { id, error };
  }

  lines(): string[] {
    const { cost, lastFailure } = this;
    const { requests, input, cached, output, repairs, failures } = this.totals;
    if (requests === 0) return [];
    const some = (amount: number, noun: string): string =>
      `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
    const parts = [
      some(requests, "request"),
      `${some(input, "token")} in (${formatShare(cached, input)} cached)`,
      `${output.toLocaleString("en")} out`,
      cost !== undefined && formatCost(cost),
      some(repairs, "repair"),
    ];
    const failed =
      lastFailure &&
      `${some(failures, "request")} failed (${lastFailure.error?.code}). For a redacted report: dragoman report ${lastFailure.id}`;
    return [`${parts.filter(Boolean).join(", ")}.`, failed ?? []].flat().map((line) => `dragoman: ${line}`);
  }
}
