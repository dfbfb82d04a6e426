import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dragomanConfig, FAKE_KEY, FAKE_KEY_ENV, faults, startFakeProvider } from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
import { loginHeaders } from "../home/codex-login";
import { readLogin } from "../providers/credentials";
import { homeWith } from "../testing/home";
import { post } from "../testing/post";
import { TOKEN } from "../testing/stack";
import { startWith } from "../testing/start-with";

// The fake takes one key, so the made-up login is that key.
const LOGIN = { authorization: `Bearer ${FAKE_KEY}`, "chatgpt-account-id": "account-1", "x-dragoman-token": TOKEN };
const SUBSCRIPTION = { model: "chatgpt/gpt-6" };

async function start(script, lines = "") {
  const provider = await startFakeProvider(script);
  onTestFinished(provider.close);
  const config = `${dragomanConfig(provider, { wires: ["chat"] })}\n[providers.chatgpt]\nbase_url = "${provider.baseUrl("native")}"\n${lines}`;
  const CODEX_HOME = homeWith().DRAGOMAN_HOME;
  return { provider, CODEX_HOME, ...(await startWith(config, { ...FAKE_KEY_ENV, CODEX_HOME })) };
}

test("the login goes to OpenAI's backend and nowhere else, and our token goes nowhere", async () => {
  const { url, provider } = await start();
  await post(url, SUBSCRIPTION, LOGIN);
  await post(url, {}, { ...LOGIN, authorization: "Bearer made-up-login" });
  const [openai, other] = provider.requests.map(({ headers }) => headers);
  expect(openai).toMatchObject({ authorization: LOGIN.authorization, "chatgpt-account-id": "account-1" });
  expect(JSON.stringify(other)).not.toMatch(/made-up-login|account-1/);
  expect(JSON.stringify([openai, other])).not.toContain(TOKEN);
});

test("OpenAI learns the workspace's region from Codex or the token, and the model that is really asked", async () => {
  const { url, provider } = await start();
  const tokenFor = (chatgpt_data_residency) => {
    const claims = JSON.stringify({ "https://api.openai.com/auth": { chatgpt_data_residency } });
    return `e30.${Buffer.from(claims).toString("base64url")}.x`;
  };
  const sent = {
    "x-openai-internal-codex-residency": "us",
    "x-openai-account-routing-override": "us_cr",
    "x-oai-attestation": "proof",
    "x-codex-guardian": "reviewer",
    "x-openai-memgen-request": "true",
  };
  await post(url, { ...SUBSCRIPTION, service_tier: "priority" }, { ...LOGIN, ...sent });
  await post(url, {}, { ...LOGIN, ...sent });
  const [openai, other] = provider.requests.map(({ headers }) => headers);
  expect(openai).toMatchObject({ ...sent, "x-codex-routing-hint": "model=gpt-6;tier=priority" });
  expect(Object.keys(other).filter((name) => name in sent)).toEqual([]);
  const regionsIn = (token) =>
    [readLogin({ ...LOGIN, authorization: `Bearer ${token}` }), loginHeaders(token, "a")].map(
      (login) => login["x-openai-internal-codex-residency"],
    );
  expect(regionsIn(tokenFor("eu"))).toEqual(["eu", "eu"]);
  expect(regionsIn(tokenFor("no_constraint"))).toEqual([undefined, undefined]);
});

test("a login is no substitute for our token", async () => {
  const { url } = await start();
  expect((await post(url, SUBSCRIPTION, { ...LOGIN, "x-dragoman-token": "guess" })).status).toBe(401);
});

test("with no login on the request, the stored one is used, or the user is told to log in", async () => {
  const { url, provider, CODEX_HOME } = await start();
  expect([(await post(url, SUBSCRIPTION)).raw, provider.requests]).toEqual([
    expect.stringContaining("codex login"),
    [],
  ]);
  mkdirSync(CODEX_HOME, { recursive: true });
  writeFileSync(join(CODEX_HOME, "auth.json"), JSON.stringify({ tokens: { access_token: FAKE_KEY, account_id: "a" } }));
  expect((await post(url, SUBSCRIPTION)).text).toBe("Done.");
});

test("an expired login stays a 401, so that Codex renews it", async () => {
  const { url } = await start([faults.httpError(401, `Expired: ${FAKE_KEY}`)]);
  const { status, raw } = await post(url, SUBSCRIPTION, LOGIN);
  expect([status, raw.includes(FAKE_KEY)]).toEqual([401, false]);
});

test("a fallback takes over only after Codex has had its two tries at renewing a login", async () => {
  const { url } = await start(undefined, 'fallback = "fake-chat/scripted"');
  const old = { ...LOGIN, authorization: "Bearer old" };
  const replies = [];
  for (const login of [old, old, LOGIN, old, old, old]) replies.push(await post(url, SUBSCRIPTION, login));
  expect(replies.map(({ status }) => status)).toEqual([401, 401, 200, 401, 401, 200]);
  expect([replies[2].text, replies[5].text]).toEqual(["Done.", expect.stringContaining("has taken over")]);
});

test("a stored login that is refused and cannot be renewed asks for a new one", async () => {
  const { url, CODEX_HOME } = await start();
  mkdirSync(CODEX_HOME, { recursive: true });
  writeFileSync(join(CODEX_HOME, "auth.json"), JSON.stringify({ tokens: { access_token: "old", account_id: "a" } }));
  expect((await post(url, SUBSCRIPTION)).raw).toMatch(/could not renew it.*codex login/);
});

test("the login cannot be pointed at another host", async () => {
  const config = 'discover = false\n[providers.chatgpt]\nbase_url = "https://gateway.example/v1"';
  await expect(startWith(config)).rejects.toThrow("a host that is not OpenAI's");
});
