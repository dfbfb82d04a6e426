import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, quietCodexConfig } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { readArguments, withThread } from "../codex/arguments";
import { openApp } from "../install/testing/app";
import { createDesktop } from "../install/testing/desktop";
import { CHAT, createMachine, RESPONSES, write } from "../testing/machine";

const UNLISTED = "fake-responses/unlisted";

async function startThread(machine, model: string, ...args: string[]) {
  const { stdout } = await machine.exec("--json", "-m", model, ...args, "Private words.");
  return JSON.parse(stdout.split("\n")[0]).thread_id;
}

test.each([
  ["resume --last Go", undefined, "resume ID Go"],
  ["fork --all", undefined, "fork ID --all"],
  ["-c a=b e --color never resume --json mine Go", "mine", "e --color never resume ID --json Go"],
  ["exec resume -- mine --last", "mine", "exec resume ID -- --last"],
])("`%s` is pinned to one thread", (line, thread, pinned) => {
  const { rest, reopening } = readArguments(line.split(" "));
  expect([reopening.thread, withThread(rest, reopening, "ID").join(" ")]).toEqual([thread, pinned]);
});

test.each(["exec -- resume", "-m resume", "review resume"])("`%s` reopens nothing", (line) => {
  expect(readArguments(line.split(" ")).reopening).toBeUndefined();
});

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("resume stays on the thread's latest model, by --last, id and name", async () => {
    const machine = await createMachine(version);
    const id = await startThread(machine, RESPONSES);
    await machine.exec("resume", "--last", "More.");
    await machine.exec("-m", UNLISTED, "resume", id, "Switch.");
    await startThread(machine, CHAT);
    expect((await machine.exec("resume", id, "More.")).stderr).not.toMatch(/metadata/i);
    const naming = { id, thread_name: "my name", updated_at: "2026-01-01T00:00:00Z" };
    appendFileSync(join(machine.home, "session_index.jsonl"), `${JSON.stringify(naming)}\n`);
    await startThread(machine, CHAT, "-C", machine.root);
    await machine.exec("resume", "--last", "More.");
    await machine.exec("resume", "my name", "More.");
    expect(machine.asked()).toEqual([RESPONSES, RESPONSES, UNLISTED, CHAT, UNLISTED, CHAT, UNLISTED, UNLISTED]);
    expect(machine.provider.requests.at(-1).raw).toContain("Switch.");
  });

  test("resume stops if the thread's provider is gone", async () => {
    const machine = await createMachine(version);
    await startThread(machine, RESPONSES);
    const config = join(machine.dragomanHome, "config.toml");
    write(config, readFileSync(config, "utf8").replaceAll("fake-responses", "renamed"));
    const run = await machine.exec("resume", "--last", "More.");
    expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining(`This thread is on ${RESPONSES}`) });
    expect(machine.asked()).toEqual([RESPONSES]);
  });

  test("under install, plain codex does not take a thread to the model in its config", async () => {
    const desktop = await createDesktop(version);
    await desktop.install();
    await desktop.codex("-m", RESPONSES, "Private words.");
    for (const step of ["More.", "More.", "Other."]) {
      expect((await desktop.codex("resume", "--last", step)).stderr).toContain("[thread_moved]");
    }
    expect((await desktop.exec("resume", "--last", "More.")).stderr).toContain("Say which to go on with");
    await desktop.codex("-m", RESPONSES, "resume", "--last", "More.");
    await desktop.exec("resume", "--last", "-m", CHAT, "Move.");
    await desktop.codex("resume", "--last", "More.");
    expect(desktop.asked()).toEqual([RESPONSES, RESPONSES, CHAT, CHAT]);
  });

  test("under install, a review with a bare name follows its thread, after a restart too", async () => {
    const desktop = await createDesktop(version);
    write(desktop.config, quietCodexConfig());
    await desktop.install();
    write(desktop.config, `review_model = "gpt-5.5"\n${desktop.readConfig()}`);
    const app = await openApp(desktop);
    const threadId = (await app.call("thread/start", { cwd: desktop.workspace, model: RESPONSES })).thread.id;
    await app.say(threadId, "One.");
    await desktop.run("stop");
    await app.call("review/start", { threadId, target: { type: "custom", instructions: "Look." } });
    await expect.poll(desktop.asked, { timeout: 30_000 }).toEqual([RESPONSES, RESPONSES]);
  });
});

test("a proxy in the foreground holds back plain codex too", async () => {
  const desktop = await createDesktop();
  await desktop.install();
  await desktop.start(["serve"]).printed(/listening/);
  await desktop.codex("-m", RESPONSES, "Private words.");
  expect((await desktop.codex("resume", "--last", "More.")).stderr).toContain("[thread_moved]");
  expect(desktop.asked()).toEqual([RESPONSES]);
});

test("fork stays on the thread's model", async () => {
  const machine = await createMachine();
  await machine.exec("fork", await startThread(machine, RESPONSES), "More.");
  await machine.exec("resume", "--last", "More.");
  expect(machine.asked()).toEqual([RESPONSES, RESPONSES, RESPONSES]);
});
