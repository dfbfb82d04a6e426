import { createReadStream } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { decompress } from "fzstd";

// Codex records each thread in a rollout: a file with one JSON record on each line. Dragoman only reads them.

const ROLLOUT_NAME = /rollout-[\dT-]{19}-([\da-f-]{36})[\w-]*\.jsonl(?:\.zst)?/;
const FIRST_TAIL_BYTES = 64 * 1024;

export interface RolloutFile {
  threadId: string;
  path: string;
}

/** The thread whose rollout is the first that this text names. */
export function threadIdIn(path: string): string | undefined {
  return ROLLOUT_NAME.exec(path)?.[1];
}

/** The rollouts in Codex's home, the last begun first. */
export async function listRollouts(
  home: string,
  folder: "sessions" | "archived_sessions" = "sessions",
): Promise<RolloutFile[]> {
  const names = await readdir(join(home, folder), { recursive: true }).catch((): string[] => []);
  return names
    .sort()
    .reverse()
    .flatMap((name) => {
      const threadId = /\.(?:jsonl|zst)$/.test(name) && threadIdIn(name);
      return threadId ? [{ threadId, path: join(home, folder, name) }] : [];
    });
}

export async function findRollout(home: string, threadId: string): Promise<RolloutFile | undefined> {
  const isIt = (file: RolloutFile): boolean => file.threadId === threadId.toLowerCase();
  return (await listRollouts(home)).find(isIt) ?? (await listRollouts(home, "archived_sessions")).find(isIt);
}

export async function* linesFromStart(path: string): AsyncGenerator<string> {
  if (path.endsWith(".zst")) return yield* await compressedLines(path);
  const input = createReadStream(path);
  try {
    yield* createInterface({ input });
  } finally {
    input.destroy();
  }
}

/** Reads no more of the file than the caller takes, give or take: a rollout can have hundreds of megabytes. */
export async function* linesFromEnd(path: string): AsyncGenerator<string> {
  if (path.endsWith(".zst")) return yield* (await compressedLines(path)).reverse();
  const { size } = await stat(path);
  let given = 0;
  for (let bytes = FIRST_TAIL_BYTES, start = size; start > 0; bytes *= 4) {
    start = Math.max(size - bytes, 0);
    const lines = (await text(createReadStream(path, { start, end: size - 1 }))).split("\n");
    const whole = start === 0 ? lines : lines.slice(1);
    yield* whole.reverse().slice(given);
    given = whole.length;
  }
}

async function compressedLines(path: string): Promise<string[]> {
  return new TextDecoder().decode(decompress(await readFile(path))).split("\n");
}
