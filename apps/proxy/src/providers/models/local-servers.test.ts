import { PRESETS } from "@dragoman/core";
import { readCodexReply } from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
import { loadRegistry, startProxy, waitForServers } from "../../index";
import { homeWith } from "../../testing/home";
import { startJsonServer } from "../../testing/json-server";
import { post } from "../../testing/post";
import { TOKEN } from "../../testing/stack";

/** The one preset is looked for on a loopback server with these routes. */
async function discover(id, routes, config = "") {
  const server = await startJsonServer(routes);
  const presets = { [id]: { ...PRESETS[id], baseUrl: `${server.url}/v1`, formerUrl: undefined } };
  const env = homeWith(`models_dev_url = ""\n${config}`, { LLAMA_API_KEY: "secret", VLLM_API_KEY: "secret" });
  return { server, registry: await loadRegistry({ env, presets }) };
}

async function contexts(id, routes, names) {
  const { registry } = await discover(id, routes, `default_model = "${id}/m"`);
  return names.map((name) => registry.resolve(`${id}/${name}`)[0].profile.context_window);
}

async function turnOn(registry, fields) {
  const proxy = await startProxy({ registry, token: TOKEN, port: 0 });
  onTestFinished(() => proxy.close());
  return (await post(proxy.url, { model: "llamacpp/m", ...fields })).raw;
}

const llama = (...entries) => ({ data: entries.map((entry) => ({ owned_by: "llamacpp", ...entry })) });
const ONE_MODEL = llama({ id: "my model", meta: { n_ctx: 40_000 } });
const ANSWER = { choices: [{ message: { content: "Hello." }, finish_reason: "stop" }] };
const refuse =
  (status, message) =>
  ({ response }) =>
    void response.writeHead(status).end(JSON.stringify({ error: { code: status, message } }));
const LOADING = refuse(503, "Loading model");
const SILENT = () => undefined;
const inTurn =
  (...routes) =>
  (request) => {
    const route = routes.length > 1 ? routes.shift() : routes[0];
    return typeof route === "function" ? route(request) : route;
  };

test("a llama-server with one model has its context under any name", async () => {
  expect(await contexts("llamacpp", { "/v1/models": ONE_MODEL }, ["my model", "gpt-5"])).toEqual([40_000, 40_000]);
});

test("a router's models have the context of their arguments, unless they are loaded", async () => {
  const started = (id, args, more) => ({ id, status: { args: args.split(" ") }, ...more });
  const list = llama(
    started("a", "--ctx-size 65536", { aliases: ["first one"] }),
    started("b", "--ctx-size 65536 --parallel 4"),
    started("c", "-c 65536 -np 4 --kv-unified"),
    started("d", "--ctx-size 65536", { meta: { n_ctx: 8192 } }),
  );
  const found = await contexts("llamacpp", { "/v1/models": list }, ["first one", "b", "c", "d"]);
  expect(found).toEqual([65_536, 16_384, 65_536, 8192]);
});

test("LM Studio's instances and vLLM's adapters have their true contexts", async () => {
  const instance = (id, context_length) => ({ id, config: { context_length } });
  const models = [
    { key: "m", selected_variant: "m@q4", loaded_instances: [instance("m", 4096), instance("big", 9e4)] },
  ];
  expect(await contexts("lmstudio", { "/api/v1/models": { models } }, ["m", "m@q4", "big"])).toEqual([4096, 4096, 9e4]);
  const data = [
    { id: "m", owned_by: "vllm", max_model_len: 50_000 },
    { id: "lora", owned_by: "vllm", parent: "m", max_model_len: null },
  ];
  expect(await contexts("vllm", { "/v1/models": { data } }, ["lora"])).toEqual([50_000]);
});

