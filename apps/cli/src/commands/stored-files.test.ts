import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { codexRequest, FAKE_KEY, freePort, listStored, loadStored, STORED_FOLDER } from "@dragoman/fixtures";
import { describe, expect, onTestFinished, test } from "vitest";
import { createMachine, MAIN, write } from "../testing/machine";

const FIRST = ".";
const WITH_PINS = "../pins-v1";

/** A machine with the home that an earlier release left, and these of its files in Codex's home. */
async function upgradedMachine(sample, ...codexFiles) {
  const machine = await createMachine();
  const port = await freePort();
  const replacements = {
    "127.0.0.1:8000": new URL(machine.provider.baseUrl("chat")).host,
    // No models.dev answers, so the pins alone say where their providers are.
    "127.0.0.1:8001": `127.0.0.1:${await freePort()}`,
    "port = 7878": `port = ${port}`,
    ":7878/": `:${port}/`,
    '"7878"': `"${port}"`,
    "/home/user": machine.root,
    "/usr/bin/node": process.execPath,
    "/usr/lib/node_modules/@dragoman/cli/dist/main.js": MAIN,
  };
  const stored = (path) => loadStored(join(sample, path), replacements);
  const home = join(STORED_FOLDER, sample, "dragoman");
  const names = readdirSync(home, { recursive: true }).filter((name) => statSync(join(home, name)).isFile());
  for (const name of names) write(join(machine.dragomanHome, name), stored(`dragoman/${name}`), 0o600);
  for (const name of codexFiles) write(join(machine.home, name), stored(`codex/${name}`));
  onTestFinished(async () => void (await machine.run("stop")));
  return { ...machine, stored };
}

const read = (...path) => readFileSync(join(...path), "utf8");

test("the config, keys and tokens serve the owner and a member, with each provider", async () => {
  const machine = await upgradedMachine(FIRST);
  const url = await machine.start(["serve"]).printed(/http:\/\/127\.0\.0\.1:\d+/);
  async function statusOf(token, model) {
    const response = await fetch(`${url}/v1/responses`, {
      method: "POST",
      headers: { authorization: `Bearer ${token.trim()}`, "content-type": "application/json" },
      body: JSON.stringify(codexRequest({ model, stream: false })),
    });
    return response.ok ? (await response.json()).status : response.status;
  }
  expect(await statusOf(loadStored("dragoman/token"), "work/m.1")).toBe("completed");
  expect(await statusOf(loadStored("member-token"), "anthropic/m.2")).toBe("completed");
  expect(await statusOf(loadStored("member-token"), "fast/m.3")).toBe("completed");
  expect(await statusOf("another-token", "work/m.1")).toBe(401);
  expect(machine.asked()).toEqual(["fake-chat/m.1", "fake-anthropic/m.2", "fake-chat/m.3"]);
});

test("adding a provider keeps every byte of the config and the keys", async () => {
  const machine = await upgradedMachine(FIRST);
  const { child, ended } = machine.start(["add", machine.provider.baseUrl("chat"), "--name", "new"]);
  child.stdin.end(FAKE_KEY);
  expect((await ended).code).toBe(0);
  const config = read(machine.dragomanHome, "config.toml");
  expect(config.replace(/\n\[providers\.new\]\n(?:.+\n)+/, "")).toBe(machine.stored("dragoman/config.toml"));
  const keys = read(machine.dragomanHome, "keys.json");
  expect(keys.replace(`,\n    "new": "${FAKE_KEY}"`, "")).toBe(loadStored("dragoman/keys.json"));
});

test("every field of the usage log is counted", async () => {
  const machine = await upgradedMachine(FIRST);
  const { stdout } = await machine.run("usage", "--days", "99999", "--json");
  expect(JSON.parse(stdout)).toMatchObject({
    total: { requests: 4, failures: 1, input: 7000, cached: 500, output: 157, cost: 0.0088, repairs: 1 },
    model: [{ name: "listed/large" }, { name: "work/m.1", requests: 3 }],
    agent: [{ name: "main" }, { name: "subagent", input: 2000 }],
    user: [{ name: "owner" }, { name: "member@example.com", input: 2000 }],
  });
});

test("a report replays as it expects", async () => {
  const machine = await createMachine();
  const { stdout } = await machine.run("replay", join(STORED_FOLDER, "report.json"), "--json");
  expect(JSON.parse(stdout)).toMatchObject({ matches: true, items: ["reasoning", "function_call exec_command"] });
});

