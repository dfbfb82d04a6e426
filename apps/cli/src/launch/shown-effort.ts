import { nearestEffort, startingEffort } from "@dragoman/core/internal";
import type { Target } from "@dragoman/proxy";
import type { Invocation } from "../codex/arguments";
import { readConfigFile } from "../codex/config-files";
import type { Overrides } from "../codex/overrides";
import { type Layers, userSetting } from "./layers";

const KEY = "model_reasoning_effort";
/** Codex's weakest file, which an override would outrank too. */
const SYSTEM_CONFIG = "/etc/codex/config.toml";

/**
 * The header of `codex exec` shows the effort in Codex's config, and "none" if there is none, whatever is sent. This
 * names the level that would be sent anyway. The terminal UI says "default", and there it would outrank `/model`.
 */
export function showEffort(
  { connection, isInteractive, rest }: Invocation,
  layers: Layers,
  [target]: Target[],
): Overrides {
  if (!target || connection !== "profile" || isInteractive || layers.undecidedKeys.includes(KEY)) return {};
  // The reviewer has a level of its own.
  if (rest.includes("review") && userSetting(layers, "review_model") !== undefined) return {};
  const { profile } = target;
  const set = userSetting(layers, KEY) ?? readConfigFile(SYSTEM_CONFIG).settings[KEY];
  if (set !== undefined && set !== "none") return {};
  const sent = set ? nearestEffort(set, profile.efforts) : startingEffort(profile);
  return sent && sent !== "none" ? { [KEY]: sent } : {};
}
