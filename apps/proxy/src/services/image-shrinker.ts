import { createHash } from "node:crypto";
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import type { ScaleJob } from "./scale-image";

const MOST_CACHED_CHARACTERS = 64 * 2 ** 20;
const MOST_CACHED_IMAGES = 1000;
const LONGEST_JOB_MS = 30_000;

type Scale = (job: ScaleJob) => Promise<string | undefined>;

/** Scales images down off the main thread. An image always gives the same bytes, so prompt caches stay warm. */
export class ImageShrinker {
  /** An empty result stands for an image that stays as it is. */
  private readonly results = new LRUCache<string, string>({
    max: MOST_CACHED_IMAGES,
    maxSize: MOST_CACHED_CHARACTERS,
    sizeCalculation: (url) => url.length + 1,
  });
  /** Jobs run one at a time, because each may hold hundreds of megabytes. */
  private readonly oneAtATime = pLimit(1);

  constructor(private readonly scale: Scale = scaleInWorker) {}

  /** Gives back the original if it cannot be read. */
  async shrink(url: string, side: number): Promise<string> {
    const key = `${side} ${createHash("sha256").update(url).digest("base64")}`;
    const result = this.results.get(key) ?? (await this.oneAtATime(() => this.scaleOnce(key, { url, side })));
    return result || url;
  }

  private async scaleOnce(key: string, job: ScaleJob): Promise<string> {
    // A job that was ahead in the queue may have been for the same image.
    const smaller = this.results.get(key) ?? (await this.scale(job).catch(() => undefined)) ?? "";
    this.results.set(key, smaller);
    return smaller;
  }
}

/** WebAssembly never gives memory back, so each job has a thread of its own. */
async function scaleInWorker(job: ScaleJob): Promise<string | undefined> {
  // Both builds put the worker beside the file that this code ends up in.
  const worker = new Worker(new URL("./image-worker.js", import.meta.url), { workerData: job, execArgv: [] });
  try {
    const [smaller] = await once(worker, "message", { signal: AbortSignal.timeout(LONGEST_JOB_MS) });
    return smaller;
  } finally {
    await worker.terminate();
  }
}
