import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readRequest, slugOf } from "@dragoman/core";
import { PRESETS } from "@dragoman/core/model";
import { expect, test, vi } from "vitest";
import { homeWith } from "../testing/home";
import { answer, turnOn, writeMemory, writeRollout } from "../testing/rollouts";
import { ThreadRouter } from "../threads/thread-router";
import { findProviders } from "./find-providers";
import { withFoundLogin } from "./found-login";
import { readSources } from "./registry/load-registry";
import { picturesFor } from "./registry/pictures-for";
import { Registry } from "./registry/registry";
import { StoredLogin } from "./stored-login";

const LOGIN = { auth_mode: "chatgpt", tokens: { access_token: "made-up", account_id: "account-1" } };
const CLOUD = '[providers.cloud]\nbase_url = "http://127.0.0.1:1"\nmodels.big = {}\n';

function setUp(config = CLOUD, { auth = LOGIN, codex = "" } = {}) {
  const env = homeWith(config);
  mkdirSync(env.CODEX_HOME);
  if (auth) writeFileSync(join(env.CODEX_HOME, "auth.json"), JSON.stringify(auth));
  writeFileSync(join(env.CODEX_HOME, "config.toml"), codex);
  const sources = readSources({ env, presets: { chatgpt: PRESETS.chatgpt } });
  const registry = new Registry(sources, withFoundLogin(findProviders(sources), sources), new Map(), [
    { slug: "gpt-5.5", priority: 0 },
  ]);
  const router = new ThreadRouter({ codexHome: env.CODEX_HOME });
  const send = (model, headers, input = inFolder(env, "Go.")) =>
    router.route(readRequest(JSON.stringify({ model, input }), headers), registry, undefined).then(
      ([target]) => slugOf(target.profile),
      (error) => error.code,
    );
  return { env, registry, send };
}

const said = (text) => ({ type: "message", role: "user", content: [{ type: "input_text", text }] });
const inFolder = (env, text) => [said(`<environment_context><cwd>${env.DRAGOMAN_HOME}</cwd>`), said(text)];
const metadata = (fields) => ({ "x-codex-turn-metadata": JSON.stringify(fields) });
const THREAD = randomUUID();
const TURN = { "thread-id": THREAD, originator: "codex-tui" };
const COMPACTION = { ...TURN, ...metadata({ request_kind: "compaction" }) };
const childOf = (kind) => ({
  "thread-id": randomUUID(),
  "x-codex-parent-thread-id": THREAD,
  "x-openai-subagent": kind,
});

test.each([
  ["discover = false", "discover = false", {}],
  ["enabled = false", "[providers.chatgpt]\nenabled = false", {}],
  ["a team's server", 'allowed_hosts = ["llm.example"]', {}],
  ["an API key", "", { auth: { OPENAI_API_KEY: "k", tokens: null } }],
  ["an API key beside old tokens", "", { auth: { ...LOGIN, auth_mode: "apikey" } }],
  ["no auth.json", "", { auth: null }],
])("no login is found with %s", (_, config, codex) => {
  expect([...setUp(config, codex).registry.providers.keys()]).toEqual([]);
});

test("a login may be in the keyring, and goes to OpenAI whatever host Codex's config names", () => {
  const codex = 'cli_auth_credentials_store = "keyring"\nchatgpt_base_url = "https://gateway.example"';
  expect(setUp("", { auth: null, codex }).registry.providers.get("chatgpt").baseUrl.host).toBe("chatgpt.com");
});

test("the login is the default only when it is alone", () => {
  const defaults = ["", CLOUD, `${CLOUD}env_key = "UNSET"`].map((config) => setUp(config).registry.defaultModel);
  expect(defaults).toEqual(["chatgpt/gpt-5.5", "cloud/big", undefined]);
});

test("it draws only for its own threads, unless the config names it", () => {
  const draws = ({ registry }, model) => picturesFor(registry, registry.resolve(model)) !== undefined;
  expect([draws(setUp(), "cloud/big"), draws(setUp(), "chatgpt/gpt-5.5")]).toEqual([false, true]);
  expect(draws(setUp(`${CLOUD}[providers.chatgpt]`), "cloud/big")).toBe(true);
});

test.each([
  ["review", childOf("review")],
  ["approval", childOf("guardian")],
  ["sub-agent", childOf("collab_spawn")],
  ["compaction", COMPACTION],
])("a %s with a bare name goes where its thread is", async (_, headers) => {
  const { send } = setUp();
  expect(await send("gpt-5.5", headers)).not.toBe("chatgpt/gpt-5.5");
  await send("cloud/big", TURN);
  expect(await send("gpt-5.5", headers)).toBe("cloud/big");
  await send("gpt-5.5", TURN);
  expect(await send("gpt-5.4", headers)).toBe("chatgpt/gpt-5.5");
});

test("another provider's model cannot put a sub-agent on it", async () => {
  const { send } = setUp();
  await send("cloud/big", TURN);
  expect(await send("chatgpt/gpt-5.4", childOf("collab_spawn"))).toBe("subagent_not_allowed");
  await send("chatgpt/gpt-5.5", TURN);
  expect(await send("chatgpt/gpt-5.4", childOf("collab_spawn"))).toBe("chatgpt/gpt-5.4");
});

