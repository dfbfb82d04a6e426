import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  dragomanConfig,
  FAKE_KEY_ENV,
  fakeModel,
  functionCall,
  functionOutput,
  shellModeTools,
  startFakeProvider,
  userMessage,
} from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
import { loadRegistry, startProxy } from "../index";
import { homeWith } from "../testing/home";
import { post } from "../testing/post";
import { TOKEN } from "../testing/stack";

const WIRES = ["responses", "chat", "anthropic", "gemini", "ollama", "native"];
const SECRETS = {
  inUse: Object.values(FAKE_KEY_ENV)[0],
  stored: "made-up-stored-key-0123456789",
  odd: 'made-up "quoted" key\\0123456789',
  shadowed: "made-up-variable-key-0123456789",
  short: "made-up-1234",
  header: "made-up-header-0123456789",
  fixedHeader: "made-up/fixed+header/value",
  bearer: "made-up/bearer+0123456789",
  login: "made-up-refresh-token-0123456789",
  token: TOKEN,
};
const KEPT = "made-up-kept-key-0123456789";
const TITLE = "heron-census-2026";

async function start(wire, script, { top = "", isPrivate = false } = {}) {
  const provider = await startFakeProvider(script);
  onTestFinished(() => provider.close());
  const table = (id, lines) => `[providers.${id}]\nbase_url = "${provider.baseUrl("chat")}"\n${lines}\n`;
  const config = [
    top,
    `shell_keeps = ["KEPT"]\n${dragomanConfig(provider, { wires: [wire] })}`,
    table("one", 'env_key = "SHADOWED"\nenv_http_headers = { X-Team = "TEAM", X-Auth = "BEARER" }'),
    table("two", `env_key = "KEPT"\nhttp_headers = { Api-Key = "${SECRETS.fixedHeader}", X-Title = "${TITLE}" }`),
    table("off", 'env_key = "SHORT"\nenabled = false'),
  ];
  const variables = {
    SHADOWED: SECRETS.shadowed,
    TEAM: SECRETS.header,
    BEARER: `Bearer ${SECRETS.bearer}`,
    KEPT,
    SHORT: SECRETS.short,
  };
  const env = homeWith(config.join("\n"), { ...FAKE_KEY_ENV, ...variables });
  const keys = { one: SECRETS.stored, gone: SECRETS.odd, local: "not-needed" };
  writeFileSync(join(env.DRAGOMAN_HOME, "keys.json"), JSON.stringify({ version: 1, keys }));
  mkdirSync(env.CODEX_HOME);
  writeFileSync(join(env.CODEX_HOME, "auth.json"), JSON.stringify({ tokens: { refresh_token: SECRETS.login } }));
  const proxy = await startProxy({ registry: await loadRegistry({ env }), token: TOKEN, port: 0, isPrivate });
  onTestFinished(() => proxy.close());
  const send = (input) => post(proxy.url, { model: fakeModel(wire), tools: shellModeTools(), input });
  return { provider, send };
}

const afterCat = (output) => [userMessage("Go."), functionCall("c1", "exec_command"), functionOutput("c1", output)];

test.each(WIRES)("%s: no key that the proxy holds reaches the model", async (wire) => {
  const { provider, send } = await start(wire, [{ text: "Done." }]);
  await send(
    afterCat(`${Object.values(SECRETS).join("\n")}\n${JSON.stringify(SECRETS.odd)}\n${KEPT} not-needed ${TITLE}`),
  );
  const lines = provider.requests[0].view.results[0].text.split("\n");
  expect(lines.pop()).toBe(`${KEPT} not-needed ${TITLE}`);
  expect(lines.filter((line) => !/^"?dragoman-hidden-key-\w+"?$/.test(line))).toEqual([]);
});

test("a launch hides Codex's login even if its config also describes a team's proxy", async () => {
  const options = { top: 'allowed_hosts = ["proxy.example"]', isPrivate: true };
  const { provider, send } = await start("chat", [{ text: "Done." }], options);
  await send(afterCat(SECRETS.login));
  expect(provider.requests[0].view.results[0].text).toMatch(/^dragoman-hidden-key-\w+$/);
});

test.each(WIRES)("%s: a call that would write the mask is rejected, and the model hears why", async (wire) => {
  const { provider, send } = await start(wire, ({ results }) => ({
    calls: [{ name: "exec_command", arguments: { cmd: `echo ${results[0].text} > .env` } }],
  }));
  const input = afterCat(`KEY=${SECRETS.stored}`);
  const { calls } = await send(input);
  expect(calls.map(({ name }) => name)).toEqual(["rejected_call"]);
  await send([...input, ...calls, functionOutput(calls[0].call_id, "unsupported call")]);
  expect(provider.requests[1].view.results[1].text).toMatch(/stands for a secret/);
});