test.each(['default_model = "llamacpp/m"', '[roles]\ntitle = "llamacpp/m"', '[routes.r]\nmodels = ["llamacpp/m"]'])(
  "a slow server is found when the config has %j",
  async (config) => {
    const slow = ({ response }) => void setTimeout(() => response.end(JSON.stringify(ONE_MODEL)), 300);
    const { registry } = await discover("llamacpp", { "/v1/models": slow }, config);
    expect([...registry.providers.keys()]).toEqual(["llamacpp"]);
  },
);

test("a silent server that nobody named is passed over, and is not said to be missing", async () => {
  const { registry } = await discover("llamacpp", { "/v1/models": SILENT });
  expect(() => registry.resolve("llamacpp/m")).toThrow("did not answer in time");
});

test("a turn waits for a server that is loading, and then for room in its context", async () => {
  const full = refuse(500, "Context size has been exceeded.");
  const { registry, server } = await discover("llamacpp", {
    "/v1/models": inTurn(LOADING, LOADING, ONE_MODEL),
    "/v1/chat/completions": inTurn(LOADING, full, full, ANSWER),
  });
  expect(await turnOn(registry, { reasoning: { effort: "high" } })).toContain("Hello.");
  const bodies = server.requests.flatMap(({ body }) => body || []);
  expect([bodies.length, new Set(bodies).size]).toEqual([4, 1]);
  expect(JSON.parse(bodies[0]).chat_template_kwargs).toMatchObject({ reasoning_effort: "high" });
});

test("a withheld key is named, whether the list or the turn needs it", async () => {
  const locked = refuse(401, "Invalid API Key");
  const { registry } = await discover("vllm", { "/v1/models": locked });
  const asked = await waitForServers(registry, registry.unready);
  expect(() => asked.resolve("vllm/m")).toThrow(/VLLM_API_KEY is not sent.*key_withheld/);
  const open = await discover("llamacpp", { "/v1/models": ONE_MODEL, "/v1/chat/completions": locked });
  expect(await turnOn(open.registry)).toMatch(/LLAMA_API_KEY is not sent.*key_withheld/);
});

test("a template that the server's grammar does not fit has its calls read from the text", async () => {
  const commands = ["ls", 'echo "[TOOL_CALLS]a[ARGS]{}"'].map((cmd) => JSON.stringify({ cmd }));
  const content = commands.map((each) => `[TOOL_CALLS]exec_command[CALL_ID]abc123def[ARGS]${each}`).join("");
  const { registry, server } = await discover("llamacpp", {
    "/v1/models": ONE_MODEL,
    "/props": { chat_template: "{{ '[CALL_ID]' + call.id }}" },
    "/v1/chat/completions": { choices: [{ message: { content }, finish_reason: "stop" }] },
  });
  const parameters = { type: "object", properties: { cmd: { type: "string" } } };
  const raw = await turnOn(registry, { tools: [{ type: "function", name: "exec_command", parameters }] });
  expect(readCodexReply(raw).items.map((item) => item.arguments)).toEqual(commands);
  expect(JSON.parse(server.requests.at(-1).body).tool_choice).toBe("none");
});

test.each([
  [{ supports_tools: true, supports_tool_calls: true }, false],
  [{ supports_tools: true, supports_tool_calls: false }, true],
  [{ supports_tools: false }, true],
  [undefined, false],
])("a template that can do %j has the tools in its prompt: %s", async (chat_template_caps, expected) => {
  const { registry } = await discover("llamacpp", { "/v1/models": ONE_MODEL, "/props": { chat_template_caps } });
  expect(registry.resolve("llamacpp/any")[0].profile.tools_in_prompt).toBe(expected);
});

test.each([
  [3e9, true],
  [30e9, false],
])("a model of %d parameters must read before it writes: %s", async (n_params, expected) => {
  const { registry } = await discover("llamacpp", {
    "/v1/models": { data: [{ id: "m", owned_by: "llamacpp", meta: { n_params } }] },
  });
  expect(registry.resolve("llamacpp/m")[0].profile.read_first).toBe(expected);
});
