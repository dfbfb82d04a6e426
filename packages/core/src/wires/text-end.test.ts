import fc from "fast-check";
import { expect, test } from "vitest";
import { TextEnd } from "./text-end";

test.each([
  ["a whole sentence", (long) => `${long("It is done.\n")}That is all.`, false],
  ["half a sentence", (long) => `${long("It is done.\n")}The three causes are`, true],
  ["half a sentence in one line", (long) => `The causes are ${long("many ")}and`, true],
  ["half a sentence with few spaces", (long) => `${long("完成。")}用 npm test${long("完成。")}然后运行np`, true],
  ["one long word", (long) => `Hash ${long("abc")}def`, false],
  ["an item of a list", (long) => `Changed:\n- the name ${long("of the file ")}itself`, false],
  ["an open code block", (long) => `Run:\n\`\`\`sh\n${long("ls;\n")}ls;`, true],
  ["a closed code block", (long) => `Run:\n\`\`\`sh\n${long("ls;\n")}\`\`\``, false],
  ["many closed code blocks", (long) => `${long("```\nls;\n```\n")}Done.`, false],
  ["an open code block after many", (long) => `${long("```\nls;\n```\n")}\`\`\`\nls;`, true],
  ["backticks inside a line", (long) => `Type ${long("``` ")}to begin.`, false],
])("%s is judged the same at any length, wherever its deltas are cut", (_name, write, breaksOff) => {
  fc.assert(
    fc.property(fc.nat(5000), fc.integer({ min: 1, max: 10_000 }), (times, size) => {
      const text = write((piece) => piece.repeat(times));
      const end = new TextEnd();
      for (let at = 0; at < text.length; at += size) end.add(text.slice(at, at + size));
      expect(end.breaksOff()).toBe(breaksOff);
    }),
  );
});

test.each(["A line of its own.\n", "one endless line "])("holds little of a long text of %j", (delta) => {
  const end = new TextEnd();
  for (let count = 0; count < 100_000; count++) end.add(delta);
  expect(JSON.stringify(end).length).toBeLessThan(10_000);
});
