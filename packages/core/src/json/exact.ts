import { exceededLimit, mapPieces, parseJson } from "./parse";

// Two lone surrogates: no real text starts like this.
const TAG = "\udfff\udffe";
const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/g;
const MAYBE_SPELLED = /[:,[]\s*-?(?:\d{16}|\d+[.eE])/;

/** How many have been written. It spares searching a long text that holds none. */
let spelledNumbers = 0;

/** A number that a double would change or respell, such as a 64-bit id or `1.0`. */
export class SpelledNumber {
  constructor(readonly spelling: string) {}

  toJSON(): string {
    spelledNumbers++;
    return TAG + this.spelling;
  }
}

/** Like `parseJson`, but a number that would not survive the round trip becomes a `SpelledNumber`. */
export function parseExact(text: string): unknown {
  const plain = parseJson(text);
  if (plain === undefined || !MAYBE_SPELLED.test(text)) return plain;
  const tagged = mapPieces(text, (piece, isString) =>
    isString ? piece : piece.replace(NUMBER, (each) => (String(Number(each)) === each ? each : `"${TAG}${each}"`)),
  );
  if (tagged.length === text.length || exceededLimit(tagged)) return plain;
  return JSON.parse(tagged, (_key, value: unknown) =>
    typeof value === "string" && value.startsWith(TAG) ? new SpelledNumber(value.slice(TAG.length)) : value,
  );
}

export function stringifyExact(value: unknown): string {
  const before = spelledNumbers;
  const text = JSON.stringify(value);
  return spelledNumbers > before ? text.replace(/(?<!\\)"\\udfff\\udffe(-?\d[\d.eE+-]*)"/g, "$1") : text;
}
