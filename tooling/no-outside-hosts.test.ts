import { execFileSync } from "node:child_process";
import { get } from "node:https";
import { expect, test } from "vitest";
import { createMachine } from "../apps/cli/src/testing/machine";

test("a test reaches no outside host", async () => {
  const error = await new Promise((resolve) => get("https://models.invalid").on("error", resolve));
  expect(String(error)).toContain("tests reach no outside host");
});

test("nor does a command that it starts", async () => {
  const { env } = await createMachine();
  const script = 'https.get("https://models.invalid").on("error", ({ message }) => console.log(message))';
  expect(execFileSync(process.execPath, ["-e", script], { env }).toString()).toContain("tests reach no outside host");
});
