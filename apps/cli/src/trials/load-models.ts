import { loadRegistry, type Registry } from "@dragoman/proxy";
import { readBundledModels } from "../codex/bundled-models";
import { fullModelName } from "../providers/full-model-name";
import { waitForDescriptions, waitForModels } from "../providers/wait-for-models";

/** The full names of models that the user typed. Throws, before anything is spent, if one cannot be used. */
export async function loadModels(
  typed: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<{ registry: Registry; models: string[] }> {
  const loaded = await waitForModels(await waitForDescriptions(await loadRegistry({ env }), typed), typed);
  const registry = await loaded.withCodexModels(() => readBundledModels(env));
  const models = [...new Set(typed.map((name) => fullModelName(name, registry)))];
  for (const model of models) registry.resolve(model);
  return { registry, models };
}
