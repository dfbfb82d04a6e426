import { PRESETS } from "@dragoman/core";
import { expect, test } from "vitest";
import { homeWith } from "../testing/home";
import { startJsonServer } from "../testing/json-server";
import { post } from "../testing/post";
import { startWith } from "../testing/start-with";
import { findProviders } from "./find-providers";
import { providerUrl } from "./provider";
import { loadRegistry } from "./registry/load-registry";

const hosted = (providers, env, stored = {}) =>
  findProviders({ config: { providers }, env, keys: new Map(Object.entries(stored)), presets: PRESETS }).filter(
    ({ foundBy }) => foundBy !== "port",
  );
const keysOf = (...given) => Object.fromEntries(hosted(...given).map(({ id, key }) => [id, key]));

test.each([...new Set(Object.values(PRESETS).flatMap((preset) => (preset.family ? preset.keyVariables : [])))])(
  "%s alone reaches one host at most",
  (variable) => {
    const origins = hosted({}, { [variable]: "k" }).map(({ baseUrl }) => baseUrl.origin);
    expect(new Set(origins).size).toBeLessThanOrEqual(1);
  },
);

test("a key that was given to one region is not sent to the other", () => {
  expect(keysOf({}, { MOONSHOT_API_KEY: "k" })).toEqual({ moonshot: "k" });
  expect(keysOf({ "moonshotai-cn": {} }, { MOONSHOT_API_KEY: "k" })).toEqual({ "moonshotai-cn": "k" });
  expect(keysOf({ zhipuai: {} }, { ZHIPU_API_KEY: "k" })).toEqual({ zhipuai: "k" });
  expect(keysOf({ zai: { base_url: "https://open.bigmodel.cn/api/paas/v4" } }, { ZHIPU_API_KEY: "k" })).toEqual({
    zai: "k",
  });
});

test("a region's stored key wins over the variable that it shares", () => {
  const keys = keysOf({ "moonshotai-cn": {} }, { MOONSHOT_API_KEY: "global" }, { "moonshotai-cn": "china" });
  expect(keys).toEqual({ "moonshotai-cn": "china", moonshot: "global" });
});

test.each(["ZAI_API_KEY", "OPENCODE_API_KEY"])("%s leaves it to the user whether the plan is meant", async (name) => {
  const registry = await loadRegistry({ env: homeWith("", { [name]: "k" }) });
  expect([registry.providers.size, registry.defaultModel]).toEqual([2, undefined]);
});

test("a plan's published Chat URL is used on the Chat wire", async () => {
  const config = '[providers.zai-coding]\nbase_url = "https://api.z.ai/api/coding/paas/v4/"';
  const registry = await loadRegistry({ env: homeWith(config, { ZAI_API_KEY: "k" }) });
  const [{ provider, profile }] = registry.resolve("zai-coding/glm-5.3");
  expect([provider.wire, profile.wire]).toEqual(["chat", "chat"]);
  expect(providerUrl(provider, profile, "/chat/completions").pathname).toBe("/api/coding/paas/v4/chat/completions");
});

test.each(Object.entries(PRESETS).filter(([, { family }]) => family))(
  "the note of %s names a sibling",
  (id, preset) => {
    const named = [...preset.note.matchAll(/`(.+?)`/g)].map(([, name]) => name);
    expect(new Set(named.map((name) => PRESETS[name]?.family))).toEqual(new Set([preset.family]));
    expect(named).not.toContain(id);
  },
);

test.each([
  [401, true],
  [402, true],
  [404, false],
])("after an HTTP %i, the plan is named: %s", async (status, isNamed) => {
  const refuse = ({ response }) => void response.writeHead(status).end('{"error":{"message":"No."}}');
  const server = await startJsonServer({ "/v1/chat/completions": refuse });
  const config = `discover = false\n[providers.zai]\nbase_url = "${server.url}/v1"`;
  const { url } = await startWith(config, { ZAI_API_KEY: "the-key" });
  const { raw } = await post(url, { model: "zai/glm-5.3" });
  expect([raw.includes("(No.)"), raw.includes("For the plan use `zai-coding`")]).toEqual([true, isNamed]);
});
