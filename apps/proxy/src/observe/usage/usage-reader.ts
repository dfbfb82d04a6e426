import { statSync } from "node:fs";
import { open } from "node:fs/promises";
import { asCount, asString, parseJson } from "@dragoman/core/internal";
import * as z from "zod/mini";
import { hasCode } from "../../home/setup-error";
import { listSegments, segmentPath } from "../../home/usage-files";
import { addRecord, type PartialUsage, type Subtotal, summariseUsage } from "./summarise-usage";
import type { UsageRecord } from "./usage-log";

/** Parsing this much takes under a millisecond, and other work runs between the pieces. */
const PIECE_BYTES = 16 * 1024;

interface CountedFile {
  /** The file's size and time of change when it was counted. */
  version: string;
  subtotals: Subtotal[];
}

/** Totals the usage log. It keeps each file's subtotals, and reads again only a file that has changed. */
export class UsageReader {
  private files = new Map<string, CountedFile>();
  private counting: Promise<string[]> = Promise.resolve([]);

  constructor(private readonly folder: string) {}

  /** Totals for the last `days` days of local time, today included. */
  async summarise(days: number): Promise<PartialUsage> {
    // One count at a time, so that several open pages share the work.
    this.counting = this.counting.then(() =>
      this.countChangedFiles().catch((error: unknown) => [cannotRead(this.folder, error)]),
    );
    const unreadable = await this.counting;
    const subtotals = [...this.files.values()].flatMap((file) => file.subtotals);
    return { ...summariseUsage(subtotals, days), unreadable };
  }

  /** Gives what is wrong with the files that it could not count. */
  private async countChangedFiles(): Promise<string[]> {
    const files = new Map<string, CountedFile>();
    const unreadable: string[] = [];
    for (const segment of listSegments(this.folder)) {
      const path = segmentPath(this.folder, segment);
      try {
        const stats = statSync(path);
        const version = `${stats.size} ${stats.mtimeMs}`;
        const known = this.files.get(path);
        files.set(path, known?.version === version ? known : { version, subtotals: await countFile(path) });
      } catch (error) {
        // A writer may just have removed the oldest file.
        if (!hasCode(error, "ENOENT")) unreadable.push(cannotRead(path, error));
      }
    }
    this.files = files;
    return unreadable;
  }
}

function cannotRead(path: string, error: unknown): string {
  const reason = error instanceof Error ? error.message : String(error);
  return `${path} cannot be read (${reason}). Make it readable, or move it away.`;
}

async function countFile(path: string): Promise<Subtotal[]> {
  const subtotals = new Map<string, Subtotal>();
  const file = await open(path);
  for await (const line of file.readLines({ highWaterMark: PIECE_BYTES })) {
    const record = readRecord(line);
    if (record) addRecord(subtotals, record);
  }
  return [...subtotals.values()];
}

/** A field that is missing or damaged costs only itself, and not the rest of its line. */
function lenient<Value>(read: (value: unknown) => Value): z.ZodMiniType<Value> {
  return z.pipe(z.optional(z.unknown()), z.transform(read));
}

const count = lenient(asCount);
const text = lenient(asString);
const name = lenient((value) => asString(value) || undefined);
const recordSchema = z.object({
  v: z.literal(1),
  at: count.check(z.gt(0)),
  model: text,
  role: name,
  user: name,
  thread: name,
  project: name,
  outcome: text,
  input: count,
  cached: count,
  output: count,
  cost: z.catch(z.optional(z.number()), undefined),
  estimated: lenient((value) => value === true),
  repairs: count,
});

/** Nothing for a line that a crash tore, or that a later version wrote. */
function readRecord(line: string): UsageRecord | undefined {
  return recordSchema.safeParse(parseJson(line.trim())).data;
}
