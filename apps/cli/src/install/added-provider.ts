import type { Provider } from "@dragoman/proxy";
import type { Environment } from "@dragoman/proxy/home";
import { readConfigFile } from "../codex/config-files";
import { tryReadInstallation } from "../codex/read-installation";
import { valueAt } from "../toml/setting-path";

/** What someone who has run `install` needs to know of a provider that they add. */
export function adviceIfInstalled({ keyVariables }: Provider, env: Environment): string[] {
  const installation = tryReadInstallation(env);
  if (!installation?.isInstalled) return [];
  const { settings } = readConfigFile(installation.path);
  const exposed = keyVariables.find(
    (name) => env[name]?.trim() && valueAt(settings, ["shell_environment_policy", "set", name]) === undefined,
  );
  return [
    "The Codex App and plain `codex` get its models with the next answer in any thread.",
    ...(exposed ? [`Run \`dragoman install\` again to keep ${exposed} from the model's shell.`] : []),
  ];
}
