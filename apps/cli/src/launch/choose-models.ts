import { Failure } from "@dragoman/core";
import { type Registry, SetupError } from "@dragoman/proxy";
import type { Overrides } from "../codex/overrides";
import { type Layers, userSetting } from "./layers";
import { savedModel } from "./profile";

export interface ModelChoice {
  /** The model that Codex starts on. */
  model: string;
  /** Every model that Codex may ask for or show as chosen. Each needs a catalog entry, listed or not. */
  named: string[];
  /** What Codex must be told so that it asks only for those. */
  overrides: Overrides;
}

type Models = Pick<Registry, "resolve" | "tryResolve" | "defaultModel">;

/** Follows Codex's own order of precedence, and fails now if the proxy could not serve the result. */
export function chooseModels(flag: string | undefined, layers: Layers, registry: Models): ModelChoice {
  const typed = flag ?? layers.commandLine.model?.toString();
  if (typed !== undefined) registry.resolve(typed);
  const model = typed ?? standingModel(layers, registry);

  const overrides: Overrides = {};
  // Naming the model on the command line would stop a resumed thread from keeping its own, so it is a last resort.
  const inherited = layers.stronger.find((file) => "model" in file.settings)?.settings.model;
  const profileDecides = layers.loadsOurs && inherited === undefined;
  // Commands that refuse a profile also ignore `-m`.
  if (typed === undefined ? !profileDecides : !layers.loadsOurs) overrides.model = model;

  const reviewModel = userSetting(layers, "review_model");
  if (isCodexOwn(reviewModel, registry)) overrides.review_model = model;

  const named = [model, reviewModel, savedModel(layers.ours)].filter((name) => resolves(name, registry));
  return { model, named: [...new Set(named)], overrides };
}

/** The model for a command line that names none. */
function standingModel({ ours, stronger }: Layers, registry: Models): string {
  const file = stronger.find(
    ({ settings }) => typeof settings.model === "string" && !isCodexOwn(settings.model, registry),
  );
  if (file) return checked(String(file.settings.model), file.path, registry);

  const saved = savedModel(ours);
  if (saved !== undefined) return checked(saved, ours.path, registry);

  if (registry.defaultModel !== undefined) {
    registry.resolve(registry.defaultModel);
    return registry.defaultModel;
  }
  if (typeof ours.settings.model === "string") return checked(ours.settings.model, ours.path, registry);
  throw new SetupError(
    "No model is chosen. Name one with `-m PROVIDER/MODEL`, or set `default_model` in Dragoman's config.",
  );
}

function checked(model: string, path: string, registry: Models): string {
  try {
    registry.resolve(model);
    return model;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    throw new SetupError(
      `${error.message}\nThat model is named in ${path}. Change it there, or pass \`-m PROVIDER/MODEL\`.`,
    );
  }
}

/** A bare name that no route takes was written for Codex's own provider, not for Dragoman. */
function isCodexOwn(name: unknown, registry: Models): boolean {
  return typeof name === "string" && !name.includes("/") && !resolves(name, registry);
}

function resolves(name: unknown, registry: Models): name is string {
  return typeof name === "string" && registry.tryResolve(name).length > 0;
}
