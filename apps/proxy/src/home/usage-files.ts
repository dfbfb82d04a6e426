import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const SEGMENT = /^usage-(\d+)\.jsonl$/;

/** The numbers of the usage log's files, oldest first. */
export function listSegments(folder: string): number[] {
  const names = statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
  const numbers = names.map((name) => SEGMENT.exec(name)?.[1]).filter((digits) => digits !== undefined);
  return numbers.map(Number).sort((a, b) => a - b);
}

export function segmentPath(folder: string, segment: number): string {
  return join(folder, `usage-${segment}.jsonl`);
}
