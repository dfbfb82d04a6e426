import { join } from "node:path";
import { createCodex, faults } from "@dragoman/fixtures";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import which from "which";
import { CHAT, createMachine } from "../testing/machine";

const executablePath = which.sync("chromium", { nothrow: true });
// CI installs Chromium, so there a missing one is a failure.
const browserTest = test.skipIf(!executablePath && !process.env.CI);
const TOKEN = "token-for-the-inspector-test";
const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';

async function openInspector() {
  const machine = await createMachine();
  machine.env.DRAGOMAN_TOKEN = TOKEN;
  const baseUrl = await machine.start(["serve", "--port", "0"]).printed(/http:\S+/);
  const codex = createCodex({ version: "0.177.4", baseUrl, token: TOKEN, models: [CHAT] });
  onTestFinished(codex.close);
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const [urls, problems] = [[], []];
  page.on("request", (request) => urls.push(request.url()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => /Content Security/.test(message.text()) && problems.push(message.text()));
  const visit = async (...args) => page.goto(/http:\S+/.exec((await machine.run("inspect", ...args)).stdout)[0]);
  return { machine, codex, page, visit, urls, problems, origin: new URL(baseUrl).origin };
}

browserTest("from Codex's error to the offending item, and on to a report that replays the failure", async () => {
  const { machine, codex, page, visit, urls, problems, origin } = await openInspector();
  machine.provider.play([
    { text: MARKUP, calls: [{ name: "exec", arguments: { command: "echo marzipan" } }] },
    (_view, { body }) => faults.httpError(400, `messages[${body.messages.length - 1}]: this result is not allowed`),
  ]);
  const { failure } = await codex.exec("Go.");
  await visit(/dragoman inspect (\w+)/.exec(failure)[1]);

  await page.getByRole("button", { name: /^Show messages\[\d+\]/ }).press("Enter");
  expect(await page.locator(".blamed:focus-within pre").textContent()).toMatch(/"role": "tool".*marzipan/s);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save a redacted report" }).click(),
  ]);
  const file = join(machine.workspace, download.suggestedFilename());
  await download.saveAs(file);
  const replayed = await machine.run("replay", file);
  expect(replayed.stdout).toMatch(
    /refused the request \(messages\[\d+\]: this result is not allowed\).*what the file expects/s,
  );

  await page.keyboard.press("j");
  await page.getByText("read exec as exec_command").waitFor();
  await page.locator(".span summary").getByText(MARKUP).waitFor();
  expect(await page.locator("img").count()).toBe(0);
  expect([problems, urls.filter((url) => !url.includes(origin) || /ticket|token/.test(url))]).toEqual([[], []]);
  expect(page.url()).not.toContain("ticket");
});

browserTest("the page is locked, then empty, then live, with charts and health in both themes", async () => {
  const { codex, page, origin, problems } = await openInspector();
  expect((await page.goto(origin)).headers()["content-security-policy"]).toMatch(/^default-src 'none'(?!.*unsafe)/);
  for (const [token, shown] of [
    ["guess", "That is not this proxy's token."],
    [TOKEN, "No turns yet"],
  ]) {
    await page.getByLabel("Token").fill(token);
    await page.keyboard.press("Enter");
    await page.getByText(shown).waitFor();
  }
  await codex.exec("Go.");
  await page.getByRole("navigation", { name: "Turns" }).getByText("completed").waitFor();

  await page.getByRole("link", { name: "Usage" }).click();
  await page.getByRole("img", { name: "Tokens by agent" }).waitFor();
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.getByRole("button", { name: "Dark theme" }).click();
  expect(await background()).not.toBe(light);
  await page.getByRole("link", { name: "Providers" }).click();
  await page.getByText("healthy").waitFor();
  expect(problems).toEqual([]);
});
