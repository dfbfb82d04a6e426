import { callTool, faults, userMessage } from "@dragoman/fixtures";
import { expect } from "vitest";
import { browserTest, openInspector } from "./testing/inspector";
import { sendTurn } from "./testing/send-turn";

browserTest("a repair at the end of a 150-line patch shows the characters that changed", async () => {
  const { machine, codex, page, visit, problems } = await openInspector();
  const lines = Array.from({ length: 150 }, (_, at) => `+export const value${at} = "the text of line ${at}";`);
  const patch = ["*** Begin Patch", "*** Add File: long.ts", ...lines, "*** End Patch ***"].join("\n");
  machine.provider.play([callTool("apply_patch", patch), { text: "Done." }]);
  await codex.exec("Go.");
  await visit();
  await page.getByRole("navigation", { name: "Turns" }).getByText("repaired").click();

  const diff = page.locator(".diff");
  await diff.getByText("line 149").waitFor();
  expect((await diff.locator("del").allTextContents()).join("")).toBe('{"input":" ***"}');
  expect(await diff.textContent()).not.toContain("line 75");
  await diff.getByRole("button", { name: /unchanged characters/ }).click();
  expect(await diff.textContent()).toContain(lines.join("\n"));
  expect(await page.locator(".span pre").last().textContent()).toContain("line 149");
  expect(problems).toEqual([]);
});

browserTest("a long error is shown whole and without the key, and an endless one says where it is cut", async () => {
  const { machine, page, origin, visit } = await openInspector();
  const fail = async (words) => {
    machine.provider.play((_view, { headers }) => faults.httpError(401, `${words} ${headers.authorization} The end.`));
    await visit(/dragoman inspect (\w+)/.exec(await sendTurn(origin))[1]);
    return page
      .getByRole("alert")
      .locator("pre")
      .filter({ hasText: words.slice(0, 20) })
      .textContent();
  };
  const long = "This account is not allowed.\n".repeat(300);
  const shown = await fail(long);
  expect(shown).toContain(long);
  expect(shown).toMatch(/The end\."/);
  expect(await page.content()).not.toContain(machine.provider.requests[0].headers.authorization);
  expect(await fail("It goes on and on. ".repeat(40_000))).toMatch(/\(the rest of the reply was not kept\)$/);
});

browserTest("the stack of a bug in Dragoman is shown", async () => {
  const { machine, page, origin, visit } = await openInspector();
  machine.provider.play([faults.httpError(401, "No.")]);
  await sendTurn(origin);
  // No request is known to cause one, so it is put into the proxy's answer.
  const stack = "TypeError: <b>no</b>\nat encode (main.js:1:1)";
  await page.route(/api\/traces\?/, async (route) => {
    const json = await (await route.fetch()).json();
    for (const { error } of json.traces ?? []) error.stack = stack;
    await route.fulfill({ json });
  });
  await visit();
  expect(await page.getByRole("alert").locator("pre").last().textContent()).toBe(stack);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

browserTest("a turn that is open in the page shows each attempt and wait as it happens", async () => {
  const { machine, page, origin, visit } = await openInspector();
  const answer = [];
  const held = [0, 1].map((at) => new Promise((resolve) => (answer[at] = resolve)));
  machine.provider.play(held.map((promise) => () => promise));
  await visit();
  const hangUp = new AbortController();
  const turn = sendTurn(origin, { signal: hangUp.signal }).catch(() => {});
  const rows = page.locator(".span summary");
  await rows.getByText("waiting for a reply").waitFor();

  answer[0](faults.httpError(429, "Slow down.", { "retry-after": "1" }));
  await rows.getByText("HTTP 429, rate_limited").click();
  await rows.nth(1).getByText("waited").waitFor();
  await rows.nth(2).getByText("waiting for a reply").waitFor();
  answer[1](faults.httpError(429, "Slow down more.", { "retry-after": "45" }));
  await rows
    .nth(3)
    .getByText(/asks again in [\d.]+ s/)
    .waitFor();
  await page.getByRole("navigation", { name: "Turns" }).getByText("waiting", { exact: true }).waitFor();

  hangUp.abort();
  await turn;
  await rows.nth(3).getByText("cancelled after").waitFor();
  expect(await page.locator(".span[open]:focus-within pre").textContent()).toContain("Slow down.");
  expect(await page.getByText("no reply").count()).toBe(0);
});

browserTest("markup from users, models and providers stays text in every view", async () => {
  const { machine, page, visit, origin, problems } = await openInspector();
  const markup = `"><i class=planted>a</i>`;
  const usage = { input: 9000, cached: 8000 };
  machine.provider.play([
    { reasoning: markup, text: markup, calls: [{ name: markup, arguments: { [markup]: markup } }], usage },
    faults.httpError(403, markup),
  ]);
  const turn = { thread: markup, model: `fake-chat/${markup}`, input: [userMessage(markup)] };
  await sendTurn(origin, turn);
  await sendTurn(origin, { ...turn, headers: { "x-codex-parent-thread-id": markup } });
  await visit();
  const expectOnlyText = async (shown) => {
    await shown.filter({ hasText: markup }).first().waitFor();
    expect(await page.locator(".planted").count()).toBe(0);
  };
  await expectOnlyText(page.getByRole("alert"));
  await page.keyboard.press("j");
  await expectOnlyText(page.locator(".span .name"));
  for (const name of ["Usage", "Providers"]) {
    await page.getByRole("link", { name }).click();
    await expectOnlyText(page.getByRole("main"));
  }
  expect(problems).toEqual([]);
});

browserTest("each attempt has its form and notes, and only the form that was taken is recommended", async () => {
  const { machine, page, origin, visit, problems } = await openInspector();
  const answer = [];
  const held = new Promise((resolve) => answer.push(resolve));
  const refused = faults.httpError(400, "No.");
  machine.provider.play([refused, () => held, refused, { text: "Done." }]);
  await visit();
  const turn = sendTurn(origin);
  const rows = page.locator(".span summary");
  await rows.nth(1).getByText("waiting for a reply").waitFor();
  await rows.getByText("HTTP 400, provider_refused_request").click();
  const placeOfOpen = () =>
    page
      .locator(".span[open]")
      .evaluate((row) => row.offsetTop - row.closest("article").querySelector("section").offsetTop);
  const before = await placeOfOpen();
  answer[0](refused);
  await turn;

  const attempts = page.locator(".attempt");
  await attempts.nth(3).locator(".config").waitFor();
  expect(await placeOfOpen()).toBe(before);
  for (const at of [1, 2, 3])
    expect(await attempts.nth(at).locator(".form, .note").allTextContents()).toEqual(
      expect.arrayContaining([expect.stringMatching(/^Form/), expect.stringMatching(/^downgradeChanged/)]),
    );
  const [lines, ...others] = await page.locator(".config pre").allTextContents();
  expect([await attempts.nth(3).locator(".config").count(), others]).toEqual([1, []]);
  const { stdout } = await machine.run("logs");
  expect(stdout).toMatch(/attempt 3 \(plainer form\) at \S+ HTTP 400, provider_refused_request\n +form: /);
  expect(stdout.replace(/^ +/gm, "").split("in the config:\n").slice(1)).toEqual([`${lines}\n`]);
  expect(problems).toEqual([]);
});
