import fc from "fast-check";
import { expect, test } from "vitest";
import { ChunkDecoder } from "./chunk-decoder";

test("bytes that are cut anywhere, valid or not, read as they do in one piece", () => {
  const character = fc.constantFrom("a", "\n", "í", "→", "😀", "\ufeff").map((each) => [...Buffer.from(each)]);
  const piece = fc.oneof(character, fc.array(fc.nat(255), { maxLength: 2 }));
  fc.assert(
    fc.property(fc.array(piece), fc.array(fc.nat(4)), (pieces, sizes) => {
      const rest = pieces.flat();
      const whole = new TextDecoder().decode(Uint8Array.from(rest));
      const chunks = [...sizes.map((size) => rest.splice(0, size)), rest];
      const decoder = new ChunkDecoder();
      const text = chunks.map((chunk) => decoder.decode(Uint8Array.from(chunk))).join("");
      expect(text + decoder.end()).toBe(whole);
    }),
    { numRuns: 2000 },
  );
});
