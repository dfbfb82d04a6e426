import { callTool, faults } from "@dragoman/fixtures";
import { expect } from "vitest";
import { browserTest, openInspector } from "./testing/inspector";
import { sendTurn } from "./testing/send-turn";

const DONE = { text: "Done." };
const rowIds = (page) => page.locator(".row").evaluateAll((rows) => rows.map(({ id }) => id.replace("turn-", "")));
const showing = (page, id) => page.getByRole("article").getByText(id, { exact: true }).waitFor();

function isChosenRowInView(page) {
  return page.locator(".row[aria-current]").evaluate((row) => {
    const { left, top, bottom } = row.getBoundingClientRect();
    return [top + 3, bottom - 3].every((y) => row.contains(document.elementFromPoint(left + 20, y)));
  });
}

browserTest("with 85 turns, the detail is one key away and the chosen row stays in view", async () => {
  const { machine, page, origin, visit, problems } = await openInspector();
  machine.provider.play(() => DONE);
  for (let turn = 0; turn < 85; turn++) await sendTurn(origin);
  await visit();
  await page.locator(".row").nth(84).waitFor();
  const ids = await rowIds(page);

  await visit(ids[70]);
  await showing(page, ids[70]);
  expect(await isChosenRowInView(page)).toBe(true);
  for (const [keys, at] of [
    [["Escape", "Home"], 0],
    [Array(40).fill("j"), 40],
    [["PageDown", "ArrowDown", "k", "ArrowUp"], 49],
    [["End", "j"], 84],
  ]) {
    for (const key of keys) await page.keyboard.press(key);
    await showing(page, ids[at]);
    expect(await isChosenRowInView(page)).toBe(true);
  }

  await page.keyboard.press("Home");
  await showing(page, ids[0]);
  await page.getByText("From Codex").waitFor();
  for (const key of ["Enter", "Tab"]) {
    await page.keyboard.press(key);
    expect(await page.locator("main:focus-within").count()).toBe(1);
    await page.keyboard.press("Escape");
    expect(await page.locator(".row:focus").getAttribute("id")).toBe(`turn-${ids[0]}`);
  }
  expect(problems).toEqual([]);
});

browserTest("the page stays put while other turns arrive", async () => {
  const { machine, page, origin, visit } = await openInspector();
  machine.provider.play(() => DONE);
  for (let turn = 0; turn < 30; turn++) await sendTurn(origin, { thread: turn < 10 ? "older" : "newer" });
  await page.setViewportSize({ width: 1100, height: 300 });
  await visit();
  await page.locator(".piece summary").last().click();
  await page.locator("main").evaluate((main) => main.scrollTo(0, main.scrollHeight));
  await page.locator(".row").nth(12).scrollIntoViewIfNeeded();
  const anchor = (await rowIds(page))[12];
  const read = () =>
    page.evaluate(
      (id) => ({
        chosen: document.querySelector(".row[aria-current]").id,
        open: document.querySelectorAll("details[open]").length,
        focus: document.activeElement.textContent,
        scrolled: document.querySelector("main").scrollTop,
        rowAt: Math.round(document.getElementById(`turn-${id}`).getBoundingClientRect().top),
        threads: [...document.querySelectorAll(".thread h2")].slice(-2).map((title) => title.textContent),
      }),
      anchor,
    );
  const before = await read();
  expect(before).toMatchObject({ open: 1, scrolled: expect.toSatisfy((top) => top > 0) });

  for (const thread of ["newer", "older", "newest"]) await sendTurn(origin, { thread });
  await page.locator(".row").nth(32).waitFor();
  expect(await read()).toEqual({ ...before, rowAt: expect.toSatisfy((top) => Math.abs(top - before.rowAt) <= 1) });
});

browserTest("a sub-agent's turns stand inside its parent's thread", async () => {
  const { machine, codex, page, visit } = await openInspector();
  const task = "Measure the bridge.";
  machine.provider.play((view) => {
    const isChild = view.steps.some(({ role, text }) => role === "user" && text.includes(task));
    if (isChild || view.results.length > 1) return DONE;
    if (view.results.length === 0) return callTool("spawn_agent", { message: task })(view);
    return callTool("wait_agent", { targets: [JSON.parse(view.results[0].text).agent_id] })(view);
  });
  await codex.exec("Go.");
  await visit();
  await page.locator(".thread .thread .row").getByText("subagent").waitFor();
  const [parent, child] = await page.locator(".thread h2").allTextContents();
  expect(child).toContain(`started by ${parent.replace("Thread ", "")}`);
  expect(await page.locator(".rows > .thread > .row").count()).toBe(3);
});

browserTest("filters outlast a reload and a visit to another page", async () => {
  const { machine, page, origin, visit } = await openInspector();
  const refusal = faults.httpError(401, "Bad key.");
  machine.provider.play([DONE, refusal, refusal]);
  for (const thread of ["jack", "jack", "kate"]) await sendTurn(origin, { thread });
  await visit();
  await page.getByLabel("Failures and repairs only").check();
  await page.getByLabel("Find turns").pressSequentially("JACK");
  await page.getByRole("link", { name: "Usage" }).click();
  await page.getByLabel("Period").selectOption("7");

  await page.reload();
  expect(await page.getByLabel("Period").inputValue()).toBe("7");
  await page.getByRole("link", { name: "Turns" }).click();
  expect(await page.getByLabel("Find turns").inputValue()).toBe("JACK");
  expect(await page.locator(".row").allTextContents()).toEqual([expect.stringContaining("failed")]);
});
