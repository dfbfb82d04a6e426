import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ERRORS, LIMITS } from "../../packages/core/src";

const page = readFileSync("docs/reference/errors.md", "utf8");

test("docs/reference/errors.md has the whole catalogue, and nothing else", async () => {
  const rows = Object.entries(ERRORS).map(
    ([code, { cause, fix, status, attempts = 1, fallsBack }]) =>
      `| \`${code}\` | ${cause} | ${fix} | ${status} | ${attempts} | ${fallsBack ? "yes" : ""} |`,
  );
  await expect(page.replace(/(\| Code \|.*\n.*\n)(?:\|.*\n)*/, `$1${rows.join("\n")}\n`)).toMatchFileSnapshot(
    "../../docs/reference/errors.md",
  );
});

test.each(Object.entries(LIMITS))("docs/reference/errors.md states the limit %s", (name, value) => {
  const stated = value % 2 ** 20 === 0 ? `${value / 2 ** 20} Mi` : value.toLocaleString("en");
  expect(page).toMatch(new RegExp(`\\| ${stated}[^|]* \\| \`${name}\` \\|`));
});
