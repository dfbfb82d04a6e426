import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHAT, createMachine, write } from "../testing/machine";

const OWNER = "the-owner's-token-0123456789";

test("each person's turns are counted under their name, until their token is revoked", async () => {
  const machine = await createMachine();
  machine.env.DRAGOMAN_TOKEN = OWNER;
  const tokenFor = async (name) => (await machine.run("team", "add", name)).stdout.trim();
  const first = await tokenFor("first@example.com");
  const server = machine.start(["serve", "--port", "0"]);
  const url = await server.printed(/http:\S+(?=\/v1)/);
  const second = await tokenFor("second");
  const ask = async (token, path = "/v1/responses") => {
    const body = path.startsWith("/v1") ? JSON.stringify({ model: CHAT, input: "Go." }) : undefined;
    const headers = { authorization: `Bearer ${token}` };
    return (await fetch(url + path, { method: body ? "POST" : "GET", headers, body })).status;
  };

  expect([await ask(first), await ask(second), await ask(second)]).toEqual([200, 200, 200]);
  for (const path of ["traces", "usage", "providers", "proxy"]) expect(await ask(first, `/api/${path}`)).toBe(403);
  appendFileSync(join(machine.dragomanHome, "config.toml"), "[providers.half-written]\n");
  await machine.run("team", "revoke", "SECOND");
  expect([await ask(first), await ask(second)]).toEqual([200, 401]);

  expect(JSON.parse((await machine.run("team", "--json")).stdout)).toEqual(["first@example.com"]);
  expect((await machine.run("usage", "--by", "user")).stdout).toMatch(/first@example.com +2 .*\nsecond +2 /);
  expect((await machine.run("logs")).stdout).toContain("second");
  expect(await server.printed(/^.*second.*$/m)).toContain(CHAT);
  expect(readFileSync(join(machine.dragomanHome, "config.toml"), "utf8")).not.toContain(first);
});

test.each([
  ["a wrong key", "discovr = false\n"],
  ["broken syntax", 'default_model = "open\n'],
  ["a byte that is not UTF-8", "# caf\xe9\n"],
])("with %s in the config, revoked and deleted tokens die and the rest work", async (_, typo) => {
  const machine = await createMachine();
  const config = join(machine.dragomanHome, "config.toml");
  const tokens: string[] = [];
  for (const name of ["kept", "révoqué", "deleted"])
    tokens.push((await machine.run("team", "add", name)).stdout.trim());
  const url = await machine.start(["serve", "--port", "0"]).printed(/http:\S+/);
  const ask = async (token) => (await fetch(`${url}/models`, { headers: { authorization: `Bearer ${token}` } })).status;

  const broken = typo + readFileSync(config, "latin1").replace(/^deleted = .*\n/m, "");
  writeFileSync(config, broken, "latin1");
  expect(await Promise.all(tokens.map(ask))).toEqual([200, 200, 401]);
  const run = await machine.run("team", "revoke", "révoqué");
  expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining("needs mending") });
  expect(await Promise.all(tokens.map(ask))).toEqual([200, 401, 401]);
  expect(readFileSync(config, "latin1")).toBe(broken.replace(/^"r.*\n/m, ""));
});

test("a mistaken name changes nothing", async () => {
  const machine = await createMachine();
  const config = join(machine.dragomanHome, "config.toml");
  await machine.run("team", "add", "first");
  const before = readFileSync(config, "utf8");
  for (const [args, message] of [
    [["add", "First"], "team revoke first"],
    [["add", "two\nlines"], "Give a name"],
    [["revoke", "frist"], "Those who do: first"],
  ]) {
    expect(await machine.run("team", ...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  }
  expect(readFileSync(config, "utf8")).toBe(before);
});

test.each([
  [undefined, '["dragoman.example.com"]', "DRAGOMAN_TOKEN"],
  ["short", '["dragoman.example.com"]', "DRAGOMAN_TOKEN"],
  [OWNER, "[]", "allowed_hosts"],
])("does not listen beyond loopback with the token %s and the hosts %s", async (token, hosts, message) => {
  const machine = await createMachine();
  machine.env.DRAGOMAN_TOKEN = token;
  write(join(machine.dragomanHome, "config.toml"), `discover = false\nallowed_hosts = ${hosts}\n`);
  const refused = await machine.run("serve", "--host", "0.0.0.0", "--port", "0");
  expect(refused).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
});

test("nobody can take the name that usage gives the owner", async () => {
  const { run } = await createMachine();
  expect(await run("team", "add", "Owner")).toMatchObject({ code: 1, stdout: "" });
  expect((await run("team", "--json")).stdout.trim()).toBe("[]");
});
