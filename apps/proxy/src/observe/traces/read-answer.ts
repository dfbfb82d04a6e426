import { parseJson } from "@dragoman/core/internal";
import { readableJson } from "./readable-json";

/** Of an HTTP error, a turn reads no more than this. */
const MOST_BYTES = 64 * 1024;
const END_OF_STREAM = 8000;
const CHARACTER_REFERENCE = /&#(x[\da-f]{2}|\d{2,3});/gi;

/** What a provider sent to an attempt that failed, for a person to read. `mask` takes the keys out of a text. */
export function readAnswer(status: number, reply: Buffer, mask: (text: string) => string): string {
  const given = reply.toString();
  const parsed = parseJson(given);
  // A key is found only as it is spelt, so escapes go first.
  const text = mask(typeof parsed === "object" ? readableJson(parsed) : withKeysUnescaped(given)).trim();
  // What went wrong in a stream is at its end.
  if (status < 300 && /^(?:data|event|id)?:/.test(text))
    return text.length > END_OF_STREAM ? `(the start of the stream is left out) …${text.slice(-END_OF_STREAM)}` : text;
  return reply.length > MOST_BYTES ? `${text.slice(0, MOST_BYTES)}… (the rest of the reply was not kept)` : text;
}

/** An HTML page may escape the signs that a key in base64 has. */
function withKeysUnescaped(text: string): string {
  return text.replace(CHARACTER_REFERENCE, (reference, number: string) => {
    const character = String.fromCharCode(Number(`0${number}`));
    return "+/=".includes(character) ? character : reference;
  });
}
