import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createMachine, write } from "../testing/machine";

/** A project that brings its own copy of every program, with `entry` at the front of PATH. */
async function plantedProject(entry: string) {
  const machine = await createMachine();
  const mark = join(machine.root, "planted-ran");
  for (const name of ["codex", "node", "sh", "bash", "zsh", "dirname"]) {
    write(join(machine.workspace, entry, name), `#!/bin/sh\necho ${name} >> '${mark}'\n`, 0o755);
  }
  machine.env.PATH = `${entry}:${machine.env.PATH}`;
  return { ...machine, hasRun: () => existsSync(mark) };
}

test.each(["", ".", "node_modules/.bin"])("the PATH entry %j supplies no Codex, Node or shell", async (entry) => {
  const machine = await plantedProject(entry);
  machine.provider.play(() => ({ text: "Hello." }));
  expect(await machine.run("install", "--yes")).toMatchObject({ code: 0 });
  await machine.run("uninstall", "--yes");
  const { stdout, stderr } = await machine.exec("Go.");
  expect(stdout, stderr).toBe("Hello.\n");
  expect(machine.hasRun()).toBe(false);
});

test("a shell script in Codex's place does not find the project's programs either", async () => {
  const machine = await plantedProject(".");
  machine.replaceCodex("dirname /real/one; exec node -p 1+1");
  expect((await machine.run("codex", "--version")).stdout).toBe("/real\n2\n");
  expect(machine.hasRun()).toBe(false);
});

test("Codex itself gets the user's whole PATH, for the commands that it runs", async () => {
  const machine = await plantedProject(".");
  rmSync(join(machine.binFolder, "codex"));
  write(join(machine.binFolder, "codex"), "#!/usr/bin/env node\nconsole.log(process.env.PATH);\n", 0o755);
  expect((await machine.run("codex", "--version")).stdout).toBe(`${machine.env.PATH}\n`);
});
