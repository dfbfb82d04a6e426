import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { createDesktop } from "./install/testing/desktop";
import { createMachine, MAIN, scratchFolder, write } from "./testing/machine";

test("the token command, which Codex runs before each request, does not load the server", async () => {
  const desktop = await createDesktop();
  await desktop.run("token");
  const coverage = scratchFolder();
  desktop.env.NODE_V8_COVERAGE = coverage;
  expect(await desktop.run("token", "--wait", "--port", `${desktop.port}`)).toMatchObject({ code: 0 });
  delete desktop.env.NODE_V8_COVERAGE;
  const { result } = JSON.parse(readFileSync(join(coverage, readdirSync(coverage)[0]), "utf8"));
  const files = result.filter(({ url }) => url.startsWith("file:")).map(({ url }) => new URL(url));
  const code = files.map((file) => readFileSync(file, "utf8")).join("");
  expect(["?challenge=", "FST_ERR_", "llhttp"].filter((mark) => code.includes(mark))).toEqual(["?challenge="]);
});

test("the bundle holds what Fastify loads only when it is needed, with the licences", () => {
  const notices = readFileSync(join(dirname(MAIN), "THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of ["@fastify/ajv-compiler", "@fastify/fast-json-stringify-compiler", "pino", "light-my-request"]) {
    expect(notices).toContain(`\n${name} `);
  }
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
