import { CODEX_VERSIONS, dragomanConfig } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { openApp } from "../install/testing/app";
import { createDesktop } from "../install/testing/desktop";
import { write } from "../testing/machine";

describe.for(CODEX_VERSIONS)("Codex %s", (version) => {
  /** Each request costs a dollar. */
  async function openPricedApp(limits) {
    const desktop = await createDesktop(version);
    const model = { price: { input: 1000, output: 0 } };
    const tables = dragomanConfig(desktop.provider, { wires: ["chat"], model });
    write(desktop.ourConfig, `port = ${desktop.port}\nlimits = { ${limits} }\n${tables}`);
    await desktop.install();
    desktop.provider.play(() => ({ text: "Still thinking.", usage: { input: 1000 } }));
    const app = await openApp(desktop);
    return { app, requests: desktop.provider.requests, threadId: await app.startThread() };
  }

  test.for([
    ["ten turns with no call", "", 10, "no_progress"],
    ["per_message", "per_message = 3", 3, "limit_reached"],
  ])("a goal stops at %s, and goes as far again when it is resumed", async ([, limits, turns, code]) => {
    const { app, requests, threadId } = await openPricedApp(limits);
    for (const [round, goal] of [{ objective: "Count the herons." }, { status: "active" }].entries()) {
      const failed = app.next("trouble");
      await app.call("thread/goal/set", { threadId, ...goal });
      expect((await failed).error.message).toContain(`[${code}]`);
      await expect.poll(async () => (await app.call("thread/goal/get", { threadId })).goal.status).toBe("blocked");
      expect(requests).toHaveLength(turns * (round + 1));
    }
  });

  test("is told how much of the day is left", async () => {
    const { app, threadId } = await openPricedApp("per_day = 4");
    await app.say(threadId, "Go.");
    const updated = app.next("account/rateLimits/updated");
    await app.say(threadId, "Go on.");
    expect((await updated).rateLimits).toMatchObject({
      limitName: "$1.00 of your $4",
      primary: { usedPercent: 25, windowDurationMins: 1440 },
    });
  });
});
