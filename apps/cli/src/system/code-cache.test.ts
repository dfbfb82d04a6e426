import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createMachine } from "../testing/machine";

test("a launch saves its compiled code once, and replaces a file that is damaged or made with other flags", async () => {
  const machine = await createMachine();
  const file = join(machine.dragomanHome, "cache", "codex.compiled");
  const launch = async () => {
    machine.provider.play([{ text: "Done." }]);
    expect(await machine.exec("Remember marzipan.")).toMatchObject({ code: 0, stdout: "Done.\n" });
    return statSync(file).mtimeMs;
  };
  const first = await launch();
  const whole = readFileSync(file);
  expect(await launch()).toBe(first);
  expect([statSync(file).mode & 0o777, whole.includes("marzipan")]).toEqual([0o600, false]);

  writeFileSync(file, whole.subarray(0, whole.length / 2));
  const repaired = await launch();
  expect(statSync(file).size).toBeGreaterThan(whole.length * 0.9);

  machine.env.NODE_OPTIONS += " --stack-trace-limit=11";
  expect(await launch()).not.toBe(repaired);
}, 60_000);
