import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assistantMessage, codexRequest, dragomanConfig, FAKE_KEY_ENV, faults, userMessage } from "@dragoman/fixtures";
import { expect } from "vitest";
import { CHAT, createMachine, write } from "../testing/machine";
import { browserTest, openInspector, openTab, TOKEN } from "./testing/inspector";
import { sendTurn } from "./testing/send-turn";

const DONE = { text: "Done." };
const [KEY] = Object.values(FAKE_KEY_ENV);
const configOf = (machine) => join(machine.dragomanHome, "config.toml");
const idIn = (reply) => /dragoman inspect (\w+)/.exec(reply)[1];
const historyOf = (...texts) => texts.map((text, at) => (at % 2 ? assistantMessage(text) : userMessage(text)));

/** A turn with instructions and tools, which a plainer form has something to change in. */
async function sendWithTools(origin, names, input = historyOf("One")) {
  const tools = names.map((name) => ({ type: "function", name, description: name, parameters: { type: "object" } }));
  const response = await fetch(`${origin}/v1/responses`, {
    method: "POST",
    headers: { authorization: `Bearer ${TOKEN}`, "content-type": "application/json", "thread-id": "thread-a" },
    body: JSON.stringify(codexRequest({ model: CHAT, instructions: "Be brief.", tools, input })),
  });
  await response.text();
}

browserTest("a host that refuses until the sixth form has each answer shown, and the lines of the sixth", async () => {
  const { machine, page, origin, visit } = await openInspector();
  const refusals = [1, 2, 3, 4, 5].map((at) => faults.httpError(400, { error: { message: "No.", ticket: `T-${at}` } }));
  machine.provider.play([...refusals, DONE]);
  await sendWithTools(origin, ["cut"]);
  await visit();
  await page.getByText("From Codex").waitFor();
  const answers = await page.locator(".span pre").allTextContents();
  expect(answers.slice(0, 6).map((answer) => /T-\d|HTTP 200/.exec(answer)?.[0])).toEqual([
    "T-1",
    "T-2",
    "T-3",
    "T-4",
    "T-5",
    "HTTP 200",
  ]);
  const forms = await page.locator(".form").allTextContents();
  expect(new Set(forms).size).toBe(5);

  const keysIn = (texts) => texts.flatMap((text) => /^(\w+)(?::| =)/.exec(text)?.[1] ?? []).sort();
  const lines = (await page.locator(".config pre").textContent()).split("\n");
  expect(keysIn(lines)).toEqual(keysIn(await page.locator(".form").last().locator("code").allTextContents()));
});

browserTest("an error's details and a gateway's page are shown whole, as text and without the key", async () => {
  const machine = await createMachine();
  write(configOf(machine), dragomanConfig(machine.provider, { wires: ["chat", "gemini"] }));
  const { page, origin, visit, problems } = await openInspector({ machine });
  const answerWith = (text) => page.getByRole("alert").locator("pre", { hasText: text }).textContent();
  for (const [field, item] of [
    ["contents[1].parts[0]", "contents[1]"],
    ["generation_config.max_output_tokens", "generationConfig"],
  ]) {
    const details = [{ fieldViolations: [{ field, description: "It is not allowed here." }] }];
    const error = { code: 400, message: "Request contains an invalid argument.", status: "INVALID_ARGUMENT", details };
    machine.provider.play(() => faults.httpError(400, { error }));
    const turn = { thread: item, model: "fake-gemini/scripted", input: historyOf("One", "Two", "Three") };
    await visit(idIn(await sendTurn(origin, turn)));
    expect(JSON.parse(await answerWith(field))).toEqual({ error });
    expect(await page.locator(".blamed > summary code").allTextContents()).toEqual([item]);
  }

  const html = `<html><title>Blocked</title><body><p class="planted">Rule 17 stopped ${KEY}.</p></body></html>`;
  machine.provider.play(() => ({ handle: (response) => void response.writeHead(403).end(html) }));
  await visit(idIn(await sendTurn(origin)));
  expect(await answerWith("Rule 17")).toBe(html.replace(KEY, "*".repeat(KEY.length)));
  expect([await page.locator(".planted").count(), problems]).toEqual([0, []]);
});

browserTest("a cache miss is not blamed on asking again, and a new tool is named", async () => {
  const { machine, page, origin, visit } = await openInspector();
  const counted = (cached, reply = DONE) => ({ ...reply, usage: { input: 10_000, cached } });
  machine.provider.play([counted(9000, {}), counted(9000), counted(0), counted(0)]);
  await sendWithTools(origin, ["cut", "paste"]);
  await sendWithTools(origin, ["cut", "paste"], historyOf("One", "Done.", "Two"));
  await sendWithTools(origin, ["copy", "cut", "paste"], historyOf("One", "Done.", "Two", "Done.", "Three"));
  await visit();
  const miss = page.getByRole("region", { name: "Cache miss" });
  await miss.getByText("This tool was added: copy.").waitFor();
  expect(await miss.locator(".diff").count()).toBe(0);
  await miss.getByRole("link").click();
  await miss.getByText("This request only adds to that one.").waitFor();
});

browserTest("an open attempt stays in view through six rate limits and the error that ends them", async () => {
  const { machine, page, origin, visit } = await openInspector();
  const limited = faults.httpError(429, "Slow down.", { "retry-after": "0" });
  const release = [];
  const [second, last] = [0, 1].map(() => new Promise((resolve) => release.push(resolve)));
  machine.provider.play([limited, () => second, limited, limited, limited, limited, () => last]);
  await page.setViewportSize({ width: 1200, height: 520 });
  await visit();
  const turn = sendTurn(origin);
  await page.getByText("HTTP 429, rate_limited").click();
  const open = page.locator(".span[open] summary");
  const before = await open.boundingBox();
  release[0](limited);
  await page.locator(".span", { hasText: /^7\. .*waiting for a reply/ }).waitFor();
  expect((await open.boundingBox()).y).toBe(before.y);

  release[1](faults.httpError(403, "The account is closed.\n".repeat(40)));
  await turn;
  await page.getByText("The whole error").waitFor();
  expect((await open.boundingBox()).y).toSatisfy((top) => top > 0 && top < 500);
});

browserTest("a launch's 401 names its provider to the user, and not in the file for sharing", async () => {
  const machine = await createMachine();
  machine.provider.play(() => faults.httpError(401, "Not for marzipan."));
  const id = /dragoman report (\w+)/.exec((await machine.exec("Go.")).stderr)[1];
  const { page } = await openTab();
  await page.goto(await machine.start(["inspect"]).printed(/http:\S+/));
  await page.getByText("From Codex").waitFor();
  expect(await page.locator("article h1").textContent()).toContain(CHAT);
  expect(await page.getByRole("alert").textContent()).toMatch(/^fake-chat .*\[bad_key\]/);
  expect(await page.locator(".span pre").textContent()).toMatch(/^fake-chat .*\[bad_key\]/);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save a redacted report" }).click(),
  ]);
  await machine.run("report", id, "--output", "shared.json");
  const reports = join(machine.dragomanHome, "reports");
  for (const file of [await download.path(), join(machine.workspace, "shared.json"), join(reports, `${id}.json`)])
    expect(readFileSync(file, "utf8")).not.toMatch(/fake-chat|scripted/);
  for (const name of readdirSync(reports)) expect(readFileSync(join(reports, name), "utf8")).not.toContain("marzipan");

  await page.getByRole("link", { name: "Providers" }).click();
  await page.getByRole("region", { name: "fake-chat" }).getByText("failing").waitFor();
});
