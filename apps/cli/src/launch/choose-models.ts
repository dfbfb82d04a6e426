import { checkContext, dragomanPaths, type Registry, withFallbacks } from "@dragoman/proxy";
import type { Invocation } from "../codex/arguments";
import type { Overrides } from "../codex/overrides";
import { askForModel } from "../providers/ask-for-model";
import { printable } from "../terminal/output";
import { checkConfiguredModel, findConfiguredModel } from "./configured-model";
import { type Layers, userSetting } from "./layers";
import { undoOtherModelSettings } from "./other-model-settings";
import { savedModel } from "./profile";
import { findReopenedThread, type ReopenedThread } from "./reopen-thread";
import { showEffort } from "./shown-effort";

/** A side request under any name that is not one of ours follows its thread. */
const THREADS_MODEL = "model-of-the-thread";

export interface ModelChoice {
  /** The model that Codex starts on. */
  model: string;
  /** Every model that Codex may ask for or show as chosen. Each needs a catalog entry, listed or not. */
  named: string[];
  /** What Codex must be told so that it asks only for those. */
  overrides: Overrides;
  /** Codex's arguments, less each `-c` and `-p`. */
  rest: string[];
  /** What a `resume` or `fork` goes on with. */
  thread: ReopenedThread | undefined;
}

/** Follows Codex's own order of precedence, and fails now if the proxy could not serve the result. */
export async function chooseModels(
  invocation: Invocation,
  layers: Layers,
  registry: Registry,
  env: NodeJS.ProcessEnv,
): Promise<ModelChoice> {
  const typed = invocation.model ?? layers.commandLine.model?.toString();
  const thread = await findReopenedThread(invocation, registry, env, typed);
  const model = typed ?? thread?.model ?? (await modelForNewThreads(layers, registry, env));
  const targets = registry.resolve(model);
  checkContext(targets);
  const overrides = {
    ...showEffort(invocation, layers, targets),
    ...undoOtherModelSettings(model, withFallbacks(registry, targets), layers),
  };

  // A model on the command line would outrank a later `/model` choice, so our profile names it where it can.
  const inherited = layers.stronger.find((file) => "model" in file.settings)?.settings.model;
  // Codex 0.144 trusts a project unasked as it starts, and that project's models would then outrank the user's.
  const mayBeOutranked = inherited !== undefined || layers.undecidedKeys.includes("model");
  const profileDecides = layers.loadsOurs && !mayBeOutranked && !thread;
  // Commands that refuse a profile also ignore `-m`.
  const codexKnowsModel = typed === undefined ? profileDecides : layers.loadsOurs;
  if (!codexKnowsModel) overrides.model = model;

  // Where the model can be switched, the proxy sends each review to the one that its thread is on by then.
  const reviewModel = userSetting(layers, "review_model");
  const canSwitch = invocation.isInteractive || invocation.connection === "overrides";
  if (layers.undecidedKeys.includes("review_model")) {
    overrides.review_model = reviewModel?.toString() ?? (canSwitch ? THREADS_MODEL : model);
  }
  if (typeof reviewModel === "string" && !registry.isOurName(reviewModel) && !canSwitch) overrides.review_model = model;

  const named = [model, reviewModel, savedModel(layers.ours)].filter(
    (name): name is string => typeof name === "string" && registry.tryResolve(name).length > 0,
  );
  return { model, named: [...new Set(named)], overrides, rest: thread?.rest ?? invocation.rest, thread };
}

async function modelForNewThreads(layers: Layers, registry: Registry, env: NodeJS.ProcessEnv): Promise<string> {
  const configured = findConfiguredModel(layers, registry);
  if (configured) {
    checkConfiguredModel(configured, registry);
    return configured.model;
  }
  const model = await askForModel(registry, "-m");
  const { editConfig } = await import("../config/config-editor");
  const { config } = dragomanPaths(env);
  const outcome = await editConfig(env, (editor) => editor.set(["default_model"], model)).then(
    () => `Saved it as default_model in ${config}.`,
    () => `Cannot write to ${config}, so the choice holds for this launch only.`,
  );
  console.error(printable(outcome));
  return model;
}
