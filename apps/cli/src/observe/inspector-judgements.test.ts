import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { assistantMessage, dragomanConfig, faults, freePort, inputImage, userMessage } from "@dragoman/fixtures";
import { expect } from "vitest";
import { createMachine, RESPONSES, write } from "../testing/machine";
import { browserTest, openInspector } from "./testing/inspector";
import { sendTurn } from "./testing/send-turn";

const historyOf = (...texts) => texts.map((text, at) => (at % 2 ? assistantMessage(text) : userMessage(text)));

browserTest("a provider's health follows its attempts, and not what the user did", async () => {
  const { machine, page, visit, origin } = await openInspector();
  await visit();
  await page.getByRole("link", { name: "Providers" }).click();
  const provider = (name) => page.getByRole("region", { name, exact: true });
  await provider("fake-chat").getByText("unknown").waitFor();

  const closed = `\n[providers.closed]\nbase_url = "http://127.0.0.1:${await freePort()}/v1"\nmodels.m = {}\n`;
  appendFileSync(join(machine.dragomanHome, "config.toml"), closed);
  await provider("closed").getByText("unknown").waitFor();
  await sendTurn(origin, { model: "closed/m" });
  await provider("closed").getByText("4 of 4").waitFor();
  const ctrlC = new AbortController();
  const cancelled = sendTurn(origin, { model: "closed/m", signal: ctrlC.signal }).catch(() => {});
  await provider("closed")
    .getByText(/^[5-8] of [5-8]$/)
    .waitFor();
  ctrlC.abort();
  await cancelled;

  machine.provider.play([faults.httpError(400, "This model's maximum context length is 8192 tokens.")]);
  await sendTurn(origin, { model: RESPONSES, thread: "thread-b" });
  machine.provider.play([faults.httpError(429, "Slow down.", { "retry-after": "0" }), { text: "Hi." }]);
  await sendTurn(origin, { thread: "thread-c" });
  await provider("fake-chat").getByText("recovered").waitFor();
  expect(await provider("fake-chat").textContent()).toMatch(/Failed0 of 2Rate limits \(429\)1 of 2.*Slow down/);
  expect(await page.locator(".provider h2").allTextContents()).toEqual([
    "fake-chat recovered",
    "fake-responses unknown",
    "closed failing",
  ]);
});

browserTest("a turn that is cancelled in mid-reply says nothing of its provider", async () => {
  const { machine, page, visit, origin } = await openInspector();
  const ctrlC = new AbortController();
  machine.provider.play([faults.holdOpen({ text: "Well" })]);
  const cancelled = sendTurn(origin, { signal: ctrlC.signal }).catch(() => {});
  await visit();
  await page.getByText("running").first().waitFor();
  ctrlC.abort();
  await cancelled;
  await page.getByText("cancelled").first().waitFor();
  await page.getByRole("link", { name: "Providers" }).click();
  expect(await page.getByRole("region", { name: "fake-chat" }).getByRole("heading").textContent()).toContain("unknown");
});

browserTest("a refusal marks the item at its position, and none for a word that it quotes", async () => {
  const { machine, page, visit, origin } = await openInspector();
  const input = historyOf("One", "Two", "Three", "Four", "Five", "Six", "Seven");
  const refuse = async (words) => {
    machine.provider.play(() => faults.httpError(400, words));
    const id = /dragoman inspect (\w+)/.exec(await sendTurn(origin, { input }))[1];
    await visit(id);
    await page.getByRole("alert").getByText(words).first().waitFor();
    await page.getByRole("region", { name: "To the provider" }).waitFor();
    return page.locator(".blamed > summary").allTextContents();
  };
  expect(await refuse("the message at position 5 with role 'assistant' must not be empty")).toEqual([
    expect.stringMatching(/messages\[5\] assistant Six/),
  ]);
  expect(await refuse("the text 'Four' is not allowed")).toEqual([]);
});

browserTest("a cache miss is listed with its cost, and its turn shows what changed", async () => {
  const machine = await createMachine();
  const model = { price: { input: 2, output: 8, cache_read: 0.5 } };
  write(join(machine.dragomanHome, "config.toml"), dragomanConfig(machine.provider, { wires: ["chat"], model }));
  const { page, visit, origin, problems } = await openInspector({ machine });
  machine.provider.play([9000, 0].map((cached) => ({ text: "Done.", usage: { input: 10_000, cached } })));
  const notes = "A line that stays.\n".repeat(200);
  await sendTurn(origin, { input: historyOf(`${notes}It is noon.\n${notes}`) });
  await sendTurn(origin, { input: historyOf(`${notes}It is late.\n${notes}`, "Done.", "More.") });
  await visit();
  const miss = page.getByRole("region", { name: "Cache miss" });
  await miss.getByText("messages[0]").waitFor();
  expect(await page.getByRole("navigation", { name: "Turns" }).getByText("cache miss").allTextContents()).toEqual([
    "cache miss, +$0.0150",
  ]);
  expect(await miss.textContent()).toMatch(/10,000 tokens.*\$0\.0150 more/);
  expect([await miss.locator("del, ins").allTextContents(), problems]).toEqual([["noon", "late"], []]);
});

browserTest("a job is shown with nothing that only a turn has", async () => {
  const machine = await createMachine();
  const config = dragomanConfig(machine.provider, { wires: ["chat"], model: { images: false } });
  write(join(machine.dragomanHome, "config.toml"), `${config}\n[roles]\nvision = "fake-chat/eyes"`);
  const { page, visit, origin, problems } = await openInspector({ machine });
  machine.provider.play(() => ({ text: "A dot.", usage: { input: 5000, cached: 1 } }));
  await sendTurn(origin, { input: [userMessage("What is this?", inputImage())] });
  await visit();
  await page.getByRole("navigation", { name: "Turns" }).getByText("vision").click();
  await page.getByText("Dragoman did this work for a turn.").waitFor();
  expect(await page.getByRole("article").textContent()).not.toMatch(/Asked for|trace_megabytes|cache miss|undefined/);
  expect(problems).toEqual([]);
});
