import { appendFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { codexRequest } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { createDesktop, startStranger } from "../install/testing/desktop";
import { findRunningProxies } from "../running/find-running-proxies";
import { CHAT, write } from "../testing/machine";

test("ten calls at once start one proxy, and stop frees its port", async () => {
  const desktop = await createDesktop();
  const runs = await Promise.all(Array.from({ length: 10 }, () => desktop.run("token", "--port", `${desktop.port}`)));
  const token = readFileSync(join(desktop.dragomanHome, "token"), "utf8");
  expect(runs).toEqual(Array(10).fill({ code: 0, signal: null, stdout: token, stderr: "" }));
  const log = readFileSync(join(desktop.dragomanHome, "proxy.log"), "utf8");
  expect(log.match(/listening|in use/g)).toEqual(["listening"]);

  expect((await desktop.run("stop")).stdout).toContain("Stopped");
  expect((await startStranger(desktop.port)).port).toBe(desktop.port);
  expect((await desktop.run("stop")).stdout).toContain("No background proxy");
});

test("an impostor that passes the challenge on to a real proxy gets nothing", async () => {
  const desktop = await createDesktop();
  const real = await desktop.start(["serve", "--port", "0"]).printed(/http:\S+(?=\/v1)/);
  const impostor = await startStranger(desktop.port, async (path) => (await fetch(real + path)).text());
  expect(await desktop.run("token")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("not your"),
  });
  expect(impostor.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test("a serve with a token of its own is used as it is", async () => {
  const desktop = await createDesktop();
  desktop.env.DRAGOMAN_TOKEN = "token-from-the-shell";
  await desktop.start(["serve"]).printed(/listening/);
  delete desktop.env.DRAGOMAN_TOKEN;
  expect((await desktop.run("token")).stdout).toBe("token-from-the-shell\n");
});

test.each([
  ["config.toml", "discovr = false\n", 'Did you mean "discover"'],
  ["keys.json", "{", "is damaged"],
])("the proxy starts on a broken %s, and status says why each turn fails", async (name, text, cause) => {
  const desktop = await createDesktop();
  write(join(desktop.dragomanHome, name), text);
  expect(await desktop.run("token", "--port", `${desktop.port}`)).toMatchObject({ code: 0, stderr: "" });
  expect((await desktop.run("status")).stdout).toMatch(new RegExp(`fails each turn.*${cause}`, "s"));
});

test.each([
  ["DRAGOMAN_MAX_COST", "1,50"],
  ["HTTPS_PROXY", "htp://127.0.0.1:1"],
])("a mistyped %s fails each turn, until Codex comes without it", async (name, value) => {
  const desktop = await createDesktop();
  const send = async () => {
    const run = await desktop.run("token", "--port", `${desktop.port}`);
    expect(run).toMatchObject({ code: 0, stderr: "" });
    const reply = await fetch(`http://127.0.0.1:${desktop.port}/v1/responses`, {
      method: "POST",
      headers: { authorization: `Bearer ${run.stdout.trim()}` },
      body: JSON.stringify(codexRequest({ model: CHAT, stream: false })),
    });
    return reply.text();
  };
  const refusal = new RegExp(`${name}.*start Codex again.*bad_config`);
  desktop.env[name] = value;
  expect(await send()).toMatch(refusal);
  appendFileSync(desktop.ourConfig, "\n");
  expect(await send()).toMatch(refusal);
  expect(readFileSync(join(desktop.dragomanHome, "proxy.log"), "utf8").match(/listening/g)).toHaveLength(1);
  expect(desktop.asked()).toEqual([]);

  delete desktop.env[name];
  desktop.provider.play([{ text: "Done." }]);
  expect(await send()).toContain("Done.");
});

test("the log is bounded, and status tells of a config that was not taken up", async () => {
  const desktop = await createDesktop();
  await desktop.run("token");
  const log = join(desktop.dragomanHome, "proxy.log");
  appendFileSync(log, "x".repeat(1_000_000));
  write(desktop.ourConfig, "discovr = false\n");
  expect((await desktop.run("status")).stdout).toMatch(/background.*discovr/s);
  expect(readFileSync(log, "utf8")).toMatch(/^The config was not reloaded/);
});

test("servers and launches are found, shown without their tokens, and forgotten once dead", async () => {
  const desktop = await createDesktop();
  desktop.replaceCodex("echo ready; exec cat");
  await desktop.start(["codex"]).printed(/ready/);
  const server = desktop.start(["serve"]);
  await server.printed(/listening/);
  const found = await findRunningProxies(desktop.env);
  expect(found.map(({ kind }) => kind).sort()).toEqual(["launch", "serve"]);
  const folder = join(desktop.dragomanHome, "running");
  expect(readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([0o600, 0o600]);
  const { stdout } = await desktop.run("status", "--json");
  for (const { url, token } of found) expect([stdout.includes(url), stdout.includes(token)]).toEqual([true, false]);

  server.child.kill("SIGKILL");
  await server.ended;
  await desktop.run("stop");
  expect(await findRunningProxies(desktop.env)).toMatchObject([{ kind: "launch" }]);
  expect(readdirSync(folder)).toHaveLength(1);
});
