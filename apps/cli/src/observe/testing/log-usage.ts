import { join } from "node:path";
import { CHAT, write } from "../../testing/machine";

type Fields = { daysAgo?: number } & Record<string, unknown>;

/** Writes a usage log with one request for each record, which gives only what is special about it. */
export function logUsage({ dragomanHome }: { dragomanHome: string }, records: Fields[]): void {
  const usual = { v: 1, model: CHAT, outcome: "completed", input: 1000, cached: 0, output: 10 };
  const lines = records.map(({ daysAgo = 0, ...fields }) =>
    JSON.stringify({ ...usual, at: new Date().setDate(new Date().getDate() - daysAgo), ...fields }),
  );
  write(join(dragomanHome, "usage", "usage-1.jsonl"), lines.join("\n"));
}
