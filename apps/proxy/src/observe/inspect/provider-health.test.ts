import { dragomanConfig, FAKE_KEY_ENV, fakeModel, faults, startFakeProvider } from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
import { loadRegistry } from "../../index";
import { homeWith } from "../../testing/home";
import { call, post } from "../../testing/post";
import { startWith } from "../../testing/start-with";
import { providerHealth } from "./provider-health";

const OK = { text: "Hi." };
const NOW = { "retry-after": "0" };

async function start(script, more = "") {
  const provider = await startFakeProvider(script);
  onTestFinished(provider.close);
  const { url } = await startWith(
    `${dragomanConfig(provider)}\n${more.replace("URL", provider.baseUrl("chat"))}`,
    FAKE_KEY_ENV,
  );
  const health = async (name = "fake-chat") =>
    JSON.parse((await call(`${url}/api/providers`)).raw).find(({ id }) => id === name);
  return { url, provider, health };
}

test.each([
  ["an answer", [OK], { state: "healthy", attempts: 1, failures: 0 }],
  [
    "a 429 that passed",
    [faults.httpError(429, "Slow down.", NOW), OK],
    { state: "recovered", rateLimits: 1, failures: 0 },
  ],
  ["a cut reply that passed", [faults.cutSocket(), OK], { state: "recovered", attempts: 2, failures: 1 }],
  ["a lasting 429", () => faults.httpError(429, "Slow down.", NOW), { state: "rate limited", failures: 0 }],
  ["an empty account", () => faults.httpError(402, "Pay."), { state: "failing", failures: 1 }],
  ["a 404", () => faults.httpError(404, "No."), { state: "failing" }],
  ["a bad request", () => faults.httpError(400, "No."), { state: "unknown", attempts: 0 }],
  [
    "an overflow",
    () => faults.httpError(400, "This model's maximum context length is 8192 tokens."),
    { state: "unknown" },
  ],
])("after %s", async (_name, script, expected) => {
  const { url, health } = await start(script);
  await post(url);
  expect(await health()).toMatchObject(expected);
});

test("a route does not hide the provider that it left, nor blame the one that answered", async () => {
  const script = (_view, { wire }) => (wire === "anthropic" ? faults.httpError(401, "Bad key.") : OK);
  const { url, health } = await start(
    script,
    `[routes.both]\nmodels = ["${fakeModel("anthropic")}", "${fakeModel("chat")}"]`,
  );
  await post(url, { model: "both" });
  expect(await health("fake-anthropic")).toMatchObject({
    state: "failing",
    lastError: { message: expect.stringContaining("Bad key.") },
  });
  expect([(await health()).state, (await health("fake-gemini")).state]).toEqual(["healthy", "unknown"]);
});

test("a mistyped model says nothing of a provider whose other models answer", async () => {
  const { url, health } = await start([OK, faults.httpError(404, "No such model.")]);
  await post(url);
  await post(url, { model: "fake-chat/typo" });
  expect(await health()).toMatchObject({ state: "healthy", attempts: 1 });
});

test("a key command that fails counts, though nothing was sent", async () => {
  const command = JSON.stringify([process.execPath, "-e", "process.exit(1)"]);
  const { url, health } = await start(
    [],
    `[providers.keyed]\nbase_url = "URL"\nkey_command = ${command}\nmodels.m = {}`,
  );
  await post(url, { model: "keyed/m" });
  expect(await health("keyed")).toMatchObject({ state: "failing", failures: 1 });
});

test("a search engine's failure is not that of a provider of the same name", async () => {
  const env = homeWith('discover = false\n[providers.p]\nbase_url = "http://127.0.0.1:1"');
  const registry = await loadRegistry({ env, presets: {} });
  const stateAfter = (wire) => {
    const failure = { code: "provider_error", message: "It failed." };
    const attempts = [{ provider: "p", model: "search", wire, atMs: 0, status: 500, failure }];
    return providerHealth(registry, [{ id: "job", startedAt: 1, outcome: "failed", attempts }])[0].state;
  };
  expect([stateAfter(undefined), stateAfter("chat")]).toEqual(["unknown", "failing"]);
});
