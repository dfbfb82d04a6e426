import { expect, test } from "vitest";
import { decodeUtf8, encodeUtf8 } from "./utf8";

const PADDING = "a".repeat(320_000);

test.each(["", "í", "→😀", "\ufeff", "\ud83d", "漢".repeat(100_000)])("large text %# is coded as usual", (odd) => {
  const text = odd + PADDING + odd;
  const bytes = Buffer.from(text);
  expect(encodeUtf8(text).equals(bytes)).toBe(true);
  expect(decodeUtf8(bytes) === bytes.toString()).toBe(true);
});

test("invalid bytes become replacement characters", () => {
  const bytes = Buffer.concat([Buffer.from(PADDING), Buffer.from([0xff, 0x61, 0xe2, 0x86])]);
  expect(decodeUtf8(bytes).slice(PADDING.length)).toBe("\ufffda\ufffd");
});

test("the last character is kept when the text only just outgrows the guess", () => {
  for (let count = 45_700; count < 45_730; count++) {
    const text = `${PADDING}${"í".repeat(count)}😀`;
    expect(encodeUtf8(text).equals(Buffer.from(text))).toBe(true);
  }
});
