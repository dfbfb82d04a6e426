import type { Prompt } from "../model/ask";
import { mapImages } from "../model/conversation";
import type { TakeNote } from "../model/notes";
import { longestSideOf, newestImagesIn } from "../recovery/request-facts";
import type { TurnHost } from "./host";

/** The prompt with those images scaled down that are larger than the host's `max_image_side`. */
export async function shrinkImages(prompt: Prompt, host: TurnHost, note: TakeNote): Promise<Prompt> {
  const { profile, conversation } = prompt;
  const side = profile.max_image_side;
  if (side === 0 || !host.shrinkImage) return prompt;
  const smaller = new Map<string, string>();
  for (const { url } of newestImagesIn(conversation, profile)) {
    if (!smaller.has(url) && longestSideOf(url) > side) smaller.set(url, await host.shrinkImage(url, side));
  }
  const isAnyScaled = [...smaller].some(([url, scaled]) => scaled !== url);
  if (isAnyScaled) note({ kind: "downgrade", topic: "image", message: `Scaled images down to ${side} pixels.` });
  const scaled = mapImages(conversation, (image) => ({ ...image, url: smaller.get(image.url) ?? image.url }));
  return { profile, conversation: scaled };
}
