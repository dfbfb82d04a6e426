import { expect } from "vitest";
import { browserTest, openInspector, TOKEN } from "./testing/inspector";
import { sendTurn } from "./testing/send-turn";

async function enterToken(page, token) {
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
}

async function ctrlClickOldest(page) {
  const row = page.locator(".row").last();
  const id = (await row.getAttribute("href")).split("/").at(-1);
  const [tab] = await Promise.all([page.context().waitForEvent("page"), row.click({ modifiers: ["ControlOrMeta"] })]);
  await tab.getByRole("article").getByText(id).waitFor();
  return tab;
}

const stored = (page) =>
  page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }, document.cookie]));

browserTest("a token with stray characters is a wrong token, and the character is named", async () => {
  const { page, origin, problems } = await openInspector();
  await page.goto(origin);
  for (const [token, named] of [
    [`“${TOKEN}”`, "the character “ (U+201C)"],
    [`"${TOKEN}"`, 'the character " (U+0022)'],
    [`${TOKEN}\u200b`, "an invisible character (U+200B)"],
    [TOKEN.replace("-", "–"), "U+2013"],
    [`${TOKEN}🔑`, "U+1F511"],
    [`Bearer ${TOKEN}`, "U+0020"],
  ]) {
    await enterToken(page, token);
    await page.getByRole("alert").filter({ hasText: "Wrong token" }).getByText(named).waitFor();
    expect(await page.getByRole("status").textContent()).toBe("");
  }
  expect(await stored(page)).not.toContain("token");
  await enterToken(page, `\u00a0${TOKEN} `);
  await page.getByText("No turns yet").waitFor();
  expect(problems).toEqual([]);
});

browserTest("Ctrl-click opens a turn in a tab that is signed in, and only while a signed-in tab is open", async () => {
  const { machine, page, origin, visit } = await openInspector();
  machine.provider.play(() => ({ text: "Done." }));
  await sendTurn(origin);
  await sendTurn(origin);
  await visit();
  const tab = await ctrlClickOldest(page);
  expect(await page.locator(".row").first().getAttribute("aria-current")).toBe("true");

  const later = await page.context().newPage();
  await Promise.all([page.close(), tab.close()]);
  await later.goto(origin);
  await later.getByLabel("Token").waitFor();
  expect(await stored(later)).toBe('[{},{},""]');
});

browserTest("a token stays in the tab that it was typed in, and a new tab can only read", async () => {
  const { machine, page, origin, urls } = await openInspector();
  machine.provider.play(() => ({ text: "Done." }));
  await sendTurn(origin);
  await page.goto(origin);
  await enterToken(page, TOKEN);
  const tab = await ctrlClickOldest(page);

  expect([await stored(tab), ...urls].join()).not.toContain(TOKEN);
  const session = await tab.evaluate(() => sessionStorage.getItem("dragoman-credential"));
  expect(await sendTurn(origin, { headers: { authorization: `Bearer ${session}` } })).toContain("may not use");
});
