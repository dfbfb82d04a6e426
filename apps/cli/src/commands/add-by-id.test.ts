import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { callTool, FAKE_KEY, inOrder } from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
import { createMachine, write } from "../testing/machine";

async function newUser(tables = "") {
  const machine = await createMachine();
  const acme = { env: ["ACME_API_KEY"], api: machine.provider.baseUrl("chat"), models: { coder: {} } };
  const server = createServer((_, response) => response.end(JSON.stringify({ acme })));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const config = join(machine.dragomanHome, "config.toml");
  const locals = ["ollama", "lmstudio", "vllm", "llamacpp"].map((id) => `[providers.${id}]\nenabled = false\n`);
  write(config, `models_dev_url = "http://127.0.0.1:${server.address().port}/"\n${locals.join("")}${tables}`);
  machine.env.ACME_API_KEY = FAKE_KEY;
  return { ...machine, acme, config: () => readFileSync(config, "utf8") };
}

test("an id of models.dev is added, keeps its pin until --repin, and is removed with it", async () => {
  const user = await newUser();
  const added = await user.run("add", "Acme");
  expect(added.stderr).toContain(`acme is from models.dev: ${user.acme.api}, with the key in ACME_API_KEY.`);
  expect(user.config()).toMatch(/\[providers.acme\]\s*$/);
  expect((await user.exec("-m", "acme/coder", "Go.")).stdout.trim()).toBe("Done.");

  Object.assign(user.acme, { api: user.provider.baseUrl("responses"), npm: "@ai-sdk/openai" });
  rmSync(join(user.dragomanHome, "cache"), { recursive: true });
  expect((await user.run("models")).stderr).toContain("dragoman add acme --repin");
  expect((await user.run("add", "acme")).stdout).toContain("chat wire");
  expect((await user.run("add", "acme", "--repin")).stdout).toContain("responses wire");
  expect((await user.run("models")).stderr).not.toContain("--repin");

  await user.run("remove", "acme");
  expect(existsSync(join(user.dragomanHome, "pins", "acme.json"))).toBe(false);
}, 60_000);

test("at first use, its key and that of a provider that is off are kept from the shell, and install stores it", async () => {
  const user = await newUser("[providers.acme]\n[providers.groq]\nenabled = false\n");
  Object.assign(user.env, { GROQ_API_KEY: "short", PLAIN: "seen" });
  const cmd = 'echo "<$ACME_API_KEY|$GROQ_API_KEY|$PLAIN>"';
  user.provider.play(inOrder([callTool("exec_command", { cmd }), { text: "Done." }]));
  expect((await user.exec("-m", "acme/coder", "Go.")).stderr).toContain("is now pinned to");
  expect(JSON.stringify(user.provider.requests.at(-1).body)).toContain("<||seen>");
  const installed = await user.run("install", "--yes", "--model", "acme/coder");
  onTestFinished(async () => void (await user.run("stop")));
  expect(readFileSync(join(user.dragomanHome, "keys.json"), "utf8"), installed.stderr).toContain(FAKE_KEY);
}, 60_000);

test("remove turns a discovered provider off, and add turns one on", async () => {
  const user = await newUser("[providers.acme]\nenabled = false\n");
  user.env.GROQ_API_KEY = "a-key-of-groq";
  expect((await user.run("remove", "groq")).stdout).toContain("Turned groq off");
  await user.run("remove", "groq");
  expect(user.config()).toContain("[providers.groq]\nenabled = false");
  await user.run("add", "acme");
  expect(JSON.parse((await user.run("models", "--json")).stdout).map(({ model }) => model.split("/")[0])).toContain(
    "acme",
  );
}, 60_000);

test("a slip in an id of models.dev gets a suggestion", async () => {
  const user = await newUser();
  expect((await user.run("add", "acmee")).stderr).toContain('Did you mean "acme"?');
});
