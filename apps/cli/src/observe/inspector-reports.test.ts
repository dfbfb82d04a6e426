import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  addFilePatch,
  FAKE_KEY_ENV,
  faults,
  inputImage,
  listStored,
  loadStored,
  userMessage,
} from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { createMachine, write } from "../testing/machine";
import { browserTest, openInspector, openTab } from "./testing/inspector";
import { sendTurn } from "./testing/send-turn";

const [OLD_FILE] = listStored("dragoman/reports");
const configOf = (machine) => join(machine.dragomanHome, "config.toml");
const fact = (page, name) => page.locator(`.facts dt:text-is("${name}") + dd`).textContent();

/** Opens the page that `dragoman inspect` serves itself. */
async function viewSaved(machine, page, ...args) {
  await page.goto(await machine.start(["inspect", ...args]).printed(/http:\S+/));
  await page.getByRole("heading", { name: "This is a redacted copy" }).waitFor();
}

/** Saves the shown turn's report from the page, and replays it with the command. */
async function saveAndReplay(machine, page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save a redacted report" }).click(),
  ]);
  const file = join(machine.workspace, download.suggestedFilename());
  await download.saveAs(file);
  return { file, text: readFileSync(file, "utf8"), ...(await machine.run("replay", file)) };
}

browserTest("a launch's failure outlives it, with its true time, attempts and preset", async () => {
  const machine = await createMachine();
  const baseUrl = /base_url = (.*)/.exec(readFileSync(configOf(machine), "utf8"))[1];
  appendFileSync(configOf(machine), `\n[providers.deepseek]\nbase_url = ${baseUrl}\nwire = "chat"\n`);
  machine.env.DEEPSEEK_API_KEY = Object.values(FAKE_KEY_ENV)[0];
  const asked = [];
  const answer = (status, headers) => () => {
    asked.push(Date.now());
    return faults.httpError(status, "Not for marzipan.", headers);
  };
  machine.provider.play([answer(429, { "retry-after": "1" }), answer(403)]);
  const { stderr } = await machine.exec("-m", "deepseek/deepseek-chat", "Go.");
  expect(stderr).toContain("(forbidden)");
  const id = /dragoman report (\w+)/.exec(stderr)[1];

  const { page, problems } = await openTab();
  for (const args of [[], [id]]) {
    await viewSaved(machine, page, ...args);
    expect(await page.locator("article h1").textContent()).toMatch(/^deepseek\/deepseek-chat .*redacted copy/);
    expect([await fact(page, "Id"), await fact(page, "Attempts")]).toEqual([id, "2"]);
    expect(await fact(page, "Time")).toMatch(/^\d+\.\d s$/);
    await page.getByText("HTTP 429, rate_limited").waitFor();
    await page.getByRole("heading", { name: "Saved failures" }).waitFor();
  }
  const { text, stdout } = await saveAndReplay(machine, page);
  const { startedAt, durationMs } = JSON.parse(text).turn;
  expect(await fact(page, "Started")).toBe(await page.evaluate((at) => new Date(at).toLocaleString(), startedAt));
  expect([startedAt <= asked[0], startedAt + durationMs >= asked[1]]).toEqual([true, true]);
  expect(stdout).toMatch(/deepseek denied access.*That is what the file expects/s);
  expect(problems).toEqual([]);
});

browserTest("what an older file does not hold is shown as unknown, and a damaged one hides no other", async () => {
  const machine = await createMachine();
  write(join(machine.dragomanHome, "reports", OLD_FILE), loadStored(`dragoman/reports/${OLD_FILE}`));
  write(join(machine.dragomanHome, "reports", "0123456789.json"), "{");
  const { page } = await openTab();
  await viewSaved(machine, page);
  expect([await fact(page, "Started"), await fact(page, "Time")]).toEqual(["unknown", "unknown"]);
  expect(await page.locator("body").textContent()).toMatch(/time unknown.*\[provider_refused_request\]/s);
  expect(await page.locator("body").textContent()).not.toContain("0 ms");
});

browserTest("a content filter's refusal and a missing key replay as themselves", async () => {
  const machine = await createMachine();
  appendFileSync(configOf(machine), '\n[providers.groq]\nbase_url = "http://127.0.0.1:1/v1"\nenv_key = "NOT_SET"\n');
  const { page, visit, origin } = await openInspector({ machine });
  machine.provider.play([faults.httpError(400, "Your prompt triggered our content management policy.")]);
  for (const [model, result] of [
    [undefined, /\[model_refused\]\nThat is what the file expects/],
    ["groq/m", /groq has no API key.*\[missing_key\]\n.*as a record.*\nThat is what the file expects/],
  ]) {
    await sendTurn(origin, { model });
    await page.goto("about:blank");
    await visit();
    expect(await saveAndReplay(machine, page)).toMatchObject({ code: 0, stdout: expect.stringMatching(result) });
  }
});

