import { join } from "node:path";
import { quietCodexConfig } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { createMachine, write } from "../testing/machine";

async function machineWith(fallback) {
  const machine = await createMachine();
  const table = (id, window) =>
    `[providers.${id}]\nbase_url = "${machine.provider.baseUrl("chat")}"\nenv_key = "FAKE_PROVIDER_KEY"\nmodels.m.context_window = ${window}`;
  const config = `discover = false\ndefault_model = "small/m"\n${table("small", 40_000)}\n${table("large", 400_000)}`;
  write(join(machine.dragomanHome, "config.toml"), `${config}\nfallback = "${fallback}"`);
  machine.replaceCodex('echo "codex-cli 0.177.4 $@"');
  return machine;
}

test("the list of models and the limit on tool output go by a fallback's smaller window", async () => {
  const { run, exec, home } = await machineWith("small/m");
  expect((await run("models")).stdout).toMatch(/large\/m +40k/);
  write(join(home, "config.toml"), quietCodexConfig({ model: "gpt-5.5", tool_output_token_limit: 50_000 }));
  expect((await exec("-m", "large/m", "Go.")).stdout).toContain("tool_output_token_limit=10000 ");
});

test("doctor names a fallback that cannot be used, also of a provider that is not the default", async () => {
  const { run } = await machineWith("smal/m");
  expect((await run("doctor")).stdout).toMatch(/The fallback of large, smal\/m, cannot be used.*does not know/s);
});
