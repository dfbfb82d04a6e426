import { Failure } from "@dragoman/core/model";
import { nameAtLogin, namesFoundLogin, type Registry, SetupError } from "@dragoman/proxy";
import { readArguments } from "../codex/arguments";
import type { ConfigFile } from "../codex/config-files";
import { DRAGOMAN } from "../codex/provider-name";
import { type Layers, readLayers } from "./layers";
import { savedModel } from "./profile";

export interface ConfiguredModel {
  model: string;
  /** The file of Codex's that names it, if it is not Dragoman's default. */
  path?: string;
}

/** The model for a command line that names none. Nothing if the user has yet to choose. */
export function findConfiguredModel(layers: Layers, registry: Registry): ConfiguredModel | undefined {
  const { ours, stronger, weaker } = layers;
  for (const file of stronger) {
    const { model: name } = file.settings;
    if (typeof name !== "string") continue;
    if (file !== layers.profile && namesFoundLogin(name, registry)) continue;
    const model = mayNameLogin(file, layers) ? nameAtLogin(registry, name) : name;
    if (registry.isOurName(model)) return { model, path: file.path };
  }

  const saved = savedModel(ours);
  if (saved !== undefined) return { model: nameAtLogin(registry, saved), path: ours.path };
  if (registry.defaultModel !== undefined) return { model: registry.defaultModel };

  // What we wrote in our profile is no choice of the user's, so it cannot decide between providers.
  const others = registry.usableProviders.length > 1 ? weaker : [ours, ...weaker];
  const installed = others.find(
    ({ settings: { model, model_provider } }) =>
      model_provider === DRAGOMAN && typeof model === "string" && registry.isOurName(model),
  );
  return installed && { model: String(installed.settings.model), path: installed.path };
}

/** A project cannot send a thread to OpenAI, and in a profile for another provider a bare name means another model. */
function mayNameLogin(file: ConfigFile, { profile, weaker }: Layers): boolean {
  const provider = file.settings.model_provider ?? weaker[0]?.settings.model_provider ?? "openai";
  return file === profile && (provider === "openai" || provider === DRAGOMAN);
}

/** The model that a plain `dragoman codex` would start on in this folder. */
export function plainLaunchModel(registry: Registry, env: NodeJS.ProcessEnv): ConfiguredModel | undefined {
  return findConfiguredModel(readLayers(readArguments([]), env), registry);
}

/** Throws unless the proxy can serve the model, and says where it is named. */
export function checkConfiguredModel({ model, path }: ConfiguredModel, registry: Registry): void {
  try {
    registry.resolve(model);
  } catch (error) {
    if (!(error instanceof Failure) || !path) throw error;
    throw new SetupError(
      `${error.message}\nThat model is named in ${path}. Change it there, or pass \`-m PROVIDER/MODEL\`.`,
    );
  }
}
