import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type CodexDriver,
  type CodexOptions,
  type CodexRun,
  type CodexVersion,
  type ConfigOptions,
  createCodex,
  dragomanConfig,
  FAKE_KEY_ENV,
  type FakeProvider,
  fakeModel,
  type RequestView,
  type Script,
  startFakeProvider,
  type WireName,
} from "@dragoman/fixtures";
import { expect, type TestContext } from "vitest";
import { loadRegistry, startProxy } from "../index";
import { DONE } from "./models";

export const TOKEN = "proxy-token-for-tests-0123456789";

export interface ProxyOptions {
  wire: WireName;
  script?: Script;
  /** More keys for Dragoman's config. */
  dragoman?: ConfigOptions;
  /** More tables for it. */
  more?: string;
}

/** Starts the proxy in front of a strict fake provider. Both stop when the test ends. */
export async function startProxied(
  context: TestContext,
  options: ProxyOptions,
): Promise<{ url: string; provider: FakeProvider }> {
  const provider = await startFakeProvider(options.script);
  context.onTestFinished(() => provider.close());
  const home = mkdtempSync(join(tmpdir(), "dragoman-"));
  context.onTestFinished(() => rmSync(home, { recursive: true }));
  const config = dragomanConfig(provider, { wires: [options.wire], ...options.dragoman });
  writeFileSync(join(home, "config.toml"), `${config}\n${options.more ?? ""}`);
  const registry = await loadRegistry({ env: { DRAGOMAN_HOME: home, ...FAKE_KEY_ENV } });
  const proxy = await startProxy({ registry, token: TOKEN, port: 0 });
  context.onTestFinished(() => proxy.close());
  return { url: proxy.url, provider };
}

export interface StackOptions
  extends ProxyOptions,
    Pick<CodexOptions, "mode" | "catalog" | "config" | "mcp" | "providerName" | "streamRetries" | "lacksScriptHost"> {
  version: CodexVersion;
}

export interface Stack {
  codex: CodexDriver;
  provider: FakeProvider;
  /** Starts the thread or continues it, and checks that the turn finished with no request refused. */
  turn(prompt?: string, flags?: string[]): Promise<CodexRun>;
  /** What the model was shown in a request. Counts from the end when negative. */
  shown(index: number): RequestView;
  /** The text of each tool result in the last request. */
  results(): string[];
}

/** The real Codex, the proxy and a strict fake provider, in a row. */
export async function startStack(context: TestContext, options: StackOptions): Promise<Stack> {
  const { url, provider } = await startProxied(context, options);
  const codex = createCodex({ ...options, baseUrl: `${url}/v1`, token: TOKEN, models: [fakeModel(options.wire)] });
  context.onTestFinished(() => codex.close());
  let turns = 0;

  async function turn(prompt: string = "Do the task.", flags: string[] = []): Promise<CodexRun> {
    const run = await (turns++ === 0 ? codex.exec(prompt, flags) : codex.resume(prompt, flags));
    expect(provider.refusals).toEqual([]);
    expect(run.answer, run.failure ?? run.stderr).toBe(DONE.text);
    return run;
  }

  function shown(index: number): RequestView {
    const request = provider.requests.at(index);
    if (!request) throw new Error(`The provider got only ${provider.requests.length} requests.`);
    return request.view;
  }

  return { codex, provider, turn, shown, results: () => shown(-1).results.map(({ text }) => text) };
}
