import { PRESETS, readRequest, Turn } from "@dragoman/core";
import {
  codexRequest,
  fakeWires,
  functionCall,
  functionOutput,
  functionTool,
  loadPresetSamples,
  readCodexReply,
  shellModeTools,
  userMessage,
  webSearchTool,
} from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { homeWith } from "../../testing/home";
import { modelHeaders } from "../credentials";
import { providerUrl } from "../provider";
import { loadRegistry } from "./load-registry";

const SAMPLES = loadPresetSamples();
const recursive = functionTool("tree", { child: { $ref: "#", description: "A subtree." } });
const FIELDS = {
  tools: [...shellModeTools(), recursive, webSearchTool()],
  reasoning: { effort: "high" },
  prompt_cache_key: "t",
};

/** One turn through the preset. Nothing is sent: the request is recorded, and a strict fake reads it. */
async function turn({ provider, profile }, input, scripted) {
  const seen = { output: "" };
  const caller = { threadId: "t", login: { authorization: "Bearer the-key" } };
  await new Turn(readRequest(JSON.stringify(codexRequest({ ...FIELDS, input }))), [profile], {
    async send({ path, headers, body }) {
      const all = { ...headers, ...modelHeaders(profile, provider.key, caller) };
      Object.assign(seen, { url: providerUrl(provider, profile, path).href, headers: all, body });
      return new Response(fakeWires[profile.wire].write(scripted));
    },
    write(text) {
      seen.output += text;
    },
    sleep: async () => {},
    now: () => 0,
    newId: () => crypto.randomUUID(),
  }).run();
  return { ...seen, view: fakeWires[profile.wire].read(JSON.parse(seen.body)), ...readCodexReply(seen.output) };
}

test.each(Object.entries(PRESETS))("a thread with tools goes through %s", async (id, preset) => {
  const { model, url, header, holds = [], lacks = [] } = SAMPLES[id];
  const keys = Object.fromEntries(preset.keyVariables.slice(0, 1).map((name) => [name, "the-key"]));
  const env = homeWith(`discover = false\n[providers.${id}]`, {
    ...keys,
    AWS_REGION: "filled-in",
    AZURE_RESOURCE_NAME: "filled-in",
    AZURE_COGNITIVE_SERVICES_RESOURCE_NAME: "filled-in",
    GOOGLE_CLOUD_PROJECT: "filled-in",
  });
  const [target] = (await loadRegistry({ env })).resolve(`${id}/${model}`);

  const input = [
    userMessage("Go."),
    functionCall("call_one", "exec_command", { cmd: "ls" }),
    functionOutput("call_one", "a"),
    userMessage("More."),
  ];
  const first = await turn(target, input, {
    reasoning: "Plan.",
    calls: [{ name: "exec_command", arguments: { cmd: "pwd" } }],
  });
  const second = await turn(target, [...input, ...first.items, functionOutput(first.calls[0].call_id, "b")], {
    text: "Done.",
  });

  expect([second.url, second.text]).toEqual([url, "Done."]);
  expect(second.view.results.map(({ text }) => text)).toEqual(["a", "b"]);
  const keyed = Object.entries(second.headers).filter(([, value]) => value.includes("the-key"));
  expect(keyed).toEqual(header ? [[header, header === "authorization" ? "Bearer the-key" : "the-key"]] : []);
  const request = JSON.stringify(second.headers) + second.body;
  for (const text of holds) expect(request).toContain(text);
  for (const text of lacks) expect(request).not.toContain(text);
});

test("a preset's other wire has its own URL, unless the user gave one", async () => {
  const config = `discover = false
[providers.deepseek]
wire = "anthropic"
[providers.mine]
preset = "deepseek"
wire = "anthropic"
base_url = "http://127.0.0.1:9/v1/messages"`;
  const registry = await loadRegistry({ env: homeWith(config, { DEEPSEEK_API_KEY: "k" }) });
  const urlOf = (slug) =>
    registry.resolve(slug).map(({ provider, profile }) => providerUrl(provider, profile, "/v1/messages").href);
  expect(urlOf("deepseek/x")).toEqual(["https://api.deepseek.com/anthropic/v1/messages"]);
  expect(urlOf("mine/x")).toEqual(["http://127.0.0.1:9/v1/messages"]);
});
