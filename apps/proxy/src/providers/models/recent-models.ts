import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { asCount, asObject, asString, parseJson } from "@dragoman/core/internal";
import { dragomanPaths, type Environment } from "../../home/paths";
import { listSegments, segmentPath } from "../../home/usage-files";

const RECENT_MS = 30 * 86_400_000;
/** About a thousand requests. Every launch reads this much. */
const TAIL_BYTES = 256 * 1024;

/** The models that answered the user's own threads of late, the latest first. Side jobs and a team's members do not count. */
export function readRecentModels(env: Environment): string[] {
  const records = readLatestLines(dragomanPaths(env).usage).map((line) => asObject(parseJson(line)));
  const own = records.filter(
    ({ at, role, user, output }) => !role && !user && asCount(output) > 0 && asCount(at) > Date.now() - RECENT_MS,
  );
  return [...new Set(own.reverse().map(({ model }) => asString(model)))];
}

function readLatestLines(folder: string): string[] {
  try {
    // The newest file may have only just been started.
    const segments = listSegments(folder).slice(-2);
    const bytes = Buffer.concat(segments.map((segment) => readTail(segmentPath(folder, segment))));
    return bytes.subarray(-TAIL_BYTES).toString().split("\n");
  } catch {
    // A log that cannot be read must not cost a launch.
    return [];
  }
}

function readTail(path: string): Buffer {
  const file = openSync(path, "r");
  try {
    const bytes = Buffer.alloc(TAIL_BYTES);
    const from = Math.max(0, fstatSync(file).size - TAIL_BYTES);
    return bytes.subarray(0, readSync(file, bytes, 0, TAIL_BYTES, from));
  } finally {
    closeSync(file);
  }
}
