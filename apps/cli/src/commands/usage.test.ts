import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { logUsage } from "../observe/testing/log-usage";
import { CHAT, createMachine } from "../testing/machine";

test("a usage file that cannot be read is named, and the others are counted", async () => {
  const machine = await createMachine();
  const unreadable = join(machine.dragomanHome, "usage", "usage-9.jsonl");
  mkdirSync(unreadable, { recursive: true });
  const stderr = expect.stringContaining(`${unreadable} cannot be read`);
  const stdout = expect.not.stringContaining("Nothing was used");
  expect(await machine.run("usage")).toMatchObject({ code: 0, stdout, stderr });
  logUsage(machine, [{}]);
  expect(await machine.run("usage")).toMatchObject({ code: 0, stdout: expect.stringContaining(CHAT), stderr });
});
