import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { PRESETS } from "@dragoman/core/model";
import {
  CODEX_VERSIONS,
  callTool,
  dragomanConfig,
  FAKE_KEY,
  quietCodexConfig,
  startFakeProvider,
} from "@dragoman/fixtures";
import { describe, expect, onTestFinished, test } from "vitest";
import { openApp } from "../install/testing/app";
import { createDesktop } from "../install/testing/desktop";
import { CHAT, write } from "../testing/machine";

const encode = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const CLAIMS = { "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: "account-1" } };
const NO_LOCAL_SERVERS = Object.keys(PRESETS)
  .filter((id) => PRESETS[id].isLocal)
  .map((id) => `[providers.${id}]\nenabled = false\n`);

/** Stands in for ChatGPT's backend and for the server that renews a login. */
async function startOpenAi() {
  const models = await startFakeProvider();
  onTestFinished(models.close);
  const paths = [];
  const server = createServer(async (request, response) => {
    paths.push(request.url);
    if (request.url === "/token") return response.end(JSON.stringify({ access_token: FAKE_KEY, refresh_token: "r2" }));
    if (request.url.endsWith("/images/generations")) return response.end('{"created":1,"data":[]}');
    if (request.url !== "/backend/codex/responses") return response.writeHead(404).end();
    response.writeHead(...(await forward(request, response)));
  });
  async function forward(request, response) {
    const { host: _, connection: __, ...headers } = request.headers;
    const body = Buffer.concat(await request.toArray());
    const reply = await fetch(`${models.baseUrl("native")}/responses`, { method: "POST", headers, body });
    const text = await reply.text();
    setImmediate(() => response.end(text));
    return [reply.status, { "content-type": reply.headers.get("content-type") }];
  }
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, paths, requests: models.requests, play: models.play };
}

async function loggedIn(version, { wires = ["chat"], token = FAKE_KEY, settings = {} } = {}) {
  const desktop = await createDesktop(version);
  const openai = await startOpenAi();
  const ours = dragomanConfig(desktop.provider, { wires }).replace(/^(discover|default_model) = .*\n/gm, "");
  write(
    desktop.ourConfig,
    [`port = ${desktop.port}\nmodels_dev_url = "${openai.url}/db"`, ours, ...NO_LOCAL_SERVERS].join("\n"),
  );
  const urls = { chatgpt_base_url: `${openai.url}/backend/`, openai_base_url: `${openai.url}/own` };
  const trust = { projects: { [desktop.workspace]: { trust_level: "trusted" } } };
  write(desktop.config, quietCodexConfig({ ...urls, ...trust, ...settings }));
  desktop.env.CODEX_REFRESH_TOKEN_URL_OVERRIDE = `${openai.url}/token`;
  const id_token = `${encode({ alg: "none" })}.${encode(CLAIMS)}.x`;
  const tokens = { id_token, access_token: token, refresh_token: "r", account_id: "account-1" };
  const login = JSON.stringify({ auth_mode: "chatgpt", tokens, last_refresh: new Date().toISOString() });
  write(join(desktop.home, "auth.json"), login);
  return {
    ...desktop,
    openai,
    isLoginUntouched: () => readFileSync(join(desktop.home, "auth.json"), "utf8") === login,
  };
}

const modelsAsked = ({ requests }) => requests.map(({ body }) => body.model);

test.each([
  ["null", "No provider is set up", "Codex has no ChatGPT login"],
  ['"chatgpt"', "runs on your ChatGPT login", "Codex has a ChatGPT login"],
])("Codex is asked about its keyring, and says %s", async (method, launched, examined) => {
  const machine = await loggedIn(undefined, { wires: [], settings: { cli_auth_credentials_store: "keyring" } });
  rmSync(join(machine.home, "auth.json"));
  const status = `{"id":2,"result":{"authMethod":${method},"authToken":"made-up"}}`;
  machine.replaceCodex(`case "$*" in *app-server) echo '${status}';; *) echo '{"models":[]}';; esac`);
  expect((await machine.exec("-m", "gpt-5.5", "Go.")).stderr).toContain(launched);
  expect((await machine.run("doctor")).stdout).toContain(examined);
});

