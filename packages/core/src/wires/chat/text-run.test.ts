import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { parseJson } from "../../json/parse";
import { ChunkParser } from "./chunk-parser";

afterEach(() => vi.restoreAllMocks());

const FORMS: Record<string, (text: string) => string> = {
  plain: (text) => `{"id":"c","choices":[{"index":0,"delta":{"content":${text}},"finish_reason":null}]}`,
  spaced: (text) => `{"id": "c", "choices": [{"delta": {"role": "assistant", "content": ${text}}}]}`,
  reasoning: (text) => `{"choices":[{"delta":{"content":null,"reasoning_content":${text}}}]}`,
  "the same member earlier": (text) => `{"echo":{"content":${text}},"choices":[{"delta":{"content":"a"}}]}`,
  "the same member later": (text) => `{"choices":[{"delta":{"content":${text}}}],"echo":{"content":"a"}}`,
  "a repeated key": (text) => `{"choices":[{"delta":{"content":${text},"content":"a"}}]}`,
  "a key that ends alike": (text) => `{"choices":[{"delta":{"x\\"content":${text},"content":"a"}}]}`,
  "two choices": (text) => `{"choices":[{"delta":{"content":${text}}},{"delta":{"content":"b"}}]}`,
  "a key named __proto__": (text) => `{"__proto__":{"error":1},"choices":[{"delta":{"content":${text}}}]}`,
};
const TEXTS = ['"a"', '"b"', '""', '"\\u0061\\n"', '"a","tool_calls":[{}],"x":"b"', "1.0", "null", '"cut', '"\t"', ""];

test.each(Object.entries(FORMS))("each text gives what a whole parse gives: %s", (_name, form) => {
  for (const text of TEXTS) {
    const parser = new ChunkParser();
    parser.parse(form('"a"'));
    expect(parser.parse(form(text))).toStrictEqual(parseJson(form(text)));
  }
});

test("any run of chunks gives what whole parses give, and no result changes afterwards", () => {
  const text = fc.oneof(
    fc.constantFrom(...TEXTS),
    fc.string({ unit: "binary" }).map((each) => JSON.stringify(each)),
  );
  const run = fc.tuple(fc.constantFrom(...Object.values(FORMS)), fc.array(text));
  fc.assert(
    fc.property(fc.array(run), (runs) => {
      const chunks = runs.flatMap(([form, texts]) => texts.map(form));
      const parser = new ChunkParser();
      expect(chunks.map((chunk) => parser.parse(chunk))).toStrictEqual(chunks.map(parseJson));
    }),
  );
});

function wholeParsesOf(chunks: string[]): number {
  const parse = vi.spyOn(JSON, "parse");
  const parser = new ChunkParser();
  for (const chunk of chunks) parser.parse(chunk);
  return parse.mock.calls.filter(([text]) => text.startsWith("{")).length;
}

const numbered = (form: (at: number) => string): string[] => Array.from({ length: 1000 }, (_, at) => form(at));

test("few chunks are parsed whole when only a clock changes around the text", () => {
  const chunks = numbered((at) => `{"created":${Math.floor(at / 100)},"choices":[{"delta":{"content":"${at}"}}]}`);
  expect(wholeParsesOf(chunks)).toBe(20);
});

test("chunks that all differ cost few extra parses", () => {
  const chunks = numbered((at) => `{"choices":[{"delta":{"content":"${at}"}}],"obfuscation":"${at}"}`);
  expect(wholeParsesOf(chunks)).toBe(1010);
});
