import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHAT, createMachine } from "../testing/machine";

function runUnread(machine, ...args: string[]) {
  const { child, ended } = machine.start(args);
  child.stdout.destroy();
  return ended;
}

test("install saves its changes though nobody reads its output", async () => {
  const machine = await createMachine();
  expect(await runUnread(machine, "install", "--yes")).toMatchObject({ code: 0, stderr: "" });
  expect(readFileSync(join(machine.env.CODEX_HOME, "config.toml"), "utf8")).toContain('model_provider = "dragoman"');
});

test.each(["--help", "models", "status"])("%s ends quietly", async (command) => {
  expect(await runUnread(await createMachine(), command)).toMatchObject({ code: 0, stderr: "" });
});

test("logs --follow ends when its reader has gone", async () => {
  const machine = await createMachine();
  machine.env.DRAGOMAN_TOKEN = "token";
  const url = await machine.start(["serve", "--port", "0"]).printed(/http:\S+\/v1/);
  machine.provider.play(() => ({ text: "Hello." }));
  const body = JSON.stringify({ model: CHAT, input: "Go." });
  await (await fetch(`${url}/responses`, { method: "POST", headers: { authorization: "Bearer token" }, body })).text();
  expect(await runUnread(machine, "logs", "--follow")).toMatchObject({ code: 0 });
});
