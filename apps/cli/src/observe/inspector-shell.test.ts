import { appendFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { dragomanConfig, faults, userMessage } from "@dragoman/fixtures";
import { expect } from "vitest";
import { createDesktop } from "../install/testing/desktop";
import { createMachine, write } from "../testing/machine";
import { FRONT_HOST, hasNginx, startNginx } from "../testing/nginx";
import { browserTest, openInspector, openTab, TOKEN } from "./testing/inspector";
import { logUsage } from "./testing/log-usage";
import { sendTurn } from "./testing/send-turn";

const link = (page, name) => page.getByRole("link", { name, exact: true });
const heading = (page, name) => page.getByRole("heading", { name, exact: true });

browserTest("Back and Forward bring the view and the filters of their address", async () => {
  const { machine, page, visit, origin } = await openInspector();
  machine.provider.play(() => ({ text: "Done." }));
  await sendTurn(origin);
  await visit();
  await link(page, "Providers").click();
  await link(page, "Usage").click();
  await page.getByLabel("Period").selectOption("1");
  await page.goBack();
  await heading(page, "Providers").waitFor();
  await page.goForward();
  expect(await page.getByLabel("Period").inputValue()).toBe("1");

  await link(page, "Turns").click();
  await page.getByRole("article").waitFor();
  await sendTurn(origin);
  await page.locator(".row:not([aria-current])").click();
  await page.getByLabel("Find turns").fill("nothing");
  await page.getByText("No turn fits").waitFor();
  await page.goBack();
  await page.locator(".row[aria-current]:last-child").waitFor();
  expect(await page.getByLabel("Find turns").inputValue()).toBe("");
});

browserTest("keys scroll every view, wherever the focus is", async () => {
  const { machine, page, visit, origin } = await openInspector();
  machine.provider.play(() => ({ text: "Done." }));
  await sendTurn(origin);
  await page.setViewportSize({ width: 1000, height: 220 });
  await visit();
  const scrolled = () => page.locator("main").evaluate((main) => main.scrollTop);
  const scrollWith = async (down, up) => {
    await page.keyboard.press(down);
    await expect.poll(scrolled).toBeGreaterThan(0);
    await page.keyboard.press(up);
    await expect.poll(scrolled).toBe(0);
  };
  await page.getByText("From Codex").waitFor();
  await scrollWith("Space", "Shift+Space");
  for (const [view, last] of [
    ["Providers", "fake-responses"],
    ["Usage", "By thread"],
  ]) {
    await link(page, view).press("Enter");
    await page.getByRole("region", { name: last }).waitFor();
    await scrollWith("ArrowDown", "ArrowUp");
    await scrollWith("End", "Home");
  }
  await page.getByLabel("Period").press("ArrowUp");
  await page.getByRole("region", { name: "By thread" }).waitFor();
  await scrollWith("PageDown", "PageUp");
  expect(await page.getByLabel("Period").inputValue()).toBe("7");
});

browserTest("behind nginx, all tabs stay with one replica and name it", async ({ skip }) => {
  skip(!hasNginx && !process.env.CI);
  const machine = await createMachine();
  const config = `allowed_hosts = ["${FRONT_HOST}"]\n${dragomanConfig(machine.provider)}`;
  write(join(machine.dragomanHome, "config.toml"), config);
  machine.env.DRAGOMAN_TOKEN = TOKEN;
  machine.provider.play(() => ({ text: "Done." }));
  const replicas = new Map();
  for (const thread of ["first", "second"]) {
    const replica = machine.start(["serve", "--port", "0"]);
    const address = await replica.printed(/127\.0\.0\.1:\d+/);
    await sendTurn(`http://${address}`, { thread });
    replicas.set(`${hostname()}:${address.split(":")[1]}`, { ...replica, address, thread });
  }
  const front = await startNginx([...replicas.values()].map(({ address }) => address));
  const { page } = await openTab({ ignoreHTTPSErrors: true });
  await page.goto(`https://${front.address}`);
  await page.getByLabel("Token").fill(TOKEN);
  await page.keyboard.press("Enter");
  const name = await page.getByRole("complementary").locator("strong").textContent();
  const shown = replicas.get(name);

  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await tab.getByText(name).waitFor();
  for (let poll = 0; poll < 4; poll++) {
    await page.waitForResponse(/api\/traces\?/);
    for (const each of [page, tab])
      expect(await each.locator(".thread h2").allTextContents()).toEqual([`Thread …${shown.thread}`]);
  }

  // The other has served as many turns, and its list must not pass for the same one.
  shown.child.kill();
  const [otherName, other] = [...replicas].find(([each]) => each !== name);
  await page.getByText(otherName).waitFor();
  await heading(page, `Thread …${other.thread}`).waitFor();
});

browserTest("a missing key, an error, a broken config and an unreadable file each say what to mend", async () => {
  const machine = await createMachine();
  const config = join(machine.dragomanHome, "config.toml");
  appendFileSync(
    config,
    `\n[providers.bare]\nbase_url = "${machine.provider.baseUrl("chat")}"\nenv_key = "BARE_KEY"\n`,
  );
  const { page, visit, origin } = await openInspector({ machine });
  machine.provider.play([faults.httpError(402, "Pay.")]);
  const before = new Date().setSeconds(0, 0);
  await sendTurn(origin);
  await visit();
  await link(page, "Providers").click();
  await page.getByText("BARE_KEY is not set. Run dragoman add bare").waitFor();
  const time = await page.getByText("Last error").locator("time").textContent();
  expect(new Date(time).getTime()).toSatisfy((at) => at >= before && at <= Date.now());

  const sound = readFileSync(config, "utf8");
  write(config, `${sound}\n[broken`);
  await page.getByRole("alert").getByText("config.toml").waitFor();
  const unreadable = join(machine.dragomanHome, "usage", "usage-9.jsonl");
  mkdirSync(unreadable);
  await link(page, "Usage").click();
  await page.getByRole("alert").getByText(`${unreadable} cannot be read`).waitFor();
  await page.getByRole("region", { name: "By model" }).getByText("fake-chat").waitFor();

  write(config, sound);
  rmSync(unreadable, { recursive: true });
  await expect.poll(() => page.getByRole("alert").count(), { timeout: 20_000 }).toBe(0);
});

browserTest("Usage names a team's only user and charts every model, and the search finds a turn's labels", async () => {
  const machine = await createMachine();
  logUsage(
    machine,
    Array.from({ length: 11 }, (_, at) => ({ model: `host/model-${at}`, user: "member" })),
  );
  const { page, visit, origin } = await openInspector({ machine });
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.drawn = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      window.drawn.add(text);
      fillText.call(this, text, ...place);
    };
  });
  await visit();
  await link(page, "Usage").click();
  await page.getByRole("region", { name: "By person" }).getByRole("cell", { name: "member" }).waitFor();
  await page.waitForFunction(() => window.drawn.has("host/model-10"));

  machine.provider.play([9000, 0].map((cached) => ({ text: "Done.", usage: { input: 10_000, cached } })));
  for (const text of ["Noon.", "Late."]) await sendTurn(origin, { input: [userMessage(text)] });
  await page.waitForFunction(() => window.drawn.has("(2 more)"));
  await link(page, "Turns").click();
  await page.locator(".row").nth(1).waitFor();
  await page.getByLabel("Find turns").fill("Cache miss");
  await expect.poll(() => page.locator(".row").allTextContents()).toEqual([expect.stringContaining("cache miss")]);
});

browserTest("a proxy that started on a broken config shows the mistake until it is mended", async () => {
  const desktop = await createDesktop();
  write(desktop.ourConfig, "discovr = false\n");
  await desktop.run("token", "--port", `${desktop.port}`);
  const { page } = await openTab();
  await page.goto(/http:\S+/.exec((await desktop.run("inspect")).stdout)[0]);
  await page.getByRole("alert").getByText('Did you mean "discover"').waitFor();
  write(desktop.ourConfig, "discover = false\n");
  await page.getByRole("alert").waitFor({ state: "detached" });
});

browserTest("with no proxy running, a broken config is a notice above the usage", async () => {
  const machine = await createMachine();
  logUsage(machine, [{}]);
  write(join(machine.dragomanHome, "config.toml"), "discovr = false\n");
  const { page } = await openTab();
  await page.goto(await machine.start(["inspect"]).printed(/http:\S+/));
  await page.getByRole("alert").getByText('Did you mean "discover"').waitFor();
  await page.getByRole("region", { name: "By model" }).getByText("fake-chat").waitFor();
});
