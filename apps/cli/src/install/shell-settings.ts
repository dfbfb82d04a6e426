import { spawnSync } from "node:child_process";
import { userInfo } from "node:os";
import { hideSecrets } from "../launch/hide-secrets";
import type { TomlEditor } from "../toml/toml-editor";
import type { Wanted } from "./wire-config";

/** The settings that keep keys from the model's shell when Codex is started from this one. */
export function shellSettings(config: TomlEditor, secretVariables: string[], env: NodeJS.ProcessEnv): Wanted {
  const present = secretVariables.filter((name) => env[name]);
  // The App's commands get their PATH from a login shell, so that goes only if it would bring a key back.
  const wantsLoginShell = config.get(["allow_login_shell"]) === true || !loginShellExports(present, env);
  return Object.entries(hideSecrets({ env, secretVariables, wantsLoginShell }))
    .map(([key, value]): Wanted[number] => [key.split("."), value])
    .filter(([path]) => path[0] !== "shell_environment_policy" || config.get(path) === undefined);
}

function loginShellExports(variables: string[], env: NodeJS.ProcessEnv): boolean {
  if (variables.length === 0) return false;
  const { status, stdout } = spawnSync(userInfo().shell ?? "sh", ["-lc", "env"], {
    env: { ...env, ...Object.fromEntries(variables.map((name) => [name, ""])) },
    stdio: ["ignore", "pipe", "ignore"],
    encoding: "utf8",
    timeout: 10_000,
  });
  // A shell that cannot be asked may do so.
  return status !== 0 || variables.some((name) => new RegExp(`^${name}=.`, "m").test(stdout));
}
