import { expect, test } from "vitest";
import { call } from "../testing/post";
import { TOKEN } from "../testing/stack";
import { startWith } from "../testing/start-with";

const provider = (id) => `[providers.${id}]\nbase_url = "http://127.0.0.1:1/${id}"\n[providers.${id}.models.m]\n`;
const TWO = provider("a") + provider("b");
const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };

async function firstOffered(config, mayLackModel) {
  const { url } = await startWith(`discover = false\n${config}`, {}, { mayLackModel: () => mayLackModel });
  const { models } = await (await fetch(`${url}/v1/models`, { headers })).json();
  return { url, model: models.toSorted((a, b) => a.priority - b.priority)[0].slug };
}

test("a Codex with no model gets none of several providers", async () => {
  const { url, model } = await firstOffered(TWO, true);
  const reply = await fetch(`${url}/v1/responses`, {
    method: "POST",
    headers,
    body: JSON.stringify({ model, input: "Go." }),
  });
  expect(await reply.text()).toMatch(/providers: a, b.*unknown_model/);
});

test.each([
  ["one provider", provider("a"), true, "a/m"],
  ["a default", `default_model = "b/m"\n${TWO}`, true, "b/m"],
  ["a model in Codex's config", TWO, false, "a/m"],
])("with %s, a real model comes first", async (_, config, mayLackModel, first) => {
  expect((await firstOffered(config, mayLackModel)).model).toBe(first);
});

test("other clients find the models and routes under data, without the entry that asks for a choice", async () => {
  const config = `discover = false\n${TWO}[routes.either]\nmodels = ["a/m", "b/m"]\n`;
  const { url } = await startWith(config, {}, { mayLackModel: () => true });
  const { object, data } = await (await fetch(`${url}/v1/models`, { headers })).json();
  expect(object).toBe("list");
  expect(data).toEqual([
    { id: "either", object: "model", created: 0, owned_by: "dragoman" },
    { id: "a/m", object: "model", created: 0, owned_by: "a" },
    { id: "b/m", object: "model", created: 0, owned_by: "b" },
  ]);
});

test.each([
  ["Windows 10.0.26100; x86_64", "direct"],
  ["Ubuntu 24.4.0; x86_64", "code_mode"],
])("a Codex on %s gets its models in %s", async (system, mode) => {
  const { url } = await startWith(`discover = false\n${TWO}`, {}, { mayLackModel: () => true });
  const agent = `codex_cli_rs/0.177.4 (${system}) WindowsTerminal`;
  const { models } = JSON.parse((await call(`${url}/v1/models`, { headers: { "user-agent": agent } })).raw);
  expect(models.map(({ tool_mode }) => tool_mode)).toEqual([mode, mode, mode]);
});
