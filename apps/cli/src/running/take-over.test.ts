import { cpSync, readFileSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { codexRequest } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { createDesktop } from "../install/testing/desktop";
import { CHAT, MAIN, scratchFolder } from "../testing/machine";
import { isOutdated } from "./build";

function earlierCopy() {
  const main = join(scratchFolder(), "main.js");
  cpSync(dirname(MAIN), dirname(main), { recursive: true });
  utimesSync(main, 1000, 1000);
  return main;
}

test("a newer Dragoman takes over once the old proxy is idle, and keeps the port", async () => {
  const desktop = await createDesktop();
  const earlier = earlierCopy();
  const token = (await desktop.start(["token"], earlier).ended).stdout;
  const [old] = await desktop.proxies();
  expect((await desktop.run("status")).stdout).toContain("runs an earlier Dragoman");

  const asked = new Promise((onAsked) => desktop.provider.play([() => new Promise(onAsked)]));
  const reply = fetch(`${old.url}/v1/responses`, {
    method: "POST",
    headers: { authorization: `Bearer ${token.trim()}` },
    body: JSON.stringify(codexRequest({ model: CHAT, stream: false })),
  });
  const answer = await asked;
  await desktop.run("token");
  expect(await desktop.proxies()).toMatchObject([{ pid: old.pid, openRequests: 1 }]);
  answer({ text: "Done." });
  expect(await (await reply).json()).toMatchObject({ status: "completed" });

  const runs = await Promise.all([1, 2, 3].map(() => desktop.run("token", "--wait", "--port", `${desktop.port}`)));
  expect(runs.map(({ stdout }) => stdout)).toEqual([token, token, token]);
  await desktop.start(["token"], earlier).ended;
  expect(await desktop.proxies()).toMatchObject([{ url: old.url, isOutdated: false }]);
  expect(readFileSync(join(desktop.dragomanHome, "proxy.log"), "utf8").match(/listening/g)).toHaveLength(2);
});

test("a `serve` that the user started is left alone", async () => {
  const desktop = await createDesktop();
  const { child, printed } = desktop.start(["serve"], earlierCopy());
  await printed(/listening/);
  await desktop.run("token");
  expect(await desktop.proxies()).toMatchObject([{ pid: child.pid, isOutdated: true }]);
});

const OWN = { version: "0.10.0", entry: "/own/main.js", writtenAt: 5 };

test.each([
  ["the same build", OWN, false],
  ["a release that recorded no build", undefined, true],
  ["files that were replaced", { ...OWN, writtenAt: 4 }, true],
  ["files that a downgrade replaced", { ...OWN, version: "0.11.0" }, true],
  ["an earlier release that was installed later", { version: "0.9.0", entry: "/other", writtenAt: 6 }, true],
  ["a later release elsewhere", { version: "0.11.0", entry: "/other", writtenAt: 4 }, false],
])("%s", (_, running, expected) => expect(isOutdated(running, OWN)).toBe(expected));
