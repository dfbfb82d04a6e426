import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ERRORS, LIMITS } from "../../packages/core/src";
import { code, table, withGenerated } from "./markdown";

const catalogue = table(
  ["Code", "What happened", "Fix", "Status", "Attempts", "Next model"],
  Object.entries(ERRORS).map(([name, { cause, fix, status, isOurs, attempts = 1, fallsBack }]) => [
    code(name),
    `${isOurs ? "Dragoman" : "The provider"} ${cause}`,
    fix,
    String(status),
    String(attempts),
    fallsBack ? "yes" : "no",
  ]),
);

function commentOn(limit) {
  const source = readFileSync("packages/core/src/json/limits.ts", "utf8");
  const comment = new RegExp(`/\\*\\* (.+) \\*/\\s+${limit}:`).exec(source)?.[1];
  if (!comment) throw new Error(`LIMITS.${limit} needs a one-line comment that says what it counts.`);
  return comment;
}

const limits = table(
  ["What", "Limit", "Name in `LIMITS`"],
  Object.entries(LIMITS).map(([name, value]) => [
    commentOn(name),
    value % 2 ** 20 === 0 ? `${value / 2 ** 20} Mi` : value.toLocaleString("en"),
    code(name),
  ]),
);

test("docs/reference/errors.md has the catalogue and the limits as the code has them", async () => {
  await expect(withGenerated("docs/reference/errors.md", { catalogue, limits })).toMatchFileSnapshot(
    "../../docs/reference/errors.md",
  );
});
