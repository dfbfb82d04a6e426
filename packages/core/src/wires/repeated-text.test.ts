import { expect, test } from "vitest";
import { ask, events } from "../testing/ask";

const textOf = async (pieces) => {
  const chunks = pieces.map((content) => ({ choices: [{ delta: { content } }] }));
  return (await ask("chat", {}, [events(...chunks, "[DONE]")])).text;
};

test.each([
  [["test", "tests"]],
  [["test", "tests", " pass"]],
  [[" test", " testing"]],
  [["path", "path/to"]],
  [["a", "an", "and"]],
  [["very ", "very very "]],
  [["1", "10", "100", "1000"]],
])("the honest deltas %j are joined", async (pieces) => {
  expect(await textOf(pieces)).toBe(pieces.join(""));
});

test.each([
  [["Hello", "Hello there"]],
  [["Do", "Done", "Done."]],
  [["H", "He", "Hel", "Hello"]],
  [["测试已经", "测试已经通过"]],
])("of the growing deltas %j, the last is the text", async (pieces) => {
  expect(await textOf(pieces)).toBe(pieces.at(-1));
});
