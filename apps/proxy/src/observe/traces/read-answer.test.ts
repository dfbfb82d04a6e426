import { expect, test } from "vitest";
import { maskSecrets } from "../../upstream/mask-secrets";
import { readAnswer } from "./read-answer";

const read = (status, text) => readAnswer(status, Buffer.from(text), (each) => maskSecrets(each, ["one+two/three="]));

test.each([
  [String.raw`{"key":"one\u002btwo\/three\u003d"}`, '{\n  "key": "[hidden]"\n}'],
  ["<p>one&#43;two&#x2F;three&#61; &#60;</p>", "<p>[hidden] &#60;</p>"],
  ["/?key=one%2Btwo%2Fthree%3D", "/?key=[hidden]"],
])("the key in %s is masked", (answer, shown) => {
  expect(read(401, answer)).toBe(shown);
});

test("of a long stream, the end is kept", () => {
  const shown = read(200, `${'data: {"text":"word"}\n\n'.repeat(5000)}data: {"error":"Broke."}\n\n`);
  expect(shown).toMatch(/^\(the start of the stream is left out\).{8000,8010}$/s);
  expect(shown).toMatch(/"Broke\."}$/);
});
