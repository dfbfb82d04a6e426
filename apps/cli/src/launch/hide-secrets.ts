import { existsSync, readFileSync } from "node:fs";
import { devNull, homedir } from "node:os";
import { join } from "node:path";
import type { Overrides } from "../codex/overrides";

interface Shell {
  env: NodeJS.ProcessEnv;
  secretVariables: string[];
  /** The user set `allow_login_shell = true` themselves. */
  wantsLoginShell: boolean;
}

/**
 * The settings that keep keys from the model's shell, while Codex can still hand them to an MCP server.
 *
 * Each variable is set to nothing rather than excluded. An `exclude` list would replace the user's own, from whichever
 * file it came, and a shell snapshot of Codex 0.144 brings excluded variables back. `set` merges, and is applied last.
 */
export function hideSecrets({ env, secretVariables, wantsLoginShell }: Shell): Overrides {
  const present = secretVariables.filter((name) => env[name] && /^\w+$/.test(name));
  const overrides: Overrides = Object.fromEntries(present.map((name) => [`shell_environment_policy.set.${name}`, ""]));
  if (present.length === 0 || wantsLoginShell) return overrides;

  // A login shell reads the startup files that export the keys, and the user's terminal has already applied those.
  overrides.allow_login_shell = false;
  // Only login shells use a snapshot, so it would do nothing but copy the keys to the disk.
  overrides["features.shell_snapshot"] = false;
  if (zshenvNames(present, env)) overrides["shell_environment_policy.set.ZDOTDIR"] = devNull;
  return overrides;
}

/** Every zsh reads `.zshenv`, login shell or not, unless ZDOTDIR leads elsewhere. */
function zshenvNames(variables: string[], env: NodeJS.ProcessEnv): boolean {
  const path = join(env.ZDOTDIR || homedir(), ".zshenv");
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  return variables.some((name) => text.includes(name));
}
