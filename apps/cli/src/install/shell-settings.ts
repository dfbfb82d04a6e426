import { asObject } from "@dragoman/core/internal";
import { isSameVariable, type Registry } from "@dragoman/proxy";
import { hideSecrets } from "../shell/hide-secrets";
import { listSecrets } from "../shell/secrets";
import type { SettingPath } from "../toml/setting-path";
import type { TomlEditor } from "../toml/toml-editor";
import type { WantedSettings } from "./apply-settings";

/** The settings that keep keys from the model's shell, wherever Codex is started from. */
export async function shellSettings(config: TomlEditor, registry: Registry): Promise<WantedSettings> {
  // The App's commands get their PATH from a login shell, so that goes only if it would bring a key back.
  const loginShells = config.get(["allow_login_shell"]) === true ? "on" : "off-if-leaking";
  const overrides = await hideSecrets({ env: registry.env, secrets: listSecrets(registry), loginShells });
  return Object.entries(overrides)
    .map(([key, value]): WantedSettings[number] => [key.split("."), value])
    .filter(([path]) => path[0] !== "shell_environment_policy" || !isSetAlready(config, path));
}

/** On Windows, a value that the user gave under another spelling is for this variable too. */
function isSetAlready(config: TomlEditor, path: SettingPath): boolean {
  if (config.get(path) !== undefined) return true;
  const given = Object.entries(asObject(config.get(path.slice(0, -1))) ?? {});
  return given.some(([name, value]) => value !== "" && isSameVariable(name, String(path.at(-1))));
}
