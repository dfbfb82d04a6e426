import { PRESETS } from "@dragoman/core/model";
import { expect, onTestFinished, test } from "vitest";
import { probeProvider } from "../providers/probe";
import { loadRegistry, refreshRegistry } from "../providers/registry/load-registry";
import { ApiClient } from "../services/search/api-client";
import { SEARCH_APIS } from "../services/search/apis";
import { homeWith } from "../testing/home";
import { startJsonServer } from "../testing/json-server";
import { call, post } from "../testing/post";
import { startWith } from "../testing/start-with";
import { UpstreamClient } from "../upstream/client";

const RANDOM = [process.execPath, "-e", "console.log(crypto.randomUUID())"];
const COMMAND = `key_command = ${JSON.stringify(RANDOM)}`;
const ANSWER = { choices: [{ message: { role: "assistant", content: "Done." }, finish_reason: "stop" }] };
const configOf = (url, lines, top = "discover = false") =>
  `${top}\n[providers.corp]\nbase_url = "${url}/v1"\n${lines}\n`;
const keysSent = ({ requests }) => requests.map(({ headers }) => headers.authorization);

function refuse({ response, headers }, status = 401) {
  response.statusCode = status;
  return { error: { message: `No entry for ${headers.authorization?.slice(7)} of ${headers["x-team"]}` } };
}

test("headers replace the wire's own in any letter case, on turns, lists and probes", async () => {
  const host = await startJsonServer({ "/v1/models": { data: [{ id: "m" }] }, "/api.json": {} });
  const lines = `wire = "anthropic"\nenv_key = "KEY"\ndrop_stale_thinking = true
    http_headers = { "Anthropic-Version" = "v9", "User-Agent" = "corp", "X-Team" = "fixed", "X-Spare" = "kept" }
    env_http_headers = { "x-TEAM" = "TEAM", "X-Spare" = "BLANK", "X-None" = "UNSET" }`;
  const config = configOf(host.url, lines, `models_dev_url = "${host.url}/api.json"`);
  const env = homeWith(config, { KEY: "k", TEAM: "herons\r\n", BLANK: " " });
  const registry = await loadRegistry({ env, presets: {} });
  await probeProvider(registry.providers.get("corp"), env);
  await post((await startWith(configOf(host.url, lines), { KEY: "k", TEAM: "herons" })).url, { model: "corp/m" });
  const own = host.requests.filter(({ path }) => path !== "/api.json");
  expect(own.map(({ path }) => path).slice(0, 3)).toEqual(["/v1/models", "/v1/messages", "/v1/messages"]);
  for (const { headers } of own) {
    expect(headers).toMatchObject({
      "anthropic-version": "v9",
      "user-agent": "corp",
      "x-team": "herons",
      "x-spare": "kept",
      "x-api-key": "k",
    });
    expect(headers).not.toHaveProperty("x-none");
  }
  for (const { path, headers } of host.requests) expect("x-team" in headers).toBe(path !== "/api.json");
});

test.each([401, 403])("after a %i the command runs again, before the route moves on", async (status) => {
  const host = await startJsonServer({
    "/v1/chat/completions": (request) => (host.requests.length === 2 ? refuse(request, status) : ANSWER),
  });
  const spare = `[providers.spare]\nbase_url = "${host.url}/spare"\n[routes.r]\nmodels = ["corp/m", "spare/m"]`;
  const { url } = await startWith(configOf(host.url, `${COMMAND}\n${spare}`));
  for (let turn = 0; turn < 3; turn++) expect((await post(url, { model: "r" })).raw).toContain("Done.");
  const [first, , renewed] = keysSent(host);
  expect(keysSent(host)).toEqual([first, first, renewed, renewed]);
  expect(renewed).not.toBe(first);
});

test("a second refusal fails the turn, and neither its error nor its trace shows a secret", async () => {
  const host = await startJsonServer({ "/v1/chat/completions": refuse });
  const config = configOf(host.url, `${COMMAND}\nenv_http_headers = { X-Team = "TEAM" }`);
  const { url } = await startWith(config, { TEAM: "grey-herons" });
  const { raw } = await post(url, { model: "corp/m" });
  const trace = await call(`${url}/api/traces/${/dragoman inspect (\w+)/.exec(raw)?.[1]}`);
  expect(host.requests).toHaveLength(2);
  for (const text of [raw, trace.raw]) {
    expect(text).toContain("No entry for");
    for (const secret of ["grey-herons", ...keysSent(host).map((header) => header.slice(7))])
      expect(text).not.toContain(secret);
  }
});

test("a command that fails says so, and a route moves on", async () => {
  const host = await startJsonServer({ "/spare/chat/completions": ANSWER });
  const spare = `[providers.spare]\nbase_url = "${host.url}/spare"\n[routes.r]\nmodels = ["corp/m", "spare/m"]`;
  const { url } = await startWith(configOf(host.url, `key_command = ["no-such-vault"]\n${spare}`));
  expect((await post(url, { model: "corp/m" })).raw).toContain("no-such-vault was not found");
  expect((await post(url, { model: "r" })).raw).toContain("Done.");
});

