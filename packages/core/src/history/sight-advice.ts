import type { JsonObject } from "../json/values";
import { joinTexts } from "../wires/responses/items";

/** Stored threads hold the advice as a message that opens so. */
const STORED_OPENING = "Dragoman: this model cannot see images.";

/** What Codex leaves of an image when the catalog says that the model takes none. */
const OMITTED_IMAGE = /image content omitted because you do not support image input/;
/** The terminal UI leaves a pasted or dropped image as its full path. */
const IMAGE_PATH = /(?:^|[\s"'])(?:file:\/\/|~?\/|[A-Z]:\\)[^\n"']{1,300}?\.(?:png|jpe?g|gif|webp)(?:$|[\s"'])/i;

export function isSightAdvice(item: JsonObject): boolean {
  return item.role === "assistant" && joinTexts(item.content).startsWith(STORED_OPENING);
}

/** Whether the user's last message was meant to hold an image, which Codex did not send. */
export function missesImage(input: readonly JsonObject[]): boolean {
  const text = joinTexts(input.findLast((item) => item.role === "user")?.content);
  return OMITTED_IMAGE.test(text) || IMAGE_PATH.test(text);
}
