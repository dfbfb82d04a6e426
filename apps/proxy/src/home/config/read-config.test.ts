import { expect, test } from "vitest";
import { loadRegistry } from "../../providers/registry/load-registry";
import { homeWith } from "../../testing/home";

const CLEAN = `discover = false
[providers.gateway]
wire = "responses"
base_url = "http://127.0.0.1:9/v1"
env_key = "KEY"
[providers.gateway.models."a/b-1.5"]
tool_mode = "code"
`;

async function resolved(config, key = "secret") {
  const [{ provider, profile }] = (await loadRegistry({ env: homeWith(config, { KEY: key }) })).resolve(
    "gateway/a/b-1.5",
  );
  return { url: provider.baseUrl.href, key: provider.key, profile };
}

test("a model's name is split at the first slash, and its table overrides the provider's", async () => {
  expect((await resolved(CLEAN)).profile).toMatchObject({ model: "a/b-1.5", wire: "responses", tool_mode: "code" });
});

test.each([
  ["a BOM", `\uFEFF${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["a trailing slash", CLEAN.replace("/v1", "/v1/")],
  ["the endpoint on the URL", CLEAN.replace("/v1", "/v1/chat/completions/")],
  ["spaces around the URL", CLEAN.replace(/http.*v1/, " $& ")],
  ["other letter case", CLEAN.replace("responses", "Responses").replaceAll("gateway", "Gateway")],
  ["a newline after the key", CLEAN, "secret\r\n"],
])("%s changes nothing", async (_, config, key) => {
  expect(await resolved(config, key)).toEqual(await resolved(CLEAN));
});

test.each([
  [CLEAN.replace("base_url", "baseurl"), /config\.toml: providers\.gateway\.baseurl is not a setting.*"base_url"/],
  [CLEAN.replace("tool_mode", "toolmode"), /models\."a\/b-1\.5"\.toolmode.*"tool_mode"/],
  [CLEAN.replace("discover", "Discover"), /Discover is not a setting.*"discover"/],
  [CLEAN.replace('"a/b-1.5"', "b-1.5"), /has a dot in quotes/],
  [CLEAN.replace("responses", "rest"), /wire must be one of: responses, chat/],
  [CLEAN.replace("false", '"no"'), /discover must be true or false/],
  [CLEAN.replace("http://", ""), /starts with http/],
  [CLEAN.replace('"KEY"', '"sk-pasted-1234"'), /^(?!.*pasted).*not the key itself/],
  [CLEAN.replace('"KEY"', "sk-pasted-1234"), /^(?![\s\S]*pasted).*line 5, column \d+: not valid TOML/],
  [Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), /Save it as UTF-8/],
  ['models_dev_url = ""\n[providers.deepsek]', /needs a base_url or a preset. Did you mean "deepseek"/],
  ['models_dev_url = ""\n[providers.banana]', /needs a base_url or a preset.$/],
  ["banana = 1", /is not a setting.$/],
  ["discover = false\n[providers.groq]\nprice = { input = 1.5 }", /price.output must be a number of dollars/],
  ["discover = false\n[providers.groq]\nprice = { input = -1, output = 1 }", /price.input must be at least 0/],
  ["banana = 1", /is not a setting.$/],
  ["discover = false\n[providers.groq]\nprice = { input = 1.5 }", /price.output must be a number of dollars/],
  ["discover = false\n[providers.groq]\nprice = { input = -1, output = 1 }", /price.input must be at least 0/],
])("a faulty config is named: %#", async (config, message) => {
  await expect(resolved(config)).rejects.toThrow(message);
});
