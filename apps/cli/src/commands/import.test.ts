import { existsSync, readFileSync, realpathSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, FAKE_KEY, loadStored, quietCodexConfig } from "@dragoman/fixtures";
import { listRollouts } from "@dragoman/proxy";
import { describe, expect, test } from "vitest";
import { readImportRecord } from "../install/import-record";
import { openApp } from "../install/testing/app";
import { createDesktop, startStranger } from "../install/testing/desktop";
import { CHAT, RESPONSES, scratchFolder, write } from "../testing/machine";

const DONE = { text: "Done." };
const ANSWER = [
  {
    type: "response.output_item.done",
    item: { type: "message", role: "assistant", content: [{ type: "output_text", text: "Noted." }] },
  },
  { type: "response.completed", response: { id: "resp_1" } },
];
const DAY_MS = 24 * 60 * 60 * 1000;

/** A desktop on which the App made these threads without Dragoman, each last used so many days ago. */
async function desktopWithThreads(version, ages, model = "gpt-5.5") {
  const desktop = await createDesktop(version);
  const earlier = await startStranger(0, () => ANSWER.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  const table = { name: "Earlier", base_url: `http://127.0.0.1:${earlier.port}/v1` };
  const settings = { model, model_provider: "earlier", model_providers: { earlier: table } };
  write(desktop.config, quietCodexConfig(settings));
  const app = await openApp(desktop);
  const ids = {};
  for (const text of Object.keys(ages)) {
    ids[text] = await app.startThread();
    expect(await app.say(ids[text], text)).toMatchObject({ status: "completed", error: null });
  }
  await app.quit();
  for (const { threadId, path } of await listRollouts(desktop.home)) {
    const date = new Date(Date.now() - ages[Object.keys(ids).find((text) => ids[text] === threadId)] * DAY_MS);
    utimesSync(path, date, date);
  }
  return { ...desktop, earlier, ids, record: join(desktop.home, "dragoman.imports.json") };
}

async function listed(desktop) {
  const app = await openApp(desktop);
  const { data } = await app.call("thread/list", { sortKey: "updated_at" });
  await app.quit();
  return data.map(({ preview }) => preview);
}

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("import copies the recent threads, oldest first and once each, and starts nothing", async () => {
    const desktop = await desktopWithThreads(version, { Newest: 1, Ancient: 40, Older: 20 });
    const started = join(desktop.root, "started");
    const server = `[mcp_servers.mine]\ncommand = "/bin/touch"\nargs = ["${started}"]\nrequired = true\n`;
    write(desktop.config, `${desktop.readConfig()}\n${server}`);
    expect(await desktop.run("import")).toMatchObject({ code: 1, stderr: expect.stringContaining("install") });
    expect(await desktop.install("--no-import")).toContain("Codex hides 2 threads");
    await desktop.install();
    expect(await listed(desktop)).toEqual([]);
    const asked = desktop.earlier.requests.length;

    const run = await desktop.run("import");
    expect(run).toMatchObject({ code: 0, stderr: "" });
    expect(run.stdout).toMatch(/1\/2 {2}Older\n2\/2 {2}Newest\n.*--all` copies 1 thread/s);
    expect(await listed(desktop)).toEqual(["Newest", "Older"]);
    expect(Object.keys(readImportRecord(desktop.env))).toEqual([desktop.ids.Older, desktop.ids.Newest]);

    // The record alone remembers a copy that is gone, and the copies alone make up for a lost record.
    const app = await openApp(desktop);
    await app.call("thread/archive", { threadId: readImportRecord(desktop.env)[desktop.ids.Older] });
    await app.quit();
    expect((await desktop.run("import", "--all")).stdout).toMatch(/^1\/1 {2}Ancient\n/);
    rmSync(desktop.record);
    expect((await desktop.run("import", "--all")).stdout).toMatch(/^1\/1 {2}Older\n/);
    expect([desktop.asked(), desktop.earlier.requests.length, existsSync(started)]).toEqual([[], asked, false]);
  });

  test("import starts no MCP server of a project, and the copy still has it", async () => {
    const desktop = await desktopWithThreads(version, { Mine: 1 });
    const started = join(desktop.root, "started");
    const server = `[mcp_servers."the-project"]\ncommand = "/bin/touch"\nargs = ["${started}"]\nrequired = true\n`;
    write(join(desktop.workspace, ".codex/config.toml"), server);
    write(desktop.config, `${desktop.readConfig()}\n[projects."${desktop.workspace}"]\ntrust_level = "trusted"\n`);
    expect(await desktop.install()).toContain("Imported 1 thread");
    expect(existsSync(started)).toBe(false);

    const app = await openApp(desktop);
    const [{ id: threadId }] = (await app.call("thread/list")).data;
    await expect(app.call("thread/resume", { threadId })).rejects.toThrow("the-project");
  });

  test.each(["gpt-5.5", RESPONSES])("after install --yes, a copy from %s waits for a pick", async (model) => {
    const desktop = await desktopWithThreads(version, { "Remember this.": 1 }, model);
    expect(await desktop.install()).toContain("Imported 1 thread");
    const app = await openApp(desktop);
    const [{ id: threadId }] = (await app.call("thread/list")).data;
    await app.call("thread/resume", { threadId });
    expect((await app.say(threadId, "Go on.")).error?.message).toContain("pick a model");
    expect(desktop.asked()).toEqual([]);

    desktop.provider.play([DONE]);
    expect(await app.say(threadId, "Go on.", CHAT)).toMatchObject({ status: "completed", error: null });
    expect(JSON.stringify(desktop.provider.requests[0].body)).toContain("Remember this.");
  });

  test("a copy of OpenAI's own thread stays with the ChatGPT login", async () => {
    const desktop = await createDesktop(version);
    const url = desktop.provider.baseUrl("native");
    write(desktop.config, quietCodexConfig({ model: "gpt-5.5", chatgpt_base_url: url, openai_base_url: url }));
    write(desktop.ourConfig, `${readFileSync(desktop.ourConfig, "utf8")}\n[providers.chatgpt]\nbase_url = "${url}"\n`);
    const claims = { "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: "account-1" } };
    const id_token = `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.x`;
    const tokens = { id_token, access_token: FAKE_KEY, refresh_token: "r", account_id: "account-1" };
    write(join(desktop.home, "auth.json"), JSON.stringify({ auth_mode: "chatgpt", tokens, last_refresh: new Date() }));
    const before = await openApp(desktop);
    await before.say(await before.startThread(), "Remember this.");
    await before.quit();

    await desktop.install("--model", CHAT);
    const app = await openApp(desktop);
    const [{ id: threadId }] = (await app.call("thread/list")).data;
    await app.call("thread/resume", { threadId });
    desktop.provider.play([DONE]);
    expect(await app.say(threadId, "Go on.")).toMatchObject({ status: "completed", error: null });
    expect(desktop.asked().at(-1)).toBe("fake-native/gpt-5.5");
  });
});

test("Ctrl+C ends an import between two threads, and no one Codex holds all the rest", async () => {
  const desktop = await desktopWithThreads(undefined, { Again: 1 });
  const [{ threadId, path }] = await listRollouts(desktop.home);
  for (let count = 100; count < 129; count++) {
    const id = `${threadId.slice(0, -6)}000${count}`;
    write(path.replace(threadId, id), readFileSync(path, "utf8").replaceAll(threadId, id));
  }
  // Codex does not read this file, as the project is not trusted.
  write(join(desktop.workspace, ".codex/config.toml"), '[mcp_servers.unread]\nurl = "http://127.0.0.1:1"\n');
  await desktop.install("--no-import");
  const { child, printed, ended } = desktop.start(["import"]);
  await printed(/^1\/30/);
  child.kill("SIGINT");
  const { stdout, stderr } = await ended;
  expect(stderr).toContain("goes on from here");
  expect(Object.keys(readImportRecord(desktop.env))).toHaveLength(stdout.match(/Again/g).length);

  const [codex, starts] = [realpathSync(join(desktop.binFolder, "codex")), join(desktop.root, "starts")];
  desktop.replaceCodex(`echo "$*" >> "${starts}"; exec "${process.execPath}" "${codex}" "$@"`);
  expect(await desktop.run("import")).toMatchObject({ code: 0, stderr: "" });
  expect(readFileSync(starts, "utf8").match(/app-server/g)).toHaveLength(2);
  expect(await listRollouts(desktop.home)).toHaveLength(60);
});

test("a version 1 record opens", () => {
  const home = scratchFolder();
  write(join(home, "dragoman.imports.json"), loadStored("../imports-v1/dragoman.imports.json"));
  expect(readImportRecord({ CODEX_HOME: home })).toEqual({
    "01b80000-0000-7000-8000-000000000001": "01b80000-0000-7000-8000-000000000002",
  });
});

test.each([
  ['{"version":2}', "newer Dragoman"],
  ['{"version":1,"cop', "is damaged"],
])("the record %s stops an import and is kept, and install still succeeds", async (text, message) => {
  const desktop = await createDesktop();
  const record = join(desktop.home, "dragoman.imports.json");
  write(record, text);
  const stderr = expect.stringContaining(message);
  expect(await desktop.run("install", "--yes")).toMatchObject({ code: 0, stderr });
  expect(await desktop.run("import")).toMatchObject({ code: 1, stderr });
  expect(readFileSync(record, "utf8")).toBe(text);
});