describe.each([FIRST, WITH_PINS])("the samples in %s", (sample) => {
  test("a saved failure is found by its id, and replays as it expects", async () => {
    const machine = await upgradedMachine(sample);
    const [failure] = listStored(`${sample}/dragoman/reports`);
    await machine.run("report", failure.replace(".json", ""), "--output", "found.json");
    expect(machine.readFile("found.json")).toBe(machine.stored(`dragoman/reports/${failure}`));
    const { stdout } = await machine.run("replay", "found.json", "--json");
    expect(JSON.parse(stdout)).toMatchObject({ matches: true, code: "provider_refused_request" });
  });

  test("the command that install left in Codex's config gives the token", async () => {
    const machine = await upgradedMachine(sample, "config.toml", "dragoman.install.json");
    const { changes } = JSON.parse(machine.stored("codex/dragoman.install.json"));
    const [main, ...args] = changes.find(({ path }) => path.at(-1) === "args").after;
    const { code, stdout } = await machine.start(args, main).ended;
    expect([code, stdout.trim()]).toEqual([0, machine.stored("dragoman/token").trim()]);
  });

  test("uninstall puts back what the install record holds", async () => {
    const machine = await upgradedMachine(sample, "config.toml", "dragoman.install.json");
    expect(await machine.run("uninstall", "--yes")).toMatchObject({ code: 0, stderr: "" });
    expect(read(machine.home, "config.toml")).toBe(machine.stored("codex/config.uninstalled.toml"));
    expect(existsSync(join(machine.home, "dragoman.install.json"))).toBe(false);
  });
});

test("the profile note marks its model as a default, so the profile follows a new one", async () => {
  const machine = await upgradedMachine(FIRST, "dragoman.config.toml");
  const withNewDefault = (path) => machine.stored(path).replaceAll("work/m.1", "work/m.2");
  write(join(machine.dragomanHome, "config.toml"), withNewDefault("dragoman/config.toml"));
  await machine.exec("Go.");
  expect(machine.asked()).toEqual(["fake-chat/m.2"]);
  expect(read(machine.home, "dragoman.config.toml")).toBe(withNewDefault("codex/dragoman.config.toml"));
});

test("pins give each model its URL and wire, keep a change waiting, and keep their bytes", async () => {
  const machine = await upgradedMachine(WITH_PINS);
  for (const model of ["acme/coder", "acme/thinker"]) await machine.exec("-m", model, "Go.");
  const { stderr } = await machine.exec("-m", "zonal/small", "Go.");
  expect(machine.asked()).toEqual(["fake-chat/coder", "fake-anthropic/thinker", "fake-chat/small"]);
  expect(stderr).toContain("models.dev now gives zonal https://zonal.example.com/v1");
  for (const pin of ["pins/acme.json", "pins/zonal.json"]) {
    expect(read(machine.dragomanHome, pin)).toBe(machine.stored(`dragoman/${pin}`));
  }
});

test("the usage log counts each model that a route asked", async () => {
  const machine = await upgradedMachine(WITH_PINS);
  const { stdout } = await machine.run("usage", "--days", "99999", "--json");
  expect(JSON.parse(stdout).model).toMatchObject([
    { name: "acme/coder", requests: 3, failures: 1, input: 3000, cached: 500, output: 27, repairs: 1 },
    { name: "acme/thinker", requests: 1, failures: 1, input: 600, output: 2, cost: 0.001216 },
  ]);
});

test("the report of a route replays as it expects", async () => {
  const machine = await createMachine();
  const { stdout } = await machine.run("replay", join(STORED_FOLDER, WITH_PINS, "report.json"), "--json");
  expect(JSON.parse(stdout)).toMatchObject({ matches: true, items: ["reasoning", "message"] });
});

test("the inspector gets a saved failure's times, attempts and blamed place", async () => {
  const machine = await upgradedMachine(WITH_PINS);
  const [file] = listStored(`${WITH_PINS}/dragoman/reports`);
  const id = file.replace(".json", "");
  const [origin, ticket] = (await machine.start(["inspect", id]).printed(/http:\S+/)).split(/\/#.*=/);
  const ask = async (path, token, method) =>
    (await fetch(`${origin}/api/${path}`, { method, headers: { authorization: `Bearer ${token}` } })).json();
  const shown = await ask(`traces/${id}`, (await ask("session", ticket, "POST")).session);
  const { turn } = JSON.parse(machine.stored(`dragoman/reports/${file}`));
  expect(turn.attempts).toHaveLength(8);
  expect(shown).toMatchObject({ trace: { ...turn, outcome: "failed" }, content: { blamed: "messages[1]" } });
});
