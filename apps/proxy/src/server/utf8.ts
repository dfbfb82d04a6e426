import { isAscii, isUtf8, transcode } from "node:buffer";

// One character beyond ASCII puts a whole request on Node's slow paths. These take others, which need more memory for a
// moment, so they are for sizes at which the time matters and the memory does not.
const SMALLEST = 2 ** 18;
const LARGEST = 2 ** 23;
const LONGEST_CHARACTER_BYTES = 4;

/** The same as `bytes.toString()`. */
export function decodeUtf8(bytes: Buffer): string {
  if (!isMiddling(bytes.length) || isAscii(bytes) || !isUtf8(bytes)) return bytes.toString();
  return transcode(bytes, "utf8", "utf16le").toString("utf16le");
}

/** The same as `Buffer.from(text)`, which reads the text twice: first only to measure it. */
export function encodeUtf8(text: string): Buffer {
  if (!isMiddling(text.length)) return Buffer.from(text);
  const room = Buffer.allocUnsafe(Math.ceil(text.length * 1.125));
  const written = room.write(text);
  const isWhole = written + LONGEST_CHARACTER_BYTES <= room.length;
  return isWhole ? room.subarray(0, written) : Buffer.from(text);
}

function isMiddling(size: number): boolean {
  return size >= SMALLEST && size <= LARGEST;
}
