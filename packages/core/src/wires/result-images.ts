import { type CallPart, type Content, imagesOf, textContent, textOf } from "../model/conversation";

/** The text of a result whose images travel in a message of their own. Base64 as text would cost a fortune. */
export function resultText(call: CallPart): string {
  const text = textOf(call.result);
  return hasImages(call) ? `${text}\n[The image follows in the next message.]`.trimStart() : text;
}

/** The content of that message, which comes after all of a step's results. */
export function movedImages(calls: readonly CallPart[]): Content[] {
  return calls
    .filter(hasImages)
    .flatMap((call) => [...textContent(`[Image from ${call.name}, call ${call.id}]`), ...imagesOf(call.result)]);
}

function hasImages({ result }: CallPart): boolean {
  return result.some((part) => part.type === "image");
}
