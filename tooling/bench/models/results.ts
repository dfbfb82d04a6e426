import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { middleOf } from "../client";
import type { Exchange } from "./meter";

export interface Try {
  way: string;
  run: number;
  task: string;
}

export interface Result extends Try {
  isSetAside: boolean;
  passed: boolean;
  tokens: number;
  /** Absent if Codex got no call. */
  firstCallSeconds?: number | undefined;
  /** Why the turn or the check failed. */
  failure?: string | undefined;
}

export const RESULT_COLUMNS = [
  "Through",
  "Solved of the tuning tasks",
  "Solved of those set aside",
  "Tokens for each solved task",
  "Seconds to the first call",
];

/** Kept in a folder as they come, so that the benchmark can stop and go on. */
export class Results {
  private readonly file: string;
  private readonly all: Result[];

  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true });
    this.file = join(folder, "results.jsonl");
    const lines = existsSync(this.file) ? readFileSync(this.file, "utf8").split("\n") : [];
    this.all = lines.filter(Boolean).map((line) => JSON.parse(line));
  }

  has({ way, run, task }: Try): boolean {
    return this.all.some((each) => each.way === way && each.run === run && each.task === task);
  }

  add(result: Result, exchanges: readonly Exchange[]): void {
    const name = `${result.way} ${result.task} ${result.run}`.replace(/\W+/g, "-");
    writeFileSync(join(this.folder, `${name}.json`), JSON.stringify(exchanges));
    appendFileSync(this.file, `${JSON.stringify(result)}\n`);
    this.all.push(result);
  }

  /** The tasks solved are given for each run, so that their spread shows. */
  rowFor(way: string): string[] {
    const own = this.all.filter((each) => each.way === way);
    const solved = own.filter(({ passed }) => passed).length;
    const tokens = own.reduce((sum, each) => sum + each.tokens, 0);
    const firstCalls = own.flatMap(({ firstCallSeconds }) => firstCallSeconds ?? []);
    return [
      way,
      ...[false, true].map((isSetAside) => solvedByRun(own.filter((each) => each.isSetAside === isSetAside))),
      solved > 0 ? Math.round(tokens / solved).toLocaleString("en") : "None solved",
      firstCalls.length > 0 ? middleOf(firstCalls).toFixed(0) : "No call",
    ];
  }
}

function solvedByRun(results: readonly Result[]): string {
  const runs = [...new Set(results.map(({ run }) => run))].map((run) => results.filter((each) => each.run === run));
  return runs.map((run) => `${run.filter(({ passed }) => passed).length}/${run.length}`).join(", ");
}
