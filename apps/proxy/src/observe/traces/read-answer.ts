import { parseJson } from "@dragoman/core/internal";
import { readableJson } from "./readable-json";

/** Of an HTTP error, a turn reads no more than this. */
const MOST_BYTES = 64 * 1024;
const END_OF_STREAM = 8000;
/** How HTML and JSON, also JSON inside a JSON string, may spell the signs that a key in base64 has. */
const ESCAPED_SIGNS = {
  "+": /&#0?43;|&#x2b;|\\{1,8}u002b/gi,
  "/": /&#0?47;|&#x2f;|\\{1,8}(?:u002f|\/)/gi,
  "=": /&#0?61;|&#x3d;|\\{1,8}u003d/gi,
};

/** What a provider sent to an attempt that failed, for a person to read. `mask` takes the keys out of a text. */
export function readAnswer(status: number, reply: Buffer, mask: (text: string) => string): string {
  const given = reply.toString();
  // Indenting can make nested JSON hundreds of times as long.
  const parsed = reply.length > MOST_BYTES ? undefined : parseJson(given);
  const text = maskEscaped(typeof parsed === "object" ? readableJson(parsed) : given, mask).trim();
  // A copy, because a slice would keep the whole reply alive outside the budget.
  return Buffer.from(shorten(text, status, reply.length)).toString();
}

function shorten(text: string, status: number, replyBytes: number): string {
  // What went wrong in a stream is at its end.
  if (status < 300 && /^(?:data|event|id)?:/.test(text))
    return text.length > END_OF_STREAM ? `(the start of the stream is left out) …${text.slice(-END_OF_STREAM)}` : text;
  return replyBytes > MOST_BYTES ? `${text.slice(0, MOST_BYTES)}… (the rest of the reply was not kept)` : text;
}

/** A key is found only as it is spelt. A text with no escaped key in it keeps its escapes. */
function maskEscaped(text: string, mask: (text: string) => string): string {
  const masked = mask(text);
  const plain = Object.entries(ESCAPED_SIGNS).reduce((each, [sign, escaped]) => each.replace(escaped, sign), masked);
  const maskedAgain = mask(plain);
  return maskedAgain === plain ? masked : maskedAgain;
}
