import { pendingIds, type Registry, waitForServers } from "@dragoman/proxy";
import type { Invocation } from "../codex/arguments";
import { announceLoading, waitForDescriptions, waitForModels } from "../providers/wait-for-models";
import { findConfiguredModel } from "./configured-model";
import { readLayers, userSetting } from "./layers";
import { reopenedModels } from "./reopen-thread";

/** A server that nobody named may be any program, so it gets little time even when there is no other. */
const UNNAMED_ANSWER_MS = 3000;

/** Waits for what this launch needs to find its model, and for nothing else: local servers, and models.dev. */
export async function waitForNamedServers(
  loaded: Registry,
  invocation: Invocation,
  env: NodeJS.ProcessEnv,
): Promise<Registry> {
  const mayLackModels = pendingIds(loaded.sources).length > 0 || loaded.picks.length === 0;
  if (loaded.unready.length === 0 && !mayLackModels) return loaded;
  const layers = readLayers(invocation, env);
  const typed = invocation.model ?? layers.commandLine.model?.toString();
  const models = typed === undefined ? await reopenedModels(invocation, env) : [typed];
  const configured = models.length === 0 ? findConfiguredModel(layers, loaded) : undefined;
  if (configured) models.push(configured.model);
  const registry = mayLackModels ? await waitForDescriptions(loaded, models) : loaded;
  if (models.length === 0) {
    const answered = await waitForServers(registry, registry.unready, { answerMs: UNNAMED_ANSWER_MS, loadMs: 0 });
    if (answered.picks.length > 0) return answered;
    const loading = answered.unready.filter((server) => answered.lists.get(server)?.obstacle === "loading");
    return waitForServers(answered, loading, { onLoading: announceLoading });
  }
  const reviewModel = userSetting(layers, "review_model");
  return waitForModels(registry, typeof reviewModel === "string" ? [...models, reviewModel] : models);
}
