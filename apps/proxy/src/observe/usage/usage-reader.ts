import { statSync } from "node:fs";
import { open } from "node:fs/promises";
import { asCount, asString, parseJson } from "@dragoman/core/internal";
import * as z from "zod/mini";
import { hasCode } from "../../home/setup-error";
import { addRecord, type Subtotal, summariseUsage, type UsageSummary } from "./summarise-usage";
import { listSegments, segmentPath, type UsageRecord } from "./usage-log";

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
  private counting: Promise<void> = Promise.resolve();

  constructor(private readonly folder: string) {}

  /** Totals for the last `days` days of local time, today included. */
  async summarise(days: number): Promise<UsageSummary> {
    // One count at a time, so that several open pages share the work.
    const recount = (): Promise<void> => this.countChangedFiles();
    this.counting = this.counting.then(recount, recount);
    await this.counting;
    const subtotals = [...this.files.values()].flatMap((file) => file.subtotals);
    return summariseUsage(subtotals, days);
  }

  private async countChangedFiles(): Promise<void> {
    const files = new Map<string, CountedFile>();
    for (const segment of listSegments(this.folder)) {
      const path = segmentPath(this.folder, segment);
      const stats = statSync(path, { throwIfNoEntry: false });
      const version = `${stats?.size} ${stats?.mtimeMs}`;
      const known = this.files.get(path);
      files.set(path, known?.version === version ? known : { version, subtotals: await countFile(path) });
    }
    this.files = files;
  }
}

async function countFile(path: string): Promise<Subtotal[]> {
  const subtotals = new Map<string, Subtotal>();
  try {
    const file = await open(path);
    for await (const line of file.readLines({ highWaterMark: PIECE_BYTES })) {
      const record = readRecord(line);
      if (record) addRecord(subtotals, record);
    }
  } catch (error) {
    // A writer may just have removed the oldest file.
    if (!hasCode(error, "ENOENT")) throw error;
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
