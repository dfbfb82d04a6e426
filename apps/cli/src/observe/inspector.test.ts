import { join } from "node:path";
import { faults } from "@dragoman/fixtures";
import { expect } from "vitest";
import { browserTest, openInspector, TOKEN } from "./testing/inspector";

const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';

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
  expect(replayed.stdout).toMatch(/refused the request \(messages\[\d+\]…\).*what the file expects/s);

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
