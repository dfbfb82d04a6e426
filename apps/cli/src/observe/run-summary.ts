import { existsSync } from "node:fs";
import { join } from "node:path";
import { slugOf } from "@dragoman/core/model";
import {
  type Attempt,
  countNotes,
  formatCost,
  formatShare,
  markEstimate,
  type Trace,
  totalOf,
  wasAnswered,
} from "@dragoman/proxy/traces";
import { printable } from "../terminal/output";

type Total = Pick<Attempt, "usage" | "cost">;

const count = (amount: number): string => amount.toLocaleString("en");
const counted = (amount: number, noun: string): string => `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;
const costOf = ({ usage, cost }: Total): string | undefined =>
  cost === undefined ? undefined : markEstimate(formatCost(cost), usage?.isEstimated);

/** Adds up one run of Codex, for the lines that are printed when it ends. */
export class RunSummary {
  private requests = 0;
  private repairs = 0;
  /** Each model that answered or was paid, in the order of its first use. */
  private readonly models = new Map<string, Total>();
  private readonly failures: { id: string; code: string }[] = [];

  add(trace: Trace): void {
    const { id, attempts, error } = trace;
    this.requests++;
    this.repairs += countNotes(trace, "repair");
    // An attempt with no wire went to a service, which is no model.
    for (const attempt of attempts.filter((each) => each.usage || (each.wire && wasAnswered(each, trace))))
      this.models.set(slugOf(attempt), totalOf([this.models.get(slugOf(attempt)) ?? {}, attempt]));
    if (error) this.failures.push({ id, code: error.code });
  }

  /** For after the proxy has saved its failures in `reportsFolder`. It cannot save one whose request it did not keep. */
  lines(reportsFolder: string): string[] {
    const { failures } = this;
    if (this.requests === 0) return [];
    const lines = [`${this.describeTotals()}${this.describeModels()}`];
    const saved = failures.findLast(({ id }) => existsSync(join(reportsFolder, `${id}.json`)));
    const named = saved ?? failures.at(-1);
    if (named) {
      const advice = saved ? `For a redacted report: dragoman report ${saved.id}` : "No report was saved.";
      lines.push(`${counted(failures.length, "request")} failed (${named.code}). ${advice}`);
    }
    return lines.map((line) => printable(`dragoman: ${line}`));
  }

  private describeTotals(): string {
    const total = totalOf([...this.models.values()]);
    const { inputTokens = 0, cachedTokens = 0, outputTokens = 0, isEstimated } = total.usage ?? {};
    const parts = [
      counted(this.requests, "request"),
      markEstimate(
        `${counted(inputTokens, "token")} in (${formatShare(cachedTokens, inputTokens)} cached)`,
        isEstimated,
      ),
      markEstimate(`${count(outputTokens)} out`, isEstimated),
      costOf(total),
      counted(this.repairs, "repair"),
    ];
    return `${parts.filter(Boolean).join(", ")}${isEstimated ? " (~ holds an estimate)" : ""}.`;
  }

  private describeModels(): string {
    const names = [...this.models].map(([name, total]) =>
      this.models.size > 1 && costOf(total) ? `${name} (${costOf(total)})` : name,
    );
    return names.length > 0 ? ` Served by ${names.join(", ")}.` : "";
  }
}
