import { readFileSync } from "node:fs";
import { join } from "node:path";
import { faults } from "@dragoman/fixtures";
import { expect } from "vitest";
import { createMachine, write } from "../testing/machine";
import { browserTest, openInspector } from "./testing/inspector";
import { sendTurn } from "./testing/send-turn";

const MODELS = Array.from(
  { length: 10 },
  (_, at) => `accounts/someone/models/Qwen3_Coder_480B_A35B_Instruct_2507_UD_Q4_K_XL_v${at}`,
);

/** Runs in the page. Names whatever scrolls sideways, or has text that spills out of its box. */
function findSpills() {
  const mayScroll = ".name, .name *, input, select, canvas";
  return [document.documentElement, ...document.body.querySelectorAll("*")]
    .filter((each) => each.checkVisibility() && !each.matches(mayScroll))
    .filter((each) => each.clientWidth > 0 && each.scrollWidth > each.clientWidth + 1)
    .map((each) => `${each.tagName}.${each.className}: ${each.textContent.slice(0, 40)}`);
}

browserTest("every view is readable from 900 px down to a phone, with ten long model names", async () => {
  const machine = await createMachine();
  const config = join(machine.dragomanHome, "config.toml");
  const entries = MODELS.map((name) => `[providers.fake-chat.models."${name}"]\ncontext_window = 200000`);
  write(config, [readFileSync(config, "utf8"), ...entries].join("\n"));
  const { codex, page, origin, visit, problems } = await openInspector({ machine, models: [`fake-chat/${MODELS[0]}`] });
  machine.provider.play(() => ({ text: "Done." }));
  for (const name of MODELS) await sendTurn(origin, { model: `fake-chat/${name}` });
  machine.provider.play([
    { calls: [{ name: "exec", arguments: { command: "echo hello" } }] },
    faults.httpError(401, `No access to ${MODELS.join(",")}`),
  ]);
  await codex.exec("Go.");
  await visit();
  await page.locator(".row").nth(11).waitFor();

  const views = {
    failure: [page.locator(".row").first(), "The whole error"],
    repair: [page.locator(".row").nth(1), "Both as written"],
    usage: [page.getByRole("link", { name: "Usage" }), "By model"],
    providers: [page.getByRole("link", { name: "Providers" }), "Last error"],
  };
  for (const width of [900, 720, 360]) {
    await page.setViewportSize({ width, height: 740 });
    await page.getByRole("link", { name: "Turns" }).click();
    for (const [view, [link, sign]] of Object.entries(views)) {
      await link.click();
      await page.getByText(sign).waitFor();
      if (view === "failure" || view === "repair") await page.getByText("Tools: the model saw").click();
      expect.soft(await page.evaluate(findSpills), `${view} at ${width} px`).toEqual([]);
    }
  }
  expect(problems).toEqual([]);
});
