import { closeSync, openSync, readSync, statSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { asCount, asObject, asString, parseJson } from "@dragoman/core/internal";
import { listSegments, segmentPath } from "../home/usage-files";

/** A record has its request's start, and is written at its end. No request lasts this long. */
const LONGEST_REQUEST_MS = 6 * 3_600_000;

export interface DayTotals {
  byUser: Map<string | undefined, number>;
  byProvider: Map<string, number>;
}

export function startOfDay(): number {
  return new Date().setHours(0, 0, 0, 0);
}

/** Today's dollars in the usage log, whichever process wrote them. Each look reads only what has been added since the last. */
export class TodaysUsage {
  private day = 0;
  private totals: DayTotals = { byUser: new Map(), byProvider: new Map() };
  /** How many bytes of each file have been counted. */
  private counted = new Map<number, number>();

  constructor(private readonly folder: string) {}

  read(): DayTotals {
    for (const _ of this.countFiles());
    return this.totals;
  }

  /** A whole log takes a while, so this lets other work run between its files. */
  async countBacklog(): Promise<void> {
    for (const _ of this.countFiles()) await setImmediate();
  }

  /** Yields before each file. */
  private *countFiles(): Generator<void> {
    if (this.day !== startOfDay()) {
      this.day = startOfDay();
      this.totals = { byUser: new Map(), byProvider: new Map() };
      this.counted = new Map();
    }
    try {
      const segments = listSegments(this.folder);
      // Another process may still add to the file before the newest.
      const due = segments.filter((segment, at) => at >= segments.length - 2 || !this.counted.has(segment));
      for (const segment of due) {
        yield;
        this.countNewLines(segment);
      }
    } catch {
      // A log that cannot be read must not cost a turn. What was counted stands.
    }
  }

  private countNewLines(segment: number): void {
    const path = segmentPath(this.folder, segment);
    const { size, mtimeMs } = statSync(path);
    const counted = this.counted.get(segment) ?? (mtimeMs < this.day ? size : 0);
    // The log has been deleted, and this is a new file of the same name.
    const from = size < counted ? 0 : counted;
    const added = size > from ? readRange(path, from, size) : Buffer.alloc(0);
    // A line that is still being written is left for the next look.
    const whole = added.at(-1) === "}".charCodeAt(0) ? added.length : Math.max(0, added.lastIndexOf("\n"));
    this.counted.set(segment, from + whole);
    for (const line of added.toString("utf8", 0, whole).split("\n").reverse()) {
      const { at, user, model, cost } = asObject(parseJson(line));
      if (asCount(at) > 0 && asCount(at) < this.day - LONGEST_REQUEST_MS) break;
      if (asCount(at) < this.day || typeof cost !== "number") continue;
      addTo(this.totals.byUser, asString(user) || undefined, cost);
      addTo(this.totals.byProvider, asString(model).split("/")[0] ?? "", cost);
    }
  }
}

function readRange(path: string, from: number, to: number): Buffer {
  const bytes = Buffer.alloc(to - from);
  const file = openSync(path, "r");
  try {
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, from));
  } finally {
    closeSync(file);
  }
}

function addTo<Key>(totals: Map<Key, number>, key: Key, dollars: number): void {
  totals.set(key, (totals.get(key) ?? 0) + dollars);
}
