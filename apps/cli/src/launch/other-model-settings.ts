import { nearestEffort, startingEffort } from "@dragoman/core/internal";
import { smallestContext, type Target } from "@dragoman/proxy";
import type { Overrides } from "../codex/overrides";
import { fileThatSets, type Layers } from "./layers";

export const EFFORT_KEYS = ["model_reasoning_effort", "plan_mode_reasoning_effort"];

/** One tool's output may fill this much of the context. */
const LARGEST_OUTPUT_SHARE = 1 / 4;

/** Overrides for the settings that stand beside another model in Codex's config, and would harm this one. */
export function undoOtherModelSettings(model: string, targets: Target[], layers: Layers): Overrides {
  const overrides: Overrides = {};
  // Codex saves `none` when a model that cannot think is picked. `-c` cannot unset a key, so it names the usual level.
  const profile = targets[0]?.profile;
  const usualEffort = profile && (startingEffort(profile) ?? nearestEffort("medium", profile.efforts));
  for (const key of EFFORT_KEYS) {
    if (usualEffort && settingOfOtherModel(key, model, layers) === "none") overrides[key] = usualEffort;
  }
  const largestOutput = Math.floor(smallestContext(targets) * LARGEST_OUTPUT_SHARE);
  if (Number(settingOfOtherModel("tool_output_token_limit", model, layers)) > largestOutput) {
    overrides.tool_output_token_limit = largestOutput;
  }
  return overrides;
}

/** The value in force, if the file that gives it names another model. */
function settingOfOtherModel(key: string, model: string, layers: Layers): unknown {
  if (key in layers.commandLine) return undefined;
  const file = fileThatSets(layers, key);
  const itsModel = file?.settings.model ?? model;
  return itsModel === model ? undefined : file?.settings[key];
}