test("a preset's command and variables serve its vendor, and no gateway that takes the preset", async () => {
  const acme = { ...PRESETS.groq, keyCommand: RANDOM, headers: { "X-Beta": "a" }, envHeaders: { "X-Org": "ORG" } };
  const config = `discover = false\n[providers.acme]\nhttp_headers = { x-beta = "b, a" }
    [providers.other]\npreset = "acme"\nbase_url = "https://gateway.example/v1"`;
  const { providers } = await loadRegistry({ env: homeWith(config, { ORG: "o" }), presets: { acme } });
  expect(providers.get("acme")).toMatchObject({ isUsable: true, keyCommand: { argv: RANDOM } });
  expect(providers.get("acme").headers.values).toEqual({ "x-beta": "a,b", "x-org": "o" });
  expect(providers.get("other").keyCommand).toBeUndefined();
  expect(providers.get("other").headers.values).toEqual({ "x-beta": "a" });
});

test.each([
  ['http_headers = { "X-Key: hunter22" = "" }', "bad name in entry 1"],
  ['http_headers = { X-Key = "hunter22\\nX-More: 1" }', "one line of ASCII for x-key"],
  ['http_headers = { X-Key = "hunter22", x-key = "2" }', "x-key twice"],
  ['http_headers = { Host = "hunter22" }', "cannot set host"],
  ['env_http_headers = { X-Key = "sk-hunter22" }', "a variable's name"],
  ['env_http_headers = { X-Key = "BROKEN" }', "one line of ASCII in the variable"],
  ['key_command = "echo hunter22"', "a list in square brackets"],
  ['key_command = ["echo hunter22"]', "each word"],
  ['key_command = ["./vault", "hunter22"]', "its whole path"],
  ["key_command = []", "needs a program"],
])("%s is refused without its secret", async (line, wanted) => {
  const env = homeWith(configOf("http://127.0.0.1:9", line), { BROKEN: "hunter22\nmore" });
  const { message } = await loadRegistry({ env }).catch((error) => error);
  expect(message).toContain(wanted);
  expect(message).not.toContain("hunter22");
});

test("a provider's own search API gets its headers and a renewed key", async () => {
  const host = await startJsonServer({
    "/v1/search": (request) => (host.requests.length === 1 ? refuse(request) : { search_results: [] }),
  });
  const env = homeWith(configOf(host.url, `${COMMAND}\nhttp_headers = { X-Team = "herons" }`));
  const { providers } = await loadRegistry({ env });
  const upstream = new UpstreamClient(env);
  onTestFinished(() => upstream.close());
  const { signal } = new AbortController();
  const job = { signal, send: (_, call) => upstream.send({ ...call, stallMs: 10_000, signal }) };
  await new ApiClient(SEARCH_APIS["kimi-plan"], providers.get("corp"), job).search({ text: "a", domains: [], days: 0 });
  expect(new Set(keysSent(host)).size).toBe(2);
  expect(host.requests.map(({ headers }) => headers["x-team"])).toEqual(["herons", "herons"]);
});

const LAPSED = { error: { code: "invalid_api_key", message: "Incorrect API key provided." } };
const inStream = ({ response }) =>
  void response.writeHead(200, { "content-type": "text/event-stream" }).end(`data: ${JSON.stringify(LAPSED)}\n\n`);

test.each([
  ["a 200", () => LAPSED],
  ["a stream", inStream],
])("a key that is refused inside %s is renewed, and only once", async (_name, refusal) => {
  const host = await startJsonServer({
    "/v1/chat/completions": (request) => (host.requests.length === 2 ? ANSWER : refusal(request)),
  });
  const { url } = await startWith(configOf(host.url, COMMAND));
  expect((await post(url, { model: "corp/m" })).raw).toContain("Done.");
  expect((await post(url, { model: "corp/m" })).raw).toContain("Incorrect API key");
  const [first, second, , third] = keysSent(host);
  expect(keysSent(host)).toEqual([first, second, second, third]);
  expect(new Set([first, second, third]).size).toBe(3);
});

test("a first start waits for a slow command's list, and a proxy fetches it in the background", async () => {
  const host = await startJsonServer({ "/v1/models": { data: [{ id: "m" }] } });
  const slow = JSON.stringify([process.execPath, "-e", "setTimeout(console.log, 3500, 'a-key')"]);
  const home = () => homeWith(configOf(host.url, `key_command = ${slow}`, 'models_dev_url = ""'));
  const told = [];
  const [launch, proxy] = await Promise.all([
    loadRegistry({ env: home(), presets: {}, tell: (line) => told.push(line) }),
    loadRegistry({ env: home(), presets: {}, isServing: true }),
  ]);
  expect([launch.defaultModel, told]).toEqual(["corp/m", ["waiting for the key command of corp."]]);
  expect((await refreshRegistry(proxy)).defaultModel).toBe("corp/m");
});

test("the variables of headers are secret, at a provider that is off too", async () => {
  const off = '[providers.off]\nenabled = false\nenv_http_headers = { X-Team = "IDLE" }';
  const lines = `env_http_headers = { X-Team = "TEAM", X-Unit = "KEPT" }\n${off}`;
  const config = configOf("http://127.0.0.1:9", lines, 'discover = false\nshell_keeps = ["KEPT"]');
  const { secretVariables, keyHolders } = await loadRegistry({ env: homeWith(config, { IDLE: "a-team-s-long-name" }) });
  expect(secretVariables).toEqual(expect.arrayContaining(["TEAM", "IDLE"]));
  expect(secretVariables).not.toContain("KEPT");
  // As a key, it would blank each variable that holds it, PATH included.
  expect(keyHolders.map(({ key }) => key)).not.toContain("a-team-s-long-name");
});
