import { expect, test } from "vitest";
import { maskSecrets } from "../../upstream/mask-secrets";
import { readAnswer } from "./read-answer";

const read = (status, text) => readAnswer(status, Buffer.from(text), (each) => maskSecrets(each, ["one+two/three="]));

test.each([
  [String.raw`{"key":"one\u002btwo\/three\u003d"}`, '{\n  "key": "[hidden]"\n}'],
  ["<p>one&#43;two&#x2F;three&#61; &#60;</p>", "<p>[hidden] &#60;</p>"],
  ["/?key=one%2Btwo%2Fthree%3D", "/?key=[hidden]"],
  [String.raw`data: {"error":"one+two\/three\u003d"}`, 'data: {"error":"[hidden]"}'],
  [String.raw`{"raw":"\"one+two\\/three\\u003d\""}`, '{\n  "raw": "\\"[hidden]\\""\n}'],
])("the key in %s is masked", (answer, shown) => {
  expect(read(401, answer)).toBe(shown);
});

test("an answer with no key keeps its escapes", () => {
  expect(read(403, "<p>a&#x2F;b</p>")).toBe("<p>a&#x2F;b</p>");
});

test("of a long stream, the end is kept", () => {
  const shown = read(200, `${'data: {"text":"word"}\n\n'.repeat(5000)}data: {"error":"Broke."}\n\n`);
  expect(shown).toMatch(/^\(the start of the stream is left out\).{8000,8010}$/s);
  expect(shown).toMatch(/"Broke\."}$/);
});

test("long JSON is cut as it came, and not indented first", () => {
  const answer = JSON.stringify([[Array(40_000).fill(1)]]);
  expect(read(200, answer)).toBe(`${answer.slice(0, 64 * 1024)}… (the rest of the reply was not kept)`);
});
