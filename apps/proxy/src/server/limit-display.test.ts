import { PRESETS } from "@dragoman/core";
import {
  dragomanConfig,
  FAKE_KEY,
  FAKE_KEY_ENV,
  fakeModel,
  fakeWires,
  faults,
  startFakeProvider,
} from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
import { loadRegistry, startProxy } from "../index";
import { homeWith } from "../testing/home";
import { startJsonServer } from "../testing/json-server";
import { post } from "../testing/post";
import { TOKEN } from "../testing/stack";
import { startWith } from "../testing/start-with";

const A_DOLLAR = { text: "Done.", usage: { input: 1000 } };
const LOGIN = { authorization: `Bearer ${FAKE_KEY}`, "chatgpt-account-id": "account-1", "x-dragoman-token": TOKEN };
const PLAN = {
  "x-codex-primary-used-percent": "99",
  "x-codex-primary-window-minutes": "300",
  "x-codex-primary-reset-after-seconds": "60",
  "x-codex-secondary-used-percent": "50",
  "x-codex-secondary-window-minutes": "10080",
  "x-codex-credits-has-credits": "true",
};
const FROM_PLAN = { handle: (response) => void response.writeHead(200, PLAN).end(fakeWires.native.write(A_DOLLAR)) };
const limitsOf = ({ headers }) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => name.startsWith("x-codex-")));
const shown = ({ headers }) => [headers["x-codex-limit-name"], headers["x-codex-primary-used-percent"]];

async function start(perDay, providersPerDay = 0) {
  const provider = await startFakeProvider(() => A_DOLLAR);
  onTestFinished(provider.close);
  const { url } = await startWith(
    `limits.per_day = ${perDay}
    ${dragomanConfig(provider, {
      wires: ["chat", "anthropic"],
      provider: { per_day: providersPerDay },
      model: { price: { input: 1000, output: 0 } },
    })}
    [providers.chatgpt]
    base_url = "${provider.baseUrl("native")}"
    [routes]
    plan.models = ["chatgpt/gpt-6", "${fakeModel("chat")}"]
    paid.models = ["${fakeModel("chat")}", "${fakeModel("anthropic")}"]`,
    FAKE_KEY_ENV,
  );
  return {
    provider,
    send: (model = fakeModel("chat"), headers = {}) => post(url, { model }, { ...LOGIN, ...headers }),
  };
}

test.each([
  [4, 0, ["$2.00 of your $4", "50.0"]],
  [0, 4, ["$1.00 of fake-chat's $4", "25.0"]],
  [4, 3.5, ["$2.00 of your $4", "50.0"]],
  [4, 2.5, ["$1.00 of fake-chat's $2.5", "40.0"]],
  [1.5, 0, ["$2.00 of your $1.5", "100.0"]],
  [0, 0, ["$2.00 spent today, no", "0"]],
])("with per_day %d and a provider's %d, Codex is shown the one with less left", async (own, providers, expected) => {
  const { send } = await start(own, providers);
  await send(fakeModel("anthropic"));
  await send();
  expect(shown(await send())).toEqual(expected);
});

test("with no limit and no cost, nothing is shown", async () => {
  expect(limitsOf(await (await start(0)).send())).toEqual({});
});

test("a route shows the day of the provider that takes over, until midnight", async () => {
  const { send } = await start(0, 1);
  await send("paid");
  expect(limitsOf(await send("paid"))).toEqual({
    "x-codex-limit-name": "$0 of fake-anthropic's $1",
    "x-codex-primary-used-percent": "0.0",
    "x-codex-primary-window-minutes": "1440",
    "x-codex-primary-reset-at": String(new Date().setHours(24, 0, 0, 0) / 1000),
  });
});

test("a plan's limits show while it serves, and each is replaced once it does not", async () => {
  const { provider, send } = await start(0);
  const ended = faults.httpError(429, { error: { type: "usage_limit_reached" } }, PLAN);
  provider.play([FROM_PLAN, A_DOLLAR, ended, A_DOLLAR]);
  expect(limitsOf(await send("plan"))).toEqual({ ...PLAN, "x-codex-limit-name": "codex" });
  expect(limitsOf(await send(fakeModel("chat"), { "x-openai-subagent": "guardian" }))).toEqual({});
  const after = limitsOf(await send("plan"));
  expect(Object.keys(PLAN).filter((name) => after[name] === PLAN[name])).toEqual([]);
  expect(after).toMatchObject({
    "x-codex-limit-name": "$1.00 spent today, no",
    "x-codex-secondary-used-percent": "0",
    "x-codex-credits-has-credits": "false",
  });
});

test("a status about a loading server takes the limit with it, and ends", async () => {
  let looks = 0;
  const loading = (response) => void response.writeHead(503).end('{"error":{"message":"Loading model"}}');
  const server = await startJsonServer({
    "/v1/models": ({ response }) => (looks++ < 2 ? loading(response) : { data: [{ id: "m", owned_by: "llamacpp" }] }),
    "/v1/chat/completions": { choices: [{ message: { content: "Hello." }, finish_reason: "stop" }] },
  });
  const presets = { llamacpp: { ...PRESETS.llamacpp, baseUrl: `${server.url}/v1`, formerUrl: undefined } };
  const registry = await loadRegistry({ env: homeWith('models_dev_url = ""\nlimits.per_day = 5'), presets });
  const proxy = await startProxy({ registry, token: TOKEN, port: 0 });
  onTestFinished(() => proxy.close());
  const reply = await post(proxy.url, { model: "llamacpp/m" });
  expect(reply.statuses).toEqual(["llamacpp is loading its model", "Working"]);
  expect(shown(reply)).toEqual(["$0 of your $5", "0.0"]);
});
