import { askForDescription, type Describer, type ThreadImage } from "@dragoman/core";
import { longestSideOf } from "@dragoman/core/internal";
import { LRUCache } from "lru-cache";
import { type Target, usersStallSeconds } from "../providers/registry/target";
import type { ImageShrinker } from "./image-shrinker";
import type { Job, RunJob } from "./job";

const MOST_REMEMBERED = 256;
const TIME_LIMIT_SECONDS = 120;

/** The request that needs descriptions. */
export interface DescriberOptions {
  /** In the order to try them. */
  describers: readonly Target[];
  runJob: RunJob;
  /** Names the user and the thread. Without it, nothing is remembered. */
  owner: string | undefined;
}

/**
 * Describes images, each under a trace of its own. The thread keeps the descriptions. The latest are also remembered
 * here, for when Codex did not get them: after an interruption, or in a summary request.
 */
export class ImageDescriber {
  private readonly recent = new LRUCache<string, string>({ max: MOST_REMEMBERED });

  constructor(private readonly shrinker: ImageShrinker) {}

  describerFor({ describers, runJob, owner }: DescriberOptions): Describer | undefined {
    if (describers.length === 0) return undefined;
    return async (image) => {
      const key = `${owner} ${image.hash}`;
      const text = this.recent.get(key) ?? (await this.askInTurn(describers, image, runJob));
      if (owner !== undefined) this.recent.set(key, text);
      return text;
    };
  }

  private async askInTurn(describers: readonly Target[], image: ThreadImage, runJob: RunJob): Promise<string> {
    let firstFailure: unknown;
    for (const describer of describers) {
      try {
        return await runJob("vision", (job) => this.ask(describer, image, job), timeLimitOf(describer));
      } catch (failure) {
        firstFailure ??= failure;
      }
    }
    throw firstFailure;
  }

  private async ask(describer: Target, image: ThreadImage, job: Job): Promise<string> {
    const side = describer.profile.max_image_side;
    const url = side > 0 && longestSideOf(image.url) > side ? await this.shrinker.shrink(image.url, side) : image.url;
    return askForDescription(job.ask(describer), describer.profile, { ...image, url });
  }
}

/** A turn is waiting, so a describer gets less time than a model does, unless the user said how long it may take. */
function timeLimitOf(describer: Target): number {
  return (usersStallSeconds(describer) ?? TIME_LIMIT_SECONDS) * 1000;
}
