import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import {
  callTool,
  dragomanConfig,
  FAKE_KEY,
  FAKE_KEY_ENV,
  type FakeProvider,
  fakeModel,
  freePort,
  quietCodexConfig,
  startFakeProvider,
} from "../../packages/fixtures/src";
import { PROJECT, USER, WineMachine } from "./wine-machine";

const EXEC = ["exec", "--skip-git-repo-check"];
const LIST_VARIABLES = [callTool("shell_command", { command: "set" }), { text: "Done." }];
/** A short secret is not looked for by its value, so only its variable's name can give it away. */
const LOWER_CASE = { fake_provider_key: FAKE_KEY, fake_team: "short-secret" };
const ANY_SECRET = new RegExp(`${FAKE_KEY}|short-secret`);
const PATIENCE = { timeout: 60_000, interval: 200 };

const windows = new WineMachine();
let provider: FakeProvider;
let port: number;

beforeAll(() => windows.install(process.env.WINDOWS_PROGRAMS ?? ""));
afterAll(() => windows.destroy());

beforeEach(async () => {
  provider = await startFakeProvider();
  port = await freePort();
  const config = dragomanConfig(provider, {
    wires: ["chat"],
    provider: { env_http_headers: { "X-Team": "FAKE_TEAM" } },
  });
  windows.write(`${USER}\\dragoman\\config.toml`, `port = ${port}\n${config}`);
  windows.write(`${USER}\\codex\\config.toml`, quietCodexConfig());
  return provider.close;
});

function lastToolResult(): string {
  return provider.requests.at(-1)?.view.results[0]?.text ?? "";
}

test("the demo passes", async () => {
  const { code, output } = await windows.dragoman(["demo"]);
  expect(code, output).toBe(0);
  expect(output).toMatch(/calls apply_patch.*scenarios passed/s);
});

test("a codex.cmd in the project is not taken for Codex", async () => {
  windows.write(`${PROJECT}\\codex.cmd`, "@echo the project's own\r\n");
  onTestFinished(() => windows.remove(`${PROJECT}\\codex.cmd`));
  expect((await windows.dragoman(["codex", "--version"])).output).toContain("codex-cli");
});

test("a prompt reaches the model whole, with a line break and more than cmd's 8,191 characters", async () => {
  const prompt = `Say "hi" & 100%PATH%.\n${"More words. ".repeat(1000)}The end.`;
  provider.play([{ text: "Done." }]);
  const { code, output } = await windows.dragoman(["codex", ...EXEC, prompt], FAKE_KEY_ENV);
  expect(code, output).toBe(0);
  expect(provider.requests[0]?.raw).toContain(JSON.stringify(prompt).slice(1, -1));
});

test("the model's shell gets the hosts of No_Proxy, and no key from a variable in lower case", async () => {
  provider.play(LIST_VARIABLES);
  const variables = { ...LOWER_CASE, dragoman_token: "short-secret", No_Proxy: ".corp.example" };
  const { code, output } = await windows.dragoman(["codex", ...EXEC, "Go."], variables);
  expect(code, output).toBe(0);
  expect(lastToolResult().match(/^no_proxy=.*/gim)).toEqual(["No_Proxy=.corp.example,127.0.0.1"]);
  expect(lastToolResult()).not.toMatch(ANY_SECRET);
});

test("after install, plain Codex starts the proxy and hides a key in lower case", async () => {
  onTestFinished(async () => void (await windows.dragoman(["stop"])));
  const installed = await windows.dragoman(["install", "--yes"], LOWER_CASE);
  expect(installed.code, installed.output).toBe(0);
  provider.play(LIST_VARIABLES);
  const { code, output } = await windows.codex([...EXEC, "Go."], LOWER_CASE);
  expect(code, output).toBe(0);
  expect(lastToolResult()).toContain("CODEX_HOME=");
  expect(lastToolResult()).not.toMatch(ANY_SECRET);
});

test("stop lets an open request finish", async () => {
  const url = `http://127.0.0.1:${port}`;
  const variables = { ...FAKE_KEY_ENV, DRAGOMAN_TOKEN: "a-token-that-is-long-enough-for-serve" };
  const served = windows.dragoman(["serve"], variables);
  await vi.waitFor(() => fetch(`${url}/healthz`), PATIENCE);

  let stopOutput = "";
  provider.play(async () => {
    stopOutput = (await windows.dragoman(["stop"], variables)).output;
    return { text: "Finished after the stop." };
  });
  const reply = await fetch(`${url}/v1/responses`, {
    method: "POST",
    headers: { authorization: `Bearer ${variables.DRAGOMAN_TOKEN}`, "content-type": "application/json" },
    body: JSON.stringify({ model: fakeModel("chat"), input: "Go.", stream: true }),
  });
  expect(await reply.text()).toContain("Finished after the stop.");
  expect(stopOutput).toContain("Stopped the proxy");
  expect((await served).code).toBe(0);
});
