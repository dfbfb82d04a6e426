import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { CODEX_VERSIONS, createCodexSandbox, quietCodexConfig } from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
import { TOKEN } from "../testing/stack";
import { startWith } from "../testing/start-with";

const OPENAI = 'discover = false\n[providers.openai]\nbase_url = "http://127.0.0.1:1/v1"\n';
const FROM_A_LATER_CODEX = {
  input_modalities: ["text", "video", "image", "audio"],
  shell_type: "new",
  apply_patch_tool_type: "new",
  web_search_tool_type: "new",
  default_verbosity: "new",
  default_reasoning_summary: "new",
  truncation_policy: { mode: "new", limit: 1 },
};

async function modelsOf(version, config, ...flags) {
  const { home, workspace, env, remove } = createCodexSandbox(version);
  onTestFinished(remove);
  writeFileSync(join(home, "config.toml"), quietCodexConfig(config));
  const options = { cwd: workspace, env, maxBuffer: 2 ** 26 };
  return JSON.parse((await promisify(execFile)("codex", ["debug", "models", ...flags], options)).stdout).models;
}

test.each([
  ["0.177.4", ["text", "image", "audio"]],
  ["0.144.0", ["text", "image"]],
])("Codex %s takes a catalog with the entries of a newer one", async (version, modalities) => {
  const [first, ...others] = await modelsOf(CODEX_VERSIONS[0], {}, "--bundled");
  const readCodexModels = async () => [{ ...first, ...FROM_A_LATER_CODEX }, ...others];
  const { url } = await startWith(OPENAI, { OPENAI_API_KEY: "a-key-for-tests" }, { readCodexModels });
  const proxy = { name: "proxy", base_url: `${url}/v1`, auth: { command: "echo", args: [TOKEN] } };
  const models = await modelsOf(version, { model_provider: "proxy", model_providers: { proxy } });
  expect(models.find(({ slug }) => slug === `openai/${first.slug}`)?.input_modalities).toEqual(modalities);
});
