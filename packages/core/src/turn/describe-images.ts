import type { ImageDescription } from "../history/image-descriptions";
import type { ThreadImage } from "../history/thread-images";
import { ERRORS } from "../model/error-catalogue";
import { Failure } from "../model/failure";

/** Gives an image's description, or throws a `Failure`. */
export type Describer = (image: ThreadImage) => Promise<string>;

const MOST_AT_ONCE = 4;
/** A thread that comes from a model that sees may bring hundreds. The newest are described. */
const MOST_IN_A_REQUEST = 24;

/** A description of each image, or why there is none. */
export async function describeImages(
  images: ThreadImage[],
  describer: Describer,
  signal: { readonly aborted: boolean } | undefined,
): Promise<ImageDescription[]> {
  const waiting = images.slice(-MOST_IN_A_REQUEST);
  const descriptions = images
    .slice(0, -MOST_IN_A_REQUEST)
    .map(({ hash }): ImageDescription => ({ hash, text: "Too many images came at once.", failure: "lasting" }));
  /** Once the describer is down, the images that still wait do not each wait for it too. */
  let outage: Failure | undefined;

  async function describe(image: ThreadImage): Promise<ImageDescription> {
    if (outage) return failedDescription(image, outage);
    try {
      return { hash: image.hash, text: await describer(image) };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (ERRORS[error.code].isPassing && error.code !== "empty_reply") outage = error;
      return failedDescription(image, error);
    }
  }

  async function work(): Promise<void> {
    for (let image = waiting.pop(); image && !signal?.aborted; image = waiting.pop()) {
      descriptions.push(await describe(image));
    }
  }

  await Promise.all(Array.from({ length: MOST_AT_ONCE }, work));
  return descriptions;
}

/** Only a refusal is about the image. Any other trouble may pass, or the user may mend it, as with a wrong key. */
function failedDescription({ hash }: ThreadImage, { code, message }: Failure): ImageDescription {
  const isRefusal = code === "provider_refused_request" || code === "model_refused" || code === "context_overflow";
  return { hash, text: message, failure: isRefusal ? "lasting" : "passing" };
}
