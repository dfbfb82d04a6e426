import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseJson } from "../../json/parse";
import { isObject } from "../../json/values";
import { resolveProfile } from "../../providers/preset";
import { chat } from ".";

const profile = resolveProfile("host", "model", { settings: [{ wire: "chat" }] });
const withDelta = (members) => `{"choices":[{"index":0,"delta":{${members}}}]}`;

const FORMS = {
  plain: (text) => `{"id":"c","choices":[{"index":0,"delta":{"content":${text}},"finish_reason":null}],"usage":null}`,
  spaced: (text) => `{"id": "c", "choices": [{"delta": {"role": "assistant", "content": ${text}}}]}`,
  reasoning_content: (text) => withDelta(`"content":null,"reasoning_content":${text}`),
  reasoning: (text) => withDelta(`"content":"","reasoning":${text}`),
  "reasoning beside it": (text) => withDelta(`"content":${text},"reasoning":"r"`),
  "a zero beside it": (text) => withDelta(`"reasoning":${text},"content":0`),
  "a call beside it": (text) => withDelta(`"content":${text},"tool_calls":[{"function":{"name":"f","arguments":"x"}}]`),
  "details beside it": (text) => withDelta(`"content":${text},"reasoning_details":[{"text":"d"}]`),
  "a text beside the delta": (text) => `{"choices":[{"delta":{"reasoning":${text}},"text":"t"}]}`,
  "counts beside it": (text) => `{"choices":[{"delta":{"content":${text}}}],"usage":{"prompt_tokens":3}}`,
  "other counts": () => '{"choices":[],"usage":{"prompt_tokens":9}}',
  "a stop reason": (text) => `{"choices":[{"delta":{"content":${text}},"finish_reason":"length"}]}`,
  "another index": (text) => `{"choices":[{"index":1,"delta":{"content":${text}}}]}`,
  "the same member earlier": (text) => `{"echo":{"content":${text}},"choices":[{"delta":{"content":"a"}}]}`,
  "the same member later": (text) => `{"choices":[{"delta":{"content":${text}}}],"echo":{"content":"a"}}`,
  "a repeated key": (text) => withDelta(`"content":${text},"content":"a"`),
  "a key that ends alike": (text) => withDelta(`"x\\"content":${text},"content":"a"`),
  "two choices": (text) => `{"choices":[{"delta":{"content":${text}}},{"delta":{"content":"b"}}]}`,
};
const TEXTS = ['"a"', '"b"', '""', '"\\u0061\\n"', '"a","tool_calls":[{}],"x":"b"', "1.0", "null", '"cut', '"\t"', ""];

function decode(chunks, triesUnparsed) {
  const output = [];
  const take = (each) => void output.push(each);
  const decoder = chat.createDecoder({ push: take, end() {} }, profile, take);
  let unparsed = 0;
  for (const data of chunks) {
    const payload = parseJson(data);
    if (triesUnparsed && decoder.takeUnparsed(data)) unparsed++;
    else if (isObject(payload)) decoder.push(payload, data);
    else take("unreadable");
  }
  decoder.end("done");
  return { output, unparsed };
}

function expectSameEitherWay(chunks) {
  expect(decode(chunks, true).output).toStrictEqual(decode(chunks, false).output);
}

test.each(Object.entries(FORMS))("each text gives what reading the whole chunk gives: %s", (_name, form) => {
  for (const text of TEXTS) {
    expectSameEitherWay([form('"a"'), form(text)]);
    expectSameEitherWay([FORMS.plain('"a"'), form('"a"'), form(text), FORMS.plain('"b"')]);
  }
});

test("a run does not go on past a chunk of another kind", () => {
  const counted = FORMS["counts beside it"];
  expectSameEitherWay([counted('"a"'), FORMS["other counts"](), counted('"b"')]);
});

test("any series of chunks gives what reading them whole gives", () => {
  const text = fc.oneof(
    fc.constantFrom(...TEXTS),
    fc.string({ unit: "binary" }).map((each) => JSON.stringify(each)),
  );
  const run = fc.tuple(fc.constantFrom(...Object.values(FORMS)), fc.array(text));
  fc.assert(
    fc.property(fc.array(run), (runs) => expectSameEitherWay(runs.flatMap(([form, texts]) => texts.map(form)))),
  );
});

test("only one chunk is read whole each time that a clock changes around the text", () => {
  const chunk = (_, at) => `{"created":${Math.floor(at / 100)},"choices":[{"delta":{"content":"${at}"}}]}`;
  expect(decode(Array.from({ length: 1000 }, chunk), true).unparsed).toBe(990);
});

test("chunks that all differ cost few extra parses", () => {
  const decoder = chat.createDecoder({ push() {}, end() {} }, profile);
  const payloads = Array.from({ length: 1000 }, (_, at) => ({ choices: [{ delta: { content: `${at}` } }], pad: at }));
  const parse = vi.spyOn(JSON, "parse");
  onTestFinished(() => parse.mockRestore());
  for (const payload of payloads) {
    const data = JSON.stringify(payload);
    if (!decoder.takeUnparsed(data)) decoder.push(payload, data);
  }
  expect(parse).toHaveBeenCalledTimes(10);
});
