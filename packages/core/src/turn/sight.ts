import type { CodexRequest } from "../codex/read-request";
import type { ResponseWriter } from "../codex/response-writer";
import { type ImageDescription, presentDescription, sealDescriptions } from "../history/image-descriptions";
import type { Notice } from "../history/notices";
import { isSightAdvice, missesImage } from "../history/sight-advice";
import { addDescription, readThreadImages, type ThreadImages } from "../history/thread-images";
import type { TakeNote } from "../model/notes";
import type { Profile } from "../model/profile";
import { describeImages } from "./describe-images";
import type { TurnHost } from "./host";

export interface PreparedSight {
  /** What takes the place of each image, by the image's hash. */
  imageTexts?: ReadonlyMap<string, string> | undefined;
  /** How to name a describer, if the user needs one. */
  advice?: Notice | undefined;
}

/** Shows a model that cannot see a description in place of each image. Each is made once, and kept in the thread. */
export class Sight {
  /** This turn's descriptions, which its request does not hold yet. */
  private made: ImageDescription[] | undefined;

  constructor(
    private readonly request: CodexRequest,
    private readonly host: TurnHost,
    private readonly writer: ResponseWriter,
    private readonly flush: () => Promise<void> | void,
  ) {}

  async prepare(profile: Profile, note: TakeNote): Promise<PreparedSight> {
    const { request, host } = this;
    if (profile.images) return {};
    const images = readThreadImages(request.input);
    const { descriptions, undescribed } = images;
    const describer = host.describerFor?.(profile);
    if (describer && !this.made && undescribed.length > 0) {
      this.made = await describeImages(undescribed, describer, host.signal);
      // A summary replaces the history, and Codex expects nothing beside it.
      if (!request.compaction && !host.signal?.aborted) await this.store(this.made);
    }
    for (const description of this.made ?? []) addDescription(descriptions, description);
    if (images.hasAny) noteDescriptions(descriptions, note);
    const imageTexts = new Map([...descriptions].map(([hash, each]) => [hash, presentDescription(each)]));
    const detail = !describer && host.describerAdvice && this.needsAdvice(images) ? host.describerAdvice : "";
    return {
      imageTexts: images.hasAny ? imageTexts : undefined,
      advice: detail ? { headline: "This model cannot see images.", detail } : undefined,
    };
  }

  private store(descriptions: ImageDescription[]): Promise<void> | void {
    this.writer.item("rs", { type: "reasoning", summary: [], encrypted_content: sealDescriptions(descriptions) });
    // Codex keeps an item as soon as it arrives, so this one outlives a turn that then fails.
    return this.flush();
  }

  /** Whether the user's own thread has an image that the model will not get, and holds no stored advice. */
  private needsAdvice({ undescribed }: ThreadImages): boolean {
    const { input, role, compaction } = this.request;
    if (role || compaction) return false;
    return (undescribed.length > 0 || missesImage(input)) && !input.some(isSightAdvice);
  }
}

function noteDescriptions(descriptions: ReadonlyMap<string, ImageDescription>, note: TakeNote): void {
  for (const { failure, text } of descriptions.values()) {
    const message = failure
      ? `Left out an image that was not described. ${text}`
      : "Put descriptions in place of images, which this model cannot see.";
    note({ kind: failure ? "dropped" : "downgrade", topic: "image", message });
  }
}