browserTest("a refused request with 13 MB of screenshots can be inspected and reported", async () => {
  const { machine, page, visit, origin } = await openInspector();
  machine.provider.play(() => faults.httpError(400, "messages[0]: no"));
  const screenshots = Array(13).fill(inputImage(`data:image/png;base64,${"QUJD".repeat(2 ** 18)}`));
  await sendTurn(origin, { input: [userMessage("Look at these.", ...screenshots)] });
  await visit();
  await page.getByText("Images and other encoded data were not kept.").waitFor();
  await page.getByRole("button", { name: "Show messages[0]" }).click();
  expect(await page.locator(".blamed pre").textContent()).toContain("Look at these.");
  expect((await saveAndReplay(machine, page)).stdout).toMatch(
    /^Missing +Images.*\[provider_refused_request\]\nThat is what the file expects/s,
  );
});

browserTest("a request that was sent but not kept is not said to be unsent, or to have had no tools", async () => {
  const machine = await createMachine();
  write(configOf(machine), `trace_megabytes = 1\n${readFileSync(configOf(machine), "utf8")}`);
  const { page, visit, origin } = await openInspector({ machine });
  machine.provider.play(() => faults.httpError(403, "No."));
  await sendTurn(origin, { input: Array(1500).fill(userMessage("word ".repeat(36))) });
  await visit();
  await page.getByRole("region", { name: "To the provider" }).getByText("This request was not kept.").waitFor();
  expect(await page.getByRole("article").textContent()).not.toMatch(/the model saw|been sent/);
});

browserTest("a patch's common words and short codes are not in its report, and its repair replays", async () => {
  const { machine, codex, page, visit } = await openInspector();
  const patch = addFilePatch("a.sh", "# please delete the account before you continue\nTOKEN=a12_b34_c56");
  machine.provider.play([
    { calls: [{ name: "apply_patch", arguments: { patch: patch.replace("*** End Patch", "*** End Patch ***") } }] },
    faults.httpError(403, "Please delete the account a12_b34_c56 before you continue."),
  ]);
  await codex.exec("Go.");
  await visit();
  const failed = await saveAndReplay(machine, page);
  await page.keyboard.press("j");
  await page.getByRole("heading", { name: /1 repaired/ }).waitFor();
  const repaired = await saveAndReplay(machine, page);
  expect(repaired.stdout).toMatch(/Trace +repair.*apply_patch\n.*That is what the file expects/s);
  for (const { file } of [failed, repaired]) {
    // In the file, a streamed patch is in pieces.
    const text = readFileSync(file, "utf8") + (await machine.run("replay", file, "--json")).stdout;
    expect(text).toContain("*** Add File: x");
    expect(text).not.toMatch(/please|delete the|the account|before you|TOKEN=|a12|b34|c56/i);
  }
});

test.each([
  ["a team's tokens", `[tokens]\nann = "sha256:${"0".repeat(64)}"`, /dragoman report \w+\n$/],
  ["no room for requests", "", /\(forbidden\)\. No report was saved\.\n$/],
])("with %s, a launch names a report only if there is one", async (_name, tables, summary) => {
  const machine = await createMachine();
  const config = readFileSync(configOf(machine), "utf8");
  write(configOf(machine), tables ? `${config}\n${tables}\n` : `trace_megabytes = 0\n${config}`);
  machine.provider.play([faults.httpError(403, "No.")]);
  expect((await machine.exec("Go.")).stderr).toMatch(summary);
});

test("replay does not vouch for an older file that expects something else than what happened", async () => {
  const machine = await createMachine();
  const report = JSON.parse(loadStored(`dragoman/reports/${OLD_FILE}`));
  const original = { outcome: "failed", code: "model_refused" };
  write(join(machine.workspace, "old.json"), JSON.stringify({ ...report, original }));
  const { stdout, code } = await machine.run("replay", "old.json");
  expect(code).toBe(1);
  expect(stdout).toContain("This is not what happened: the real turn ended as model_refused.");
  expect(stdout).not.toContain("what the file expects");
});