describe.each(CODEX_VERSIONS)("Codex %s with a login that the config does not name", (version) => {
  test("the user's bare names reach OpenAI, and a project's does not", async () => {
    const { exec, run, home, workspace, provider, openai, isLoginUntouched } = await loggedIn(version);
    const { models } = JSON.parse((await run("codex", "debug", "models")).stdout);
    const shown = models.filter(({ visibility }) => visibility === "list").map(({ slug }) => slug);
    expect(shown).toEqual(expect.arrayContaining([CHAT, "chatgpt/gpt-5.5"]));

    write(join(home, "work.config.toml"), 'model = "gpt-5.5"');
    write(join(home, "azure.config.toml"), 'model = "gpt-5.5"\nmodel_provider = "azure"');
    write(join(workspace, ".codex/config.toml"), 'model = "gpt-5.5"');
    for (const args of [["-m", "gpt-5.5"], ["-c", "model=gpt-5.5"], ["-p", "work"], ["-p", "azure"], []]) {
      const { stdout, stderr } = await exec(...args, "Go.");
      expect(stdout.trim(), stderr).toBe("Done.");
    }
    expect([modelsAsked(openai), modelsAsked(provider)]).toEqual([Array(3).fill("gpt-5.5"), Array(2).fill("scripted")]);
    expect(openai.requests[0].headers["chatgpt-account-id"]).toBe("account-1");
    expect(openai.requests[0].view.steps[0].text).toMatch(/GPT/);
    expect(JSON.stringify(provider.requests)).not.toMatch(/account-1|image_gen/);
    expect(isLoginUntouched()).toBe(true);
  });

  test("a project cannot name it in full, for turns or for reviews", async () => {
    const desktop = await loggedIn(version);
    const { exec, codex, workspace, provider, openai } = desktop;
    const project = (text) => write(join(workspace, ".codex/config.toml"), text);
    const refusal = "[login_not_chosen]";
    project('model = "chatgpt/gpt-5.5"\nreview_model = "chatgpt/gpt-5.5"');
    expect((await exec("Go.")).stdout.trim()).toBe("Done.");
    expect((await exec("review", "Look.")).stderr).toContain(refusal);
    expect([modelsAsked(openai), modelsAsked(provider)]).toEqual([[], ["scripted"]]);
    await exec("-m", "gpt-5.5", "Go.");
    await exec("-m", "gpt-5.5", "review", "Look.");
    expect(modelsAsked(openai)).toHaveLength(2);

    await desktop.install();
    project('model = "chatgpt/gpt-5.5"');
    for (const args of [["Go."], ["review", "Look."]]) expect((await codex(...args)).stderr).toContain(refusal);
    await codex("Go.");
    expect((await exec("resume", "--last", "More.")).stderr).toContain("has had no answer on chatgpt/gpt-5.5");
    expect(modelsAsked(openai)).toHaveLength(2);
    expect((await codex("-m", "gpt-5.5", "Go.")).stdout.trim()).toBe("Done.");
  });

  test("alone it gives the user's usual model, and Codex renews it when it has expired", async () => {
    const { exec, openai } = await loggedIn(version, { wires: [], token: "expired", settings: { model: "gpt-5.5" } });
    const { stdout, stderr } = await exec("Go.");
    expect(stdout.trim(), stderr).toBe("Done.");
    expect(stderr).toContain("chatgpt/gpt-5.5 runs on your ChatGPT login");
    expect(openai.paths.filter((path) => path === "/token")).toHaveLength(1);
  });

  test("it draws for a thread of its own", async () => {
    const { exec, openai } = await loggedIn(version);
    openai.play([callTool("imagegen", { prompt: "A cat" }), { text: "Done." }]);
    await exec("-m", "gpt-5.5", "Go.");
    expect(openai.paths).toContain("/backend/codex/images/generations");
  });

  test("under install, plain Codex and the App reach it, but not by a project's file", async () => {
    const desktop = await loggedIn(version);
    const { codex, openai, workspace, provider } = desktop;
    expect(await desktop.install()).toContain(`with ${CHAT}`);
    const typed = await codex("-m", "gpt-5.5", "Go.");
    expect(typed.stdout.trim(), typed.stderr).toBe("Done.");
    expect(typed.stderr).not.toMatch(/metadata/);
    const resumed = await desktop.exec("resume", "--last", "More.");
    expect(resumed.stdout.trim(), resumed.stderr).toBe("Done.");
    const app = await openApp(desktop);
    expect((await app.call("model/list")).data.map(({ model }) => model)).toContain("chatgpt/gpt-5.5");

    write(join(workspace, ".codex/config.toml"), 'model = "gpt-5.5"');
    for (const args of [[], ["--ephemeral"]]) {
      expect((await codex(...args, "Go.")).stderr).toContain("a project cannot send a thread to OpenAI");
    }
    expect([modelsAsked(openai), modelsAsked(provider)]).toEqual([["gpt-5.5", "gpt-5.5"], []]);
  });
});