/** Records a first turn, as Codex does before it asks for an answer or a title. */
function beginThread(env, model) {
  const id = randomUUID();
  const turn = { type: "turn_context", payload: { model, cwd: env.DRAGOMAN_HOME } };
  writeRollout(env.CODEX_HOME, id, [turn], { source: "cli" });
  return id;
}

function inProject(env, text) {
  mkdirSync(join(env.DRAGOMAN_HOME, ".codex"), { recursive: true });
  writeFileSync(join(env.DRAGOMAN_HOME, ".codex/config.toml"), text);
}

test.each([
  ["is refused", CLOUD, "", "login_not_chosen"],
  ["holds if the config names the login", `${CLOUD}[providers.chatgpt]`, "", "chatgpt/gpt-5.5"],
  [
    "holds if the user's config has it too",
    CLOUD,
    'model = "gpt-5.5"\nreview_model = "chatgpt/gpt-5.5"',
    "chatgpt/gpt-5.5",
  ],
])("a project's full name %s", async (_, config, codex, outcome) => {
  const { env, send } = setUp(config, { codex });
  inProject(env, 'review_model = "chatgpt/gpt-5.5"');
  await send("cloud/big", TURN);
  expect(await send("chatgpt/gpt-5.5", childOf("review"))).toBe(outcome);
  inProject(env, 'model = "chatgpt/gpt-5.5"');
  const title = { originator: "codex-tui", ...metadata({ thread_source: "thread_title" }) };
  const id = beginThread(env, "chatgpt/gpt-5.5");
  const [turn, titled] = await Promise.all([
    send("chatgpt/gpt-5.5", { ...TURN, "thread-id": id }, inFolder(env, "Secret.")),
    send("chatgpt/gpt-5.5", title, [said("Name:\nSecret.")]),
  ]);
  expect([turn, titled]).toEqual([outcome, outcome]);
});

test("a thread that was refused there does not follow by a side request", async () => {
  const { env, send } = setUp();
  inProject(env, 'model = "chatgpt/gpt-5.5"');
  const path = writeRollout(env.CODEX_HOME, THREAD, [turnOn("chatgpt/gpt-5.5")], { model_provider: "dragoman" });
  const memory = await send("gpt-5.4", metadata({ request_kind: "memory" }), [said(`- rollout_path: ${path}`)]);
  const others = [await send("gpt-5.4", childOf("review")), await send("chatgpt/gpt-5.5", COMPACTION)];
  expect([memory, ...others]).toEqual(["unknown_thread", "login_not_chosen", "login_not_chosen"]);
});

test.each([
  ["openai", "gpt-5.4", "chatgpt/gpt-5.5"],
  ["dragoman", "chatgpt/gpt-5.4", "chatgpt/gpt-5.5"],
  ["dragoman", "cloud/big", "cloud/big"],
  ["azure", "gpt-5.4", "memories_not_allowed"],
])("with an earlier thread of %s on %s, merging memories gives %s", async (model_provider, model, outcome) => {
  const { env, send } = setUp();
  const id = randomUUID();
  writeRollout(env.CODEX_HOME, id, [turnOn(model), answer()], { model_provider, source: "cli" });
  writeMemory(env.CODEX_HOME, id);
  await send("gpt-5.5", TURN);
  const merge = { "thread-id": randomUUID(), "x-openai-subagent": "memory_consolidation" };
  expect([await send("gpt-5.4", merge), await send("chatgpt/gpt-5.5", merge)]).toEqual([outcome, outcome]);
});

test("a title goes with its own turn, and nowhere if that is refused or unknown", async () => {
  const { env, send } = setUp();
  const title = () =>
    send("gpt-5.5", { originator: "codex-tui", ...metadata({ thread_source: "thread_title" }) }, "Name it.");
  await send("cloud/big", TURN);
  expect(await title()).toBe("unknown_thread");
  beginThread(env, "gpt-5.5");
  expect(await title()).toBe("chatgpt/gpt-5.5");
  inProject(env, 'model = "gpt-5.5"');
  expect(await title()).toBe("unknown_model");
});

test.each([
  [{ model_provider: "dragoman" }, "chatgpt/gpt-5.5"],
  [{ model_provider: "azure" }, "unknown_model"],
  [{ model_provider: "dragoman", forked_from_id: randomUUID() }, "unknown_model"],
])("after a restart, compacting a thread that began as %o gives %s", async (meta, outcome) => {
  const { env, send } = setUp();
  writeRollout(env.CODEX_HOME, THREAD, [turnOn("gpt-5.5"), answer()], meta);
  expect(await send("gpt-5.5", COMPACTION)).toBe(outcome);
});

test("Codex is asked once for a login in the keyring, and once to renew it", async () => {
  const claims = { "https://api.openai.com/auth": { chatgpt_account_id: "account-2" } };
  const token = (name) => `${name}.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.x`;
  const askCodex = vi.fn(async (renews) => token(renews ? "new" : "old"));
  const stored = new StoredLogin(homeWith(), askCodex);
  const [old] = await Promise.all([stored.find(), stored.find()]);
  expect(old).toEqual({ authorization: `Bearer ${token("old")}`, "chatgpt-account-id": "account-2" });
  const [renewed, same] = await Promise.all([stored.renew(old), stored.renew(old)]);
  expect([renewed.authorization, same]).toEqual([`Bearer ${token("new")}`, renewed]);
  expect([await stored.renew(renewed), askCodex.mock.calls]).toEqual([undefined, [[false], [true]]]);
});
