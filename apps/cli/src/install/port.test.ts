import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, quietCodexConfig } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { readInstallation } from "../codex/read-installation";
import { write } from "../testing/machine";
import { openApp } from "./testing/app";
import { createDesktop, startStranger } from "./testing/desktop";

const DONE = { text: "Done." };
const PATIENTLY = { timeout: 30_000 };

/** A machine whose config names no port. */
async function usualDesktop(version?) {
  const desktop = await createDesktop(version);
  write(desktop.ourConfig, readFileSync(desktop.ourConfig, "utf8").replace(/^port = .*\n/, ""));
  return { ...desktop, installedPort: () => readInstallation(desktop.env).port ?? 0 };
}

function readLog({ dragomanHome }) {
  const path = join(dragomanHome, "proxy.log");
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}

function allButChallenges({ requests }) {
  return requests.map(({ url }) => url).filter((url) => !url.startsWith("/healthz"));
}

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("a program that takes the port under a running App gets nothing, and the turn goes on once it has left", async () => {
    const desktop = await createDesktop(version);
    await desktop.install();
    desktop.provider.play([DONE, DONE]);
    const app = await openApp(desktop);
    const thread = await app.startThread();
    await app.say(thread, "One.");

    await desktop.run("stop");
    const stranger = await startStranger(desktop.port);
    const turn = app.say(thread, "Two.");
    await expect.poll(() => readLog(desktop), PATIENTLY).toContain("request is held");
    expect((await desktop.run("status")).stdout).toContain("is not your Dragoman");
    await stranger.close();
    expect(await turn).toMatchObject({ status: "completed", error: null });
    expect(allButChallenges(stranger)).toEqual([]);
    expect(readInstallation(desktop.env).port).toBe(desktop.port);
  });

  test("with no port in the config, the next Codex uses a new one", async () => {
    const desktop = await usualDesktop(version);
    await desktop.install();
    const stranger = await startStranger(desktop.installedPort());
    desktop.provider.play([DONE, DONE]);
    const held = desktop.codex("One.");
    await expect.poll(() => readLog(desktop), PATIENTLY).toContain("Restart Codex");
    expect((await desktop.codex("Two.")).stdout).toBe("Done.\n");
    await stranger.close();
    expect((await held).stdout).toBe("Done.\n");
    expect(allButChallenges(stranger)).toEqual([]);
  });
});

test("install keeps its random port until another program has it", async () => {
  const desktop = await usualDesktop();
  await desktop.install();
  const first = desktop.installedPort();
  expect(first).toBeGreaterThanOrEqual(20_000);
  expect(await desktop.install()).toContain("already uses");
  await startStranger(first);
  await desktop.install();
  expect(desktop.installedPort()).not.toBe(first);
});

test("an installation from before --wait works, waits for its port, moves, and comes out clean", async () => {
  const desktop = await usualDesktop();
  const original = quietCodexConfig({
    model_providers: { dragoman: { name: "Mine", base_url: "http://127.0.0.1:1" } },
  });
  write(desktop.config, original);
  await desktop.install();
  for (const path of [desktop.config, join(desktop.home, "dragoman.install.json")]) {
    write(
      path,
      readFileSync(path, "utf8")
        .replace(/"--wait",\s*/, "")
        .replace("31536000000", "20000"),
    );
  }
  const [, , ...args] = readInstallation(desktop.env).command;
  expect(args).not.toContain("--wait");
  desktop.provider.play([DONE]);
  expect((await desktop.codex("Go.")).stdout).toBe("Done.\n");

  await desktop.run("stop");
  const stranger = await startStranger(desktop.installedPort());
  const held = desktop.run(...args);
  await expect.poll(() => readLog(desktop), PATIENTLY).toContain("Restart Codex");
  await stranger.close();
  expect(await held).toMatchObject({ code: 0, stdout: readFileSync(join(desktop.dragomanHome, "token"), "utf8") });
  expect(desktop.installedPort()).not.toBe(stranger.port);
  expect(readInstallation(desktop.env).command).toContain("--wait");
  await desktop.run("uninstall", "--yes");
  expect(desktop.readConfig().trim()).toBe(original.trim());
});

test("a broken config does not release a request to a stranger, and is reported once the port is free", async () => {
  const desktop = await createDesktop();
  write(desktop.ourConfig, "discovr = false\n");
  const stranger = await startStranger(desktop.port);
  const { ended } = desktop.start(["token", "--for-codex", "--wait", "--port", `${desktop.port}`]);
  await expect.poll(() => readLog(desktop), PATIENTLY).toContain("request is held");
  await stranger.close();
  expect(await ended).toMatchObject({ code: 0, stderr: "" });
  expect(await desktop.proxies()).toMatchObject([{ configError: expect.stringContaining("discovr") }]);
});
