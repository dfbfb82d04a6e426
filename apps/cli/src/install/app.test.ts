import { cpSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { CODEX_VERSIONS, callTool, FAKE_KEY, quietCodexConfig } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { CHAT, KEY_OR_MASK, MAIN, RESPONSES, scratchFolder, write } from "../testing/machine";
import { openApp } from "./testing/app";
import { createDesktop, startStranger } from "./testing/desktop";

const DONE = { text: "Done." };
const COMPLETED = { status: "completed", error: null };

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("the App lists our models, and goes on after kill -9", async () => {
    const desktop = await createDesktop(version);
    write(desktop.config, quietCodexConfig({ model: "gpt-5.5", model_catalog_json: "/gone.json", profile: "old" }));
    await desktop.install("--model", "fake-chat/unlisted");
    desktop.provider.play([DONE, DONE]);
    const app = await openApp(desktop);
    const { data } = await app.call("model/list");
    expect(data.map(({ model }) => model)).toEqual(expect.arrayContaining([CHAT, RESPONSES, "fake-chat/unlisted"]));
    const thread = await app.startThread();
    expect(await app.say(thread, "One.")).toMatchObject(COMPLETED);

    const [{ pid }] = await desktop.proxies();
    process.kill(pid, "SIGKILL");
    expect(await app.say(thread, "Two.")).toMatchObject(COMPLETED);
    expect(desktop.asked()).toEqual(["fake-chat/unlisted", "fake-chat/unlisted"]);
    expect((await desktop.proxies()).map((proxy) => proxy.pid === pid)).toEqual([false]);
  });

  test("a broken config fails each turn at once with its error, until it is mended", async () => {
    const desktop = await createDesktop(version);
    await desktop.install();
    const good = readFileSync(desktop.ourConfig, "utf8");
    write(desktop.ourConfig, `discovr = false\n${good}`);
    const app = await openApp(desktop);
    const thread = await app.startThread();
    const firstTrouble = app.next("trouble");
    expect((await app.say(thread, "One.")).error.message).toMatch(/config\.toml: discovr.*"discover".*bad_config/);
    expect(await firstTrouble).toMatchObject({ willRetry: false });
    write(desktop.ourConfig, `[${good}`);
    expect((await app.say(thread, "Two.")).error.message).toMatch(/line 1.*not valid TOML/);
    const [standIn] = await desktop.proxies();

    write(desktop.ourConfig, good);
    desktop.provider.play([DONE]);
    expect(await app.say(thread, "Three.")).toMatchObject(COMPLETED);
    expect(desktop.asked()).toEqual([CHAT]);
    expect(await app.models()).toContain(RESPONSES);
    expect((await desktop.proxies()).map(({ pid }) => pid === standIn.pid)).toEqual([false]);
  });

  test("an added provider is in the picker after the next answer, even from a new proxy", async () => {
    const desktop = await createDesktop(version);
    await desktop.install();
    const app = await openApp(desktop);
    const thread = await app.startThread();
    expect(await app.models()).toContain(CHAT);
    const { child, ended } = desktop.start(["add", desktop.provider.baseUrl("chat"), "--name", "new", "--model", "m"]);
    child.stdin.end(FAKE_KEY);
    expect((await ended).stdout).toContain("with the next answer");
    await desktop.run("stop");
    desktop.provider.play([DONE]);
    await app.say(thread, "One.");
    expect(await app.models()).toContain("new/m");
  });

  test("after uninstall a thread goes on, and it still opens once Dragoman is deleted", async () => {
    const desktop = await createDesktop(version);
    const copy = scratchFolder();
    cpSync(dirname(MAIN), copy, { recursive: true });
    await desktop.start(["install", "--yes"], join(copy, "main.js")).ended;
    desktop.provider.play([DONE, DONE]);
    const before = await openApp(desktop);
    const threadId = await before.startThread();
    await before.say(threadId, "Remember this.");
    await before.quit();

    await desktop.run("uninstall", "--yes");
    expect(await desktop.proxies()).toEqual([]);
    const after = await openApp(desktop);
    await after.call("thread/resume", { threadId });
    expect(await after.say(threadId, "And this.")).toMatchObject(COMPLETED);
    await after.quit();

    await desktop.run("stop");
    rmSync(copy, { recursive: true });
    const { thread } = await (await openApp(desktop)).call("thread/resume", { threadId });
    expect(JSON.stringify(thread.turns)).toContain("Remember this.");
  });

  test.each([
    ["leaves login shells on", ""],
    ["turns off a login shell that exports one", `export FAKE_PROVIDER_KEY=${FAKE_KEY}\n`],
  ])("plain codex keeps keys from the model, and install %s", async (_, startup) => {
    const desktop = await createDesktop(version);
    write(desktop.config, quietCodexConfig({ features: { shell_snapshot: true }, allow_login_shell: undefined }));
    for (const name of [".profile", ".zprofile"]) write(join(desktop.root, name), startup);
    await desktop.install();
    expect(desktop.readConfig().includes("allow_login_shell = false")).toBe(startup !== "");
    const calls = [desktop.workspace, desktop.root].map((workdir) => callTool("exec_command", { cmd: "env", workdir }));
    desktop.provider.play([...calls, DONE]);
    expect((await desktop.codex("Go.")).stdout).toBe("Done.\n");
    const seen = desktop.provider.requests.at(-1).view.results.map(({ text }) => text);
    expect(seen.filter((text) => text.includes("CODEX_HOME="))).toHaveLength(2);
    expect(seen.join()).not.toMatch(KEY_OR_MASK);
  });

  test("a launch beside an install asks nothing of the shared port, even with a provider that takes the login", async () => {
    const desktop = await createDesktop(version);
    const login = `[providers.chatgpt]\nbase_url = "${desktop.provider.baseUrl("native")}"\n`;
    write(desktop.ourConfig, `${readFileSync(desktop.ourConfig, "utf8")}\n${login}`);
    await desktop.install();
    const stranger = await startStranger(desktop.port);
    desktop.provider.play([DONE]);
    expect(await desktop.exec("Go.")).toMatchObject({ code: 0, stdout: "Done.\n" });
    expect(stranger.requests).toEqual([]);
  });
});
