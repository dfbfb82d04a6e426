import { join } from "node:path";
import { loadRegistry } from "@dragoman/proxy";
import { expect, test } from "vitest";
import { readArguments } from "../codex/arguments";
import { scratchFolder, write } from "../testing/machine";
import { chooseModels } from "./choose-models";
import { readLayers } from "./layers";
import { threadOptions } from "./thread-options";

const IDS = [1, 2].map((number) => `01a2ce8e-0000-7000-8000-00000000000${number}`);

/** A launch in a folder that has two threads on `local`. */
async function launch(line, projectConfig = "") {
  const folder = scratchFolder();
  const env = { CODEX_HOME: join(folder, "codex"), DRAGOMAN_HOME: folder };
  const tables = ["local", "cloud"].map((id) => `[providers.${id}]\nbase_url = "http://127.0.0.1:1/${id}"`);
  write(join(folder, "config.toml"), `discover = false\n${tables.join("\n")}`);
  write(join(folder, ".codex/config.toml"), projectConfig);
  for (const id of IDS) {
    const records = [
      { type: "session_meta", payload: { id, source: "cli", model_provider: "dragoman", cwd: folder } },
      { type: "event_msg", payload: { type: "user_message", message: "Go." } },
      { type: "turn_context", payload: { model: "local/small" } },
      { type: "response_item", payload: { role: "assistant" } },
    ];
    const path = join(env.CODEX_HOME, `sessions/rollout-2026-01-01T00-00-00-${id}.jsonl`);
    write(path, records.map((record) => JSON.stringify(record)).join("\n"));
  }
  const invocation = readArguments(["-C", folder, ...line.split(" ")]);
  const layers = readLayers(invocation, env);
  const registry = await loadRegistry({ env });
  const choice = await chooseModels(invocation, layers, registry, env);
  const { mayBeUnchosen } = threadOptions(choice, layers);
  return { registry, choice, chosen: IDS.filter((id) => !mayBeUnchosen(id, choice.model)) };
}

test.each([
  [`resume ${IDS[0]} -m cloud/big`, [IDS[0]]],
  // Without a terminal, our own picker cannot ask which.
  ["resume -m cloud/big", []],
  ["resume -m local/other", IDS],
])("`%s` names the model for no thread that it could move unasked", async (line, ids) => {
  expect((await launch(line)).chosen).toEqual(ids);
});

test("a project that is not trusted yet does not tie reviews to the launch's first model", async () => {
  const { registry, choice } = await launch("-m cloud/big", 'review_model = "cloud/other"');
  expect(registry.isOurName(choice.overrides.review_model)).toBe(false);
});
