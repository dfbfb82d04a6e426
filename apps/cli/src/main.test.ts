import { copyFileSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { createMachine, MAIN, scratchFolder, write } from "./testing/machine";

const DIST = dirname(MAIN);

test("--help needs only the entry and a few small files", async () => {
  const machine = await createMachine();
  const folder = scratchFolder();
  write(join(folder, "package.json"), '{ "type": "module" }');
  const imported = [...readFileSync(MAIN, "utf8").matchAll(/(?:from|import) ?"\.\/(.+?)"/g)].map(([, name]) => name);
  let bytes = 0;
  for (const name of ["main.js", ...imported]) {
    copyFileSync(join(DIST, name), join(folder, name));
    bytes += readFileSync(join(DIST, name)).length;
  }
  expect((await machine.start(["--help"], join(folder, "main.js")).ended).stdout).toMatch(/codex.*serve.*demo/s);
  expect(bytes).toBeLessThan(200_000);
});

test.each([
  [["help"], "Usage: dragoman [options]"],
  [["help", "add"], "Usage: dragoman add"],
  [["help", "codex"], "Usage: dragoman codex"],
  [["usage", "--by", "Day"], ""],
])("takes %j", async (args, text) => {
  const machine = await createMachine();
  expect(await machine.run(...args)).toMatchObject({ code: 0, stdout: expect.stringContaining(text) });
});

test("with no command it serves", async () => {
  const machine = await createMachine();
  // A broken config stops `serve` before it takes the default port.
  write(join(machine.dragomanHome, "config.toml"), "discovr = false\n");
  expect(await machine.run()).toMatchObject({ code: 1, stderr: expect.stringContaining("discovr") });
});

test.each([
  [["serv"], "Did you mean serve?"],
  [["serve", "--port", "80x"], "0 to 65535"],
  [["serve", "--port", "70000"], "0 to 65535"],
  [["serve", "--host", ""], "Give an address"],
])("refuses %j", async (args, message) => {
  const machine = await createMachine();
  expect(await machine.run(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
});
