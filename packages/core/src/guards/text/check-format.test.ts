import { expect, test } from "vitest";
import { checkFormat } from "./check-format";

const check = (properties, answer, more) =>
  checkFormat({ type: "object", properties, ...more }, () => {})({ messages: [JSON.stringify(answer)] });
const ALMOST = `${"a".repeat(60)}!`;

test.each([
  [{ format: "url" }, `http://${ALMOST} `],
  [{ pattern: "^(a+)+$" }, ALMOST],
  [{ patternProperties: { "^(a+)+$": {} }, additionalProperties: false }, { [ALMOST]: 1 }],
])("%j cannot hold up the check, and the rest of the schema still counts", (slow, value) => {
  const properties = { slow, count: { type: "number" } };
  expect(check(properties, { slow: value, count: 1 })).toBeUndefined();
  expect(() => check(properties, { slow: value, count: "one" })).toThrow("[off_schema]");
});

test("unions that double at each level cannot hold up the check", () => {
  const level = (at) => [`d${at}`, at < 60 ? { allOf: [0, 1].map(() => ({ $ref: `#/$defs/d${at + 1}` })) } : {}];
  const $defs = Object.fromEntries(Array.from({ length: 61 }, (_, at) => level(at)));
  expect(check({ a: { $ref: "#/$defs/d0" } }, { a: 1 }, { $defs })).toBeUndefined();
});

test("an ordinary pattern is enforced", () => {
  expect(() => check({ id: { pattern: "^[a-z]+$" } }, { id: "A1" })).toThrow("[off_schema]");
});

const unwrap = (text) => checkFormat({ type: "object", required: ["ok"] }, () => {})({ messages: [text] });
const ANSWER = '{"ok":"use ```js\\nf()\\n``` or [1]``` here"}';

test.each([
  `Here it is:\n\`\`\`json\n${ANSWER}\n\`\`\`\nLet me know!`,
  `Here it is: \`\`\`JSON\r\n${ANSWER}\r\n\`\`\` Bye.`,
  `So \`\`\`json ${ANSWER}\`\`\` it is.`,
  `1. Done:\n   ~~~\n   ${ANSWER}\n   ~~~`,
  `I ran:\n\`\`\`sh\n[ -f a ] && ls\n\`\`\`\nSo:\n\`\`\`\n${ANSWER}\`\`\`\nBye.`,
])("the one document in %j is the answer", (text) => {
  expect(unwrap(text)).toBe(ANSWER);
});

test("an answer that has a fence in a string is left alone", () => {
  expect(unwrap(JSON.stringify({ ok: '```json\n{"ok":1}\n```' }))).toBeUndefined();
});

test.each([
  'Either\n```json\n{"ok":1}\n```\nor\n```json\n{"ok":2}\n```',
  'Not\n```json\n{"ok":1}\n```\nbut {"ok":2}',
  'Not\n```json\n{"ok":1}\n```\nbut\n```json\n{"ok":2\n```',
  'So:\n```json\n{"fine":1}\n```\nBye.',
])("%j has no sure answer", (text) => {
  expect(() => unwrap(text)).toThrow("[off_schema]");
});
