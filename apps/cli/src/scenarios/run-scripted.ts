import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { loadRegistry } from "@dragoman/proxy";
import { inScratchFolder } from "../trials/place";
import { onTestbed, type TestbedOptions } from "../trials/testbed";
import { runScenario } from "./run-scenario";
import type { Exchange, Outcome, Scenario } from "./scenario";
import { startScriptedModel } from "./scripted-model";

const MODEL = "scripted/demo";
/** The script's commands are fixed and harmless, and Codex's sandbox cannot start in many containers. */
const NO_SANDBOX = { sandbox_mode: "danger-full-access" };

export interface ScriptedRun extends Outcome {
  exchanges: Exchange[];
  verdicts: { claim: string; held: boolean }[];
}

/** Runs a scenario against its own script, in a scratch folder, and verifies the outcome. */
export async function runScripted(
  scenario: Scenario,
  options: Pick<TestbedOptions, "codex" | "env" | "signal">,
): Promise<ScriptedRun> {
  const model = await startScriptedModel([scenario]);
  const outcome = await inScratchFolder(async (folder) => {
    const config = `discover = false\n[providers.scripted]\nwire = "chat"\nbase_url = "${model.baseUrl}"\n`;
    await writeFile(join(folder, "config.toml"), config);
    const registry = await loadRegistry({ env: { DRAGOMAN_HOME: folder } });
    const setup = { ...options, registry, models: [MODEL], folder, settings: NO_SANDBOX };
    return onTestbed(setup, (testbed) => runScenario(scenario, MODEL, testbed));
  }).finally(model.close);

  const seen = { ...outcome, exchanges: model.exchanges };
  const checks = [...(scenario.scriptChecks ?? []), ...scenario.checks];
  return { ...seen, verdicts: checks.map(({ claim, holds }) => ({ claim, held: holds(seen) })) };
}
