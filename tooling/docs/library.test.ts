import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (file) => readFileSync(file, "utf8");

test.each([
  "core/src/index.ts",
  "core/src/model-entry.ts",
  "core/src/wires-entry.ts",
  "core/src/guards-entry.ts",
  "sse/src/index.ts",
])("docs/reference/library.md names every export of %s", (entry) => {
  const lists = read(`packages/${entry}`).match(/(?<=\{)[^}]+/g);
  const exported = lists.flatMap((list) => list.match(/\w+/g)).filter((word) => word !== "type" && word !== "as");
  const page = read("docs/reference/library.md");
  expect(exported.filter((word) => !new RegExp(`\`(new )?${word}[\`(]`).test(page))).toEqual([]);
});

test.each([
  ["core", "codex-handler"],
  ["sse", "rename-model"],
])("the README of @dragoman/%s shows the example that CI runs", async (name, example) => {
  const code = `\`\`\`ts\n${read(`examples/${example}.ts`)}\`\`\``;
  const page = read(`packages/${name}/README.md`).replace(/```ts\n.*?```/s, () => code);
  await expect(page).toMatchFileSnapshot(`../../packages/${name}/README.md`);
});
