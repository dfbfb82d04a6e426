import { createCodex } from "@dragoman/fixtures";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { onTestFinished, test } from "vitest";
import which from "which";
import { CHAT, createMachine } from "../../testing/machine";

type Machine = Awaited<ReturnType<typeof createMachine>>;

const executablePath = which.sync("chromium", { nothrow: true }) ?? undefined;
// CI installs Chromium, so there a missing one is a failure.
export const browserTest = test.skipIf(!executablePath && !process.env.CI);
export const TOKEN = "token-for-the-inspector-test";

interface Tab {
  page: Page;
  /** Every address that the browser asked for. */
  urls: string[];
  /** Uncaught errors, and whatever the content security policy blocked. */
  problems: string[];
}

interface Inspector extends Tab {
  machine: Machine;
  codex: ReturnType<typeof createCodex>;
  origin: string;
  /** Opens the link that `dragoman inspect` prints for these arguments. */
  visit(...args: string[]): Promise<void>;
}

/** A blank tab, in a browser that closes with the test. */
export async function openTab(options: BrowserContextOptions = {}): Promise<Tab> {
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  onTestFinished(() => browser.close());
  const context = await browser.newContext(options);
  const urls: string[] = [];
  const problems: string[] = [];
  context.on("request", (request) => urls.push(request.url()));
  context.on("weberror", (event) => problems.push(event.error().message));
  context.on("console", (message) => /Content Security/.test(message.text()) && problems.push(message.text()));
  return { page: await context.newPage(), urls, problems };
}

/** A running proxy, a Codex that talks to it, and a blank tab. Pass a machine to configure it first. */
export async function openInspector(options: { machine?: Machine; models?: string[] } = {}): Promise<Inspector> {
  const machine = options.machine ?? (await createMachine());
  machine.env.DRAGOMAN_TOKEN = TOKEN;
  const baseUrl = await machine.start(["serve", "--port", "0"]).printed(/http:\S+/);
  const codex = createCodex({ version: "0.177.4", baseUrl, token: TOKEN, models: options.models ?? [CHAT] });
  onTestFinished(codex.close);
  const tab = await openTab();
  const visit = async (...args: string[]): Promise<void> => {
    const { stdout, stderr } = await machine.run("inspect", ...args);
    const link = /http:\S+/.exec(stdout)?.[0];
    if (!link) throw new Error(`dragoman inspect printed no link: ${stdout}${stderr}`);
    await tab.page.goto(link);
  };
  return { ...tab, machine, codex, visit, origin: new URL(baseUrl).origin };
}
