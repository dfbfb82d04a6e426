import { readFileSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { readInstallation } from "../codex/read-installation";
import { createMachine, write } from "../testing/machine";

/** Makes `listen` fail as it does on a port in one of Windows's excluded ranges. */
function reserve(machine, port: number) {
  const preload = join(machine.root, "reserve.cjs");
  write(
    preload,
    `const { prototype } = require("node:net").Server;
    const { listen } = prototype;
    prototype.listen = function (...args) {
      if ((args[0].port ?? args[0]) !== ${port}) return listen.apply(this, args);
      const error = Object.assign(new Error("listen EACCES"), { code: "EACCES", syscall: "listen" });
      process.nextTick(() => this.emit("error", error));
      return this;
    };`,
  );
  machine.env.NODE_OPTIONS += ` --require ${preload}`;
}

async function installedOnReservedPort() {
  const machine = await createMachine();
  await machine.run("install", "--yes");
  const { port, command } = readInstallation(machine.env);
  reserve(machine, port);
  return { machine, port, tokenArgs: command.slice(2) };
}

test.each([["serve"], ["token"], ["install", "--yes"], ["doctor"]])("%s names a reserved port", async (...args) => {
  const machine = await createMachine();
  const port = await freePort();
  const config = join(machine.dragomanHome, "config.toml");
  write(config, `port = ${port}\n${readFileSync(config, "utf8")}`);
  reserve(machine, port);
  const { stdout, stderr } = await machine.run(...args);
  expect(stdout + stderr).toMatch(new RegExp(`The system reserves (port )?${port}`));
  expect(stdout + stderr).not.toContain("EACCES");
});

test("install moves off a port that has become reserved", async () => {
  const { machine, port } = await installedOnReservedPort();
  expect(await machine.run("install", "--yes")).toMatchObject({ code: 0 });
  expect(readInstallation(machine.env).port).not.toBe(port);
});

test("so does Codex's token command, which does not wait for it", async () => {
  const { machine, port, tokenArgs } = await installedOnReservedPort();
  expect(await machine.run(...tokenArgs)).toMatchObject({ code: 1, stderr: expect.stringContaining("Restart Codex") });
  expect(readInstallation(machine.env).port).not.toBe(port);
});
