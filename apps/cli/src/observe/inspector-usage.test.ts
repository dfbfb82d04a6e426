import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { faults } from "@dragoman/fixtures";
import { expect, onTestFinished } from "vitest";
import { createMachine, write } from "../testing/machine";
import { browserTest, openInspector } from "./testing/inspector";
import { logUsage } from "./testing/log-usage";
import { sendTurn } from "./testing/send-turn";

async function openUsage(machine) {
  const inspector = await openInspector({ machine });
  await inspector.visit();
  await inspector.page.getByRole("link", { name: "Usage" }).click();
  const rowsBy = async (noun) => {
    const rows = await inspector.page
      .getByRole("region", { name: `By ${noun}` })
      .locator("tbody tr")
      .all();
    return Promise.all(rows.map((row) => row.getByRole("cell").allTextContents()));
  };
  return { ...inspector, rowsBy };
}

browserTest("Usage follows another proxy, and is called live only while it is", async () => {
  const { machine, page } = await openUsage(await createMachine());
  await page.getByText("Nothing was used").waitFor();
  machine.provider.play([{ text: "Done.", usage: { input: 4321 } }]);
  await machine.exec("Go.");
  await page.getByRole("region", { name: "By model" }).getByText("4,321").waitFor();
  const status = page.getByRole("banner").getByRole("status");
  expect(await status.textContent()).toBe("Live");

  const held = [];
  await page.route("**/api/usage*", (route) => void held.push(route));
  await status.getByText("Not live: the proxy is slow to answer.").waitFor();
  await held[0].continue();
  await page.unrouteAll();
  await status.getByText("Live", { exact: true }).waitFor();

  await page.route("**/api/usage*", (route) => route.fulfill({ status: 500 }));
  await status.getByText(/Not live.*500/).waitFor();
  await page.getByRole("link", { name: "Providers" }).click();
  await status.getByText("Live", { exact: true }).waitFor();
});

browserTest("Usage has cache rates, failures and empty days, and keeps its period over a reload", async () => {
  const machine = await createMachine();
  logUsage(machine, [{ daysAgo: 20 }, { daysAgo: 2, cached: 750 }, { outcome: "failed", input: 0, output: 0 }]);
  const { page, rowsBy } = await openUsage(machine);
  await page.getByLabel("Period").selectOption("7");
  await page.reload();
  await page.getByRole("region", { name: "By day" }).waitFor();
  expect(await page.getByLabel("Period").inputValue()).toBe("7");
  expect((await rowsBy("day")).map((cells) => cells.slice(1, 5))).toEqual([
    ["1", "1", "0", "-"],
    ["0", "0", "0", "-"],
    ["1", "0", "1,000", "75%"],
  ]);
  const { stdout } = await machine.run("usage", "--by", "day", "--days", "7");
  expect(stdout).toMatch(/ 1 +0 +1,000 +75% .*\n\S+ +0 +0 +0 +- .*\n\S+ +1 +1 +0 +- /);
});

browserTest("prices that are configured or already cached show under discover = false", async () => {
  const machine = await createMachine();
  const api = machine.provider.baseUrl("chat");
  const database = { g: { api, models: { listed: { cost: { input: 3, output: 0 }, limit: { context: 200_000 } } } } };
  const server = createServer((_request, response) => response.end(JSON.stringify(database))).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const config = join(machine.dragomanHome, "config.toml");
  write(
    config,
    `models_dev_url = "http://127.0.0.1:${server.address().port}/api.json"
[providers.g]
base_url = "${api}"
env_key = "FAKE_PROVIDER_KEY"
models.listed = {}
models.mine.price = { input = 5, output = 0 }`,
  );
  expect((await machine.run("models")).stdout).toContain("$3");
  server.close();
  write(config, `discover = false\n${readFileSync(config, "utf8")}`);

  machine.provider.play(() => ({ text: "Done.", usage: { input: 100_000 } }));
  const { page, origin, rowsBy } = await openUsage(machine);
  for (const model of ["g/listed", "g/mine"]) await sendTurn(origin, { model });
  await page.getByRole("cell", { name: "g/mine" }).waitFor();
  expect((await rowsBy("model")).map((cells) => [cells[0], cells.at(-1)])).toEqual([
    ["g/listed", "$0.3000"],
    ["g/mine", "$0.5000"],
  ]);
});

browserTest("ten long names stay readable in a narrow window", async () => {
  const machine = await createMachine();
  const names = Array.from(
    { length: 10 },
    (_, at) => `openrouter/some-laboratory/a-long-model-name-480b-instruct-${at}`,
  );
  logUsage(
    machine,
    names.map((model, at) => ({ model, daysAgo: 2 * at, input: 1e7 * (at + 1), cached: 5e6, cost: 12.5 })),
  );
  const { page, rowsBy, origin } = await openUsage(machine);
  machine.provider.play([faults.httpError(401, "x".repeat(300))]);
  await sendTurn(origin);
  const overflowing = () =>
    page
      .locator("html, main, td, th, dd")
      .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.tagName));
  for (const width of [1400, 900, 400]) {
    await page.setViewportSize({ width, height: 1700 });
    await page.getByRole("link", { name: "Usage" }).click();
    await page.getByRole("cell", { name: names[0] }).waitFor();
    expect((await rowsBy("model")).map(([name]) => name)).toEqual(expect.arrayContaining(names));
    const chart = await page.getByRole("img", { name: "Tokens by model" }).boundingBox();
    expect(chart.height).toBeGreaterThan(20 * names.length);
    await expect.poll(overflowing).toEqual([]);
    await page.getByRole("link", { name: "Providers" }).click();
    await page.getByText("failing").waitFor();
    expect(await overflowing()).toEqual([]);
  }
});
