import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { faults } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { CHAT, createMachine, write } from "../testing/machine";
import { browserTest, openInspector } from "./testing/inspector";

const BIG = { text: "Done.", usage: { input: 100_000, output: 1 } };
const ODD_FOLDER = "<img src=x> & \u001b[2J";

async function machineWith(lines) {
  const machine = await createMachine();
  const config = join(machine.dragomanHome, "config.toml");
  appendFileSync(config, `\n${lines}\n`);
  return { ...machine, config };
}

const PRICED = `[limits]\nper_day = 4
[providers.fake-chat.models.cheap]\nprice = { input = 1, output = 0 }
[providers.fake-chat.models.dear]\nprice = { input = 10, output = 0 }
[routes.both]\nmodels = ["fake-chat/cheap", "fake-chat/dear"]`;

test("the line at exit names each model that served, and usage the thread, its project and the limits", async () => {
  const machine = await machineWith(PRICED);
  const step = { calls: [{ name: "exec_command", arguments: { cmd: "true" } }], usage: BIG.usage };
  machine.provider.play([step, faults.httpError(402, "Insufficient Balance"), BIG]);
  const { stdout, stderr } = await machine.exec("-m", "both", "--json", "Go.");
  expect(stderr).toContain("$1.10, 0 repairs. Served by fake-chat/cheap ($0.1000), fake-chat/dear ($1.00).\n");
  const id = /"thread_id":"([^"]+)"/.exec(stdout)[1];
  const shown = (await machine.run("usage", "--by", "thread")).stdout;
  expect(shown).toMatch(new RegExp(`${id} +\\$1.10 +2 +0 +200,002 +\\d{4}-\\S+ \\d\\d:\\d\\d +\\S+workspace\n`));
  expect(shown).toMatch(/limits.per_day +\$4.00 +\$1.10 +28%\n.*dragoman codex resume THREAD/s);

  appendFileSync(machine.config, "not toml");
  expect(await machine.run("usage", "--by", "project")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/workspace +\$1.10/),
    stderr: expect.stringContaining("The limits are not shown"),
  });
});

browserTest("an estimate is marked wherever it shows, and a path stays text", async () => {
  const machine = await machineWith(PRICED);
  const folder = join(machine.workspace, ODD_FOLDER);
  mkdirSync(folder);
  machine.provider.play([faults.cutSocket({ text: "Half" }), BIG, faults.cutSocket({ text: "Half" })]);
  const { stderr } = await machine.exec("-m", "fake-chat/dear", "-C", folder, "Go.");
  expect(stderr).toMatch(/~\$1\.\d\d, 0 repairs \(~ holds an estimate\)\. Served by fake-chat\/dear\./);
  const { stdout } = await machine.run("usage", "--by", "project");
  expect(stdout).toMatch(/<img src=x> & \[2J +~\$1\.\d\d .*did not arrive for 1 request\./s);

  const { page, visit, codex, problems } = await openInspector({ machine, models: ["fake-chat/dear"] });
  await codex.exec("Go.");
  expect((await machine.run("logs")).stdout).toMatch(/ out, estimated \| ~\$0\.\d+ /);
  await visit();
  await page.getByText(/~[\d,]+ tokens/).click();
  await page.getByText("estimated", { exact: true }).waitFor();
  await page.getByRole("link", { name: "Usage" }).click();
  await page.getByText("did not arrive for 2 requests").waitFor();
  const region = (name) => page.getByRole("region", { name });
  expect(await region("By thread").locator("tbody tr").count()).toBe(2);
  expect(await region("By thread").textContent()).toContain("<img src=x> &");
  expect(await region("By project").textContent()).toContain("<img src=x> &");
  expect(await region("Limits").textContent()).toMatch(/limits.per_day\$4.00~\$1\.\d\d/);
  await page.setViewportSize({ width: 400, height: 800 });
  await expect.poll(() => page.locator("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
  expect(problems).toEqual([]);
});

test("usage shows a new limit before anything has been spent", async () => {
  const machine = await createMachine();
  write(join(machine.dragomanHome, "config.toml"), "discover = false\n[limits]\nper_day = 20");
  expect((await machine.run("usage")).stdout).toMatch(/Nothing was used.*limits\.per_day +\$20/s);
});

const AT_LOOPBACK = 'base_url = "URL"\nenv_key = "FAKE_PROVIDER_KEY"';

test.each([
  ["[limits]\nper_day = 5", CHAT, {}, "limits.per_day"],
  ["[limits]\nper_message = 5", CHAT, { DRAGOMAN_MAX_COST: "2" }, "limits.per_message and DRAGOMAN_MAX_COST"],
  [`[providers.own]\n${AT_LOOPBACK}\nper_day = 1`, "own/m", {}, "providers.own.per_day"],
  [`[providers.own]\n${AT_LOOPBACK}\nper_day = 1`, CHAT, {}, undefined],
  [PRICED, "both", {}, undefined],
  [`fallback = "own/m"\n${PRICED}\n[providers.own]\n${AT_LOOPBACK}`, "both", {}, "limits.per_day"],
  [`[limits]\nper_day = 5\n[providers.own]\npreset = "lmstudio"\n${AT_LOOPBACK}`, "own/m", {}, undefined],
  [`[limits]\nper_day = 5\n[providers.own]\npreset = "opencode-go"\n${AT_LOOPBACK}`, "own/m", {}, undefined],
])("with %j, a launch on %s and doctor say which limits cannot hold", async (lines, model, variables, limits) => {
  const machine = await createMachine();
  const config = `discover = false\ndefault_model = "${model}"\n[providers.fake-chat]\n${AT_LOOPBACK}\n${lines}`;
  write(join(machine.dragomanHome, "config.toml"), config.replaceAll("URL", machine.provider.baseUrl("chat")));
  Object.assign(machine.env, variables);
  machine.replaceCodex('echo "codex-cli 0.177.4"');
  const [launch, doctor] = await Promise.all([machine.exec("Go."), machine.run("doctor")]);
  const said = [launch.stderr, doctor.stdout].map((text) => /has no known price, so (.*) cannot/.exec(text)?.[1]);
  expect([launch.code, ...said]).toEqual([0, limits, limits]);
});
