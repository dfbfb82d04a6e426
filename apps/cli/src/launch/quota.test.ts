import { once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { CODEX_VERSIONS, callTool, FAKE_KEY, faults } from "@dragoman/fixtures";
import { describe, expect, onTestFinished, test } from "vitest";
import { openApp } from "../install/testing/app";
import { createDesktop } from "../install/testing/desktop";
import { CHAT, write } from "../testing/machine";

const encode = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
// Without a user id, Codex 0.177 takes a renewed login for another person's.
const ACCOUNT = { chatgpt_plan_type: "plus", chatgpt_account_id: "account-1", chatgpt_user_id: "user-1" };
const CLAIMS = { "https://api.openai.com/auth": ACCOUNT };
const SPENT = { type: "usage_limit_reached", message: "The usage limit has been reached", resets_in_seconds: 9000 };
const NO_QUOTA = faults.httpError(429, { error: SPENT });
const DONE = { text: "Done." };
const GPT = "chatgpt/gpt-5.6-sol";

/** A machine with a ChatGPT login at the fake provider, and a small model beside it. */
async function subscriber(version, lines = "", access_token = FAKE_KEY) {
  const desktop = await createDesktop(version);
  const { ourConfig, provider, home } = desktop;
  write(ourConfig, readFileSync(ourConfig, "utf8").replace(/context_window = .*/, "context_window = 32000"));
  appendFileSync(ourConfig, `\n[providers.chatgpt]\nbase_url = "${provider.baseUrl("native")}"\n${lines}\n`);
  const backend = createServer(({ url }, response) => {
    if (url === "/token") response.end(JSON.stringify({ access_token: FAKE_KEY }));
    else response.writeHead(404).end();
  });
  await once(backend.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void backend.close().closeAllConnections());
  const loopback = `http://127.0.0.1:${backend.address().port}/`;
  desktop.env.CODEX_REFRESH_TOKEN_URL_OVERRIDE = `${loopback}token`;
  write(desktop.config, `chatgpt_base_url = "${loopback}"\n${desktop.readConfig()}`);
  const id_token = `${encode({ alg: "none" })}.${encode(CLAIMS)}.x`;
  const tokens = { id_token, access_token, refresh_token: "r", account_id: "account-1" };
  write(join(home, "auth.json"), JSON.stringify({ auth_mode: "chatgpt", tokens, last_refresh: new Date() }));
  return desktop;
}

const longAnswer = { text: `heron-1 ${[...Array(30_000).keys()].join(" ")} heron-2`, usage: { input: 100_000 } };
function afterQuota({ tools }, { wire, raw }) {
  if (wire === "native") return NO_QUOTA;
  return tools.length > 0 ? DONE : { text: `${raw.match(/heron-\d/g)}. ${"They were counted. ".repeat(30)}` };
}

function expectSummarisedInParts({ requests, refusals }) {
  expect(refusals).toEqual([]);
  expect(requests.filter(({ raw }) => raw.includes("<transcript>")).length).toBeGreaterThan(2);
  expect(requests.at(-1).raw).toMatch(/heron-1,heron-2/);
  expect(requests.at(-1).raw).not.toContain("Dragoman ›");
}

describe.each(CODEX_VERSIONS)("Codex %s, when ChatGPT's quota ends", (version) => {
  test("the error says until when, and `exec resume -m` goes on with a smaller model", async () => {
    const { exec, provider } = await subscriber(version, 'fallback = "fake-caht/scripted"');
    provider.play([longAnswer]);
    expect((await exec("-m", GPT, "Count.")).stderr).toContain("The fallback of chatgpt, fake-caht/scripted, cannot");
    provider.play(afterQuota);
    const refused = await exec("resume", "--last", "Go on.");
    expect(refused.stderr).toMatch(/wait until its limit resets, on \w+ \d+ at \d\d:\d\d.*The fallback of chatgpt/);
    const { stdout, stderr } = await exec("-m", CHAT, "resume", "--last", "Go on.");
    expect(stdout.trim(), stderr).toBe("Done.");
    expect(stderr).toContain(`${CHAT} wrote the thread's summary. ${GPT} has no quota`);
    expectSummarisedInParts(provider);
  });

  test.each([GPT, "gpt-5.5"])("a thread on %s goes on with a smaller model in the App", async (model) => {
    const desktop = await subscriber(version);
    const { provider, workspace: cwd } = desktop;
    await desktop.install();
    // From the shell, so that the proxy reads the models of this version of Codex.
    await desktop.run("token");
    const app = await openApp(desktop);
    const threadId = (await app.call("thread/start", { cwd, model })).thread.id;
    provider.play([longAnswer]);
    expect((await app.say(threadId, "Count.")).error).toBeNull();
    provider.play(afterQuota);
    const completed = app.next("turn/completed");
    await app.call("turn/start", { threadId, model: CHAT, input: [{ type: "text", text: "Go on." }] });
    expect((await completed).turn.error).toBeNull();
    expectSummarisedInParts(provider);
  });

  test("the fallback works with the tools of a model that has a bare name", async () => {
    const { exec, provider } = await subscriber(version, `fallback = "${CHAT}"`);
    provider.play([NO_QUOTA, callTool("exec", "text(6 * 7)"), DONE]);
    const { stdout, stderr } = await exec("-m", "gpt-5.6-sol", "Go.");
    expect(stdout.trim(), stderr).toBe("Done.");
    expect(stderr).toContain(`${CHAT} has taken over.`);
    expect(provider.requests.at(-1).view.results[0].text).toContain("42");
  });

  test("a login that has only expired is renewed, and the fallback is not asked", async () => {
    const { exec, asked } = await subscriber(version, `fallback = "${CHAT}"`, "expired");
    const { stdout, stderr } = await exec("-m", GPT, "Go.");
    expect(stdout.trim(), stderr).toBe("Done.");
    expect(asked()).not.toContain(CHAT);
  });

  test("a subscriber is not told to top up", async () => {
    const { exec, provider } = await subscriber(version);
    provider.play([faults.httpError(429, { error: { type: SPENT.type } })]);
    expect((await exec("-m", GPT, "Go.")).stderr).toContain("; wait for the plan's limit to reset or pick");
  });
});
