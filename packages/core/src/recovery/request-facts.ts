import { imageDimensionsFromData } from "image-dimensions";
import type { Prompt } from "../model/ask";
import { type Conversation, type ImageContent, imagesIn } from "../model/conversation";
import { estimateTokens } from "../model/estimate-tokens";
import type { Profile } from "../model/profile";
import { readDataUrl } from "../wires/data-url";
import type { RequestFacts } from "./plain-forms";

/** How much base64 to read for an image's size: enough for most, then for a JPEG that starts with a thumbnail. */
const HEADER_LENGTHS = [1024, 128 * 1024];
const SMALLER_SIDES = [1024, 512];

export interface SentFacts extends RequestFacts {
  effort: string | undefined;
  inputTokens: number;
  hasSearch: boolean;
}

/** What the choice of a cure depends on. */
export function readRequestFacts({ profile, conversation }: Prompt, canShrinkImages: boolean): SentFacts {
  const images = newestImagesIn(conversation, profile);
  const longestSide = images.reduce((longest, { url }) => Math.max(longest, longestSideOf(url)), 0);
  const sentSide = Math.min(longestSide, profile.max_image_side || Infinity);
  return {
    images: images.length,
    smallerSide: canShrinkImages ? SMALLER_SIDES.find((side) => side < sentSide) : undefined,
    outputCap: conversation.maxOutputTokens,
    effort: conversation.effort,
    inputTokens: estimateTokens(conversation),
    hasSearch: conversation.webSearch === true,
  };
}

/** Those that the host's `max_images` leaves room for. */
export function newestImagesIn(conversation: Conversation, { max_images }: Profile): ImageContent[] {
  return imagesIn(conversation).slice(max_images > 0 ? -max_images : 0);
}

/** In pixels. 0 for an image that is not attached or cannot be read. */
export function longestSideOf(url: string): number {
  const data = readDataUrl(url)?.data ?? "";
  for (const length of HEADER_LENGTHS) {
    const size = sizeIn(data.slice(0, length));
    if (size) return Math.max(size.width, size.height);
  }
  return 0;
}

function sizeIn(base64: string): { width: number; height: number } | undefined {
  try {
    return imageDimensionsFromData(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  } catch {
    return undefined;
  }
}
