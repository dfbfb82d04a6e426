import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { FAKE_KEY } from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
import { createMachine, write } from "../testing/machine";

async function userWithVault(script, url?) {
  const user = await createMachine();
  const read = (name) => readFileSync(join(user.dragomanHome, name), "utf8");
  write(join(user.binFolder, "vault"), `#!/bin/sh\n${script}\n`, 0o755);
  write(
    join(user.dragomanHome, "config.toml"),
    `discover = false\ndefault_model = "corp/m"\n[providers.corp]\nbase_url = "${url ?? user.provider.baseUrl("chat")}"
key_command = ["vault"]\nenv_http_headers = { X-Team = "TEAM" }\n`,
  );
  user.env.TEAM = "grey-herons";
  return { ...user, read };
}

test("Codex, add and doctor use the command's key", async () => {
  const user = await userWithVault(`echo ${FAKE_KEY}`);
  expect((await user.exec("Go.")).stdout.trim()).toBe("Done.");
  expect(JSON.parse((await user.run("add", "corp", "--json")).stdout)).toMatchObject({
    reached: true,
    key_stored: false,
  });
  expect((await user.run("doctor")).stdout).toContain("answers, with the key from its key command");
});

test("add and doctor say why a command gave no key", async () => {
  const user = await userWithVault("echo sign in first >&2; exit 1");
  expect((await user.run("add", "corp")).stderr).toContain("vault ended with exit code 1: sign in first");
  expect((await user.run("doctor")).stdout).toContain("vault ended with exit code 1: sign in first");
});

test("add and doctor say that an account has no credit", async () => {
  const server = createServer((_, response) =>
    response.writeHead(402).end('{"error":{"message":"Insufficient Balance"}}'),
  );
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const user = await userWithVault("echo key", `http://127.0.0.1:${server.address().port}/v1`);
  expect((await user.run("add", "corp")).stdout).toMatch(/Added corp.*no quota or credit left/s);
  expect((await user.run("doctor")).stdout).toContain("no quota or credit left");
});

test("install saves what the App cannot see and hides the variable, and remove deletes the value", async () => {
  const user = await userWithVault(`echo ${FAKE_KEY}`);
  const { stdout, stderr } = await user.run("install", "--yes");
  expect(stdout, stderr).toContain("corp's TEAM");
  expect(stdout).toContain('TEAM = ""');
  expect(user.read("keys.json")).toContain("grey-herons");
  expect(user.read("config.toml")).toContain(join(user.binFolder, "vault"));
  await user.run("remove", "corp");
  expect(user.read("keys.json")).not.toContain("grey-herons");
});
