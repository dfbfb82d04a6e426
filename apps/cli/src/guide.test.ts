// Follows the guide as its reader does: page by page, in a terminal, on one machine.
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { FAKE_KEY, faults, freePort } from "@dragoman/fixtures";
import { parse, stringify } from "smol-toml";
import { expect, test } from "vitest";
import { GUIDE, isDragomanConfig, readPage } from "../../../tooling/docs/markdown";
import { createMachine, MAIN, write } from "./testing/machine";
import { listen } from "./testing/network";
import { hasScript, runInTerminal } from "./testing/terminal";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const SAMPLE_ID = "4f6121d2b1";
const [ENTER, CTRL_C, CTRL_D] = ["\r", "\x03", "\x04"];

const guideTest = test.runIf(hasScript || process.env.CI);

const ANSWERS = [
  [/◆ +API key for/, FAKE_KEY + ENTER],
  [/◆ +Which model should be the default/, ENTER],
  [/Yes \/ . No/, "y"],
  [/proxy has exited\. Press Ctrl\+C|Providers: /, CTRL_C],
  // Codex's terminal UI names the model below its prompt.
  [/(?:deepseek-v4-pro|claude-sonnet-5-5|qwen3-coder|coding) \w+ ·/, CTRL_D],
];

/** The first that fits a command applies. Any other command has only to succeed. */
const ENDINGS = [
  { command: "dragoman demo", shows: /All 3 scenarios passed/ },
  { command: "dragoman models", shows: /anthropic\/claude-sonnet-5-5/ },
  { command: "dragoman codex -m anthropic", shows: /claude-sonnet-5-5 \w+ ·/ },
  { command: "dragoman codex resume --last -m anthropic", shows: /claude-sonnet-5-5 \w+ ·/ },
  { command: "dragoman codex exec", shows: /Done\./ },
  { command: "dragoman usage --by user", shows: /Person/ },
  { command: "dragoman usage", shows: /limits\.per_day +\$20/ },
  // `eval` succeeds whatever the command in it does.
  { command: "eval", shows: /^\s*$/ },
  // A model that only ever says "Done." fails the tasks.
  { command: "dragoman check", code: 1, shows: /Shell +fail/ },
  { command: "dragoman inspect", code: 130, shows: /The inspector is at/ },
];

const merge = (old, added) =>
  typeof old === "object" && !Array.isArray(old)
    ? { ...old, ...Object.fromEntries(Object.entries(added).map(([key, value]) => [key, merge(old[key], value)])) }
    : added;

/** The guide's providers are on loopback, and have no key yet. The project is a repository with a test. */
async function createReader() {
  const machine = await createMachine();
  const { provider, workspace, env } = machine;
  const engine = await listen(createServer((_, response) => response.end('{"results":[]}')));
  const config = join(machine.dragomanHome, "config.toml");
  const addToConfig = (settings) => write(config, stringify(merge(parse(readFileSync(config, "utf8")), settings)));
  write(config, stringify({ discover: false, models_dev_url: "", port: await freePort() }));
  const addresses = {
    deepseek: { providers: { deepseek: { base_url: provider.baseUrl("responses") } } },
    anthropic: { providers: { anthropic: { base_url: provider.baseUrl("anthropic") } } },
    ollama: { providers: { ollama: { base_url: provider.baseUrl("ollama"), env_key: "FAKE_PROVIDER_KEY" } } },
    openai: { providers: { openai: { base_url: provider.baseUrl("native"), env_key: "FAKE_PROVIDER_KEY" } } },
    tavily: { search: { engine: "tavily", base_url: `http://127.0.0.1:${engine}` } },
  };
  symlinkSync(MAIN, join(machine.binFolder, "dragoman"));
  env.BROWSER = "true";
  write(join(workspace, "package.json"), '{"scripts":{"test":"exit 0"}}');
  execFileSync("git", ["init", "-q"], { cwd: workspace });
  const trust = stringify({ projects: { [workspace]: { trust_level: "trusted" } } });
  write(join(machine.home, "config.toml"), `${readFileSync(join(machine.home, "config.toml"))}\n${trust}`);

  async function failATurn() {
    provider.play([faults.httpError(402, { error: { message: "Insufficient Balance" } })]);
    const { stderr } = await machine.exec("-m", "deepseek", "Hello");
    provider.play(() => ({ text: "Done." }));
    return /dragoman inspect (\w+)/.exec(stderr)[1];
  }

  /** Puts this machine's addresses and ids in the place of the examples'. */
  async function localise(text) {
    for (const name of Object.keys(addresses).filter((each) => text.includes(each))) addToConfig(addresses[name]);
    const local = text.replaceAll("https://llm.example.com/v1", provider.baseUrl("chat"));
    return local.includes(SAMPLE_ID) ? local.replace(SAMPLE_ID, await failATurn()) : local;
  }

  return {
    configure: async (text) => addToConfig(parse(await localise(text))),
    type: async (line) => runInTerminal(await localise(line), { cwd: workspace, env, answers: ANSWERS }),
  };
}

guideTest("the guide's commands work, in order, with its config examples", { timeout: 600_000 }, async () => {
  const reader = await createReader();
  const blocks = GUIDE.flatMap((page) => readPage(join(ROOT, page)).blocks);
  for (const block of blocks) {
    if (isDragomanConfig(block)) await reader.configure(block.text);
    // The packaging check runs the install.
    if (block.lang !== "sh" || block.text.startsWith("npm install")) continue;
    for (const line of block.text.split("\n")) {
      const { code, screen } = await reader.type(line);
      const ending = ENDINGS.find(({ command }) => line.startsWith(command));
      expect(code, `${line}\n${screen}`).toBe(ending?.code ?? 0);
      if (ending) expect(screen).toMatch(ending.shows);
    }
  }
});
