import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseConfig } from "../../apps/proxy/src/home/config/read-config";
import { GUIDE, isDragomanConfig, readPage } from "./markdown";

const pagesIn = (folder) => readdirSync(folder).flatMap((name) => (name.endsWith(".md") ? [`${folder}/${name}`] : []));
const examples = [...GUIDE, ...pagesIn("docs/reference")].flatMap((page) =>
  readPage(page)
    .blocks.filter(isDragomanConfig)
    .map(({ text }, at) => ({ page, number: at + 1, text })),
);

test.each(examples)("config example $number of $page loads", ({ page, text }) => {
  expect(parseConfig(text, page)).not.toEqual({});
});

test("the guide is all that lies directly in docs, in at most ten pages and 10,000 words", () => {
  expect(pagesIn("docs")).toEqual(GUIDE.toSorted());
  expect(GUIDE.length).toBeLessThanOrEqual(10);
  expect(GUIDE.flatMap((page) => readFileSync(page, "utf8").split(/\s+/)).length).toBeLessThanOrEqual(10_000);
});
