import { devNull } from "node:os";
import { withVariables } from "@dragoman/proxy";
import type { Overrides } from "../codex/overrides";
import { findSecretVariables, type Secrets } from "./secrets";
import { StartupFiles } from "./startup-files";

/** Codex 0.144 writes a snapshot, with all that it inherits and all that startup files set, to a file that anyone can read. */
const NO_SNAPSHOTS: Overrides = { "features.shell_snapshot": false };

interface Shell {
  env: NodeJS.ProcessEnv;
  secrets: Secrets;
  /** `on` is the user's own `allow_login_shell = true`. */
  loginShells: "off" | "off-if-leaking" | "on";
}

/**
 * The settings that keep keys from the model's shell, while Codex can still hand them to an MCP server.
 *
 * Each variable is set to nothing rather than excluded. An `exclude` list would replace the user's own, from whichever
 * file it came, and a shell snapshot of Codex 0.144 brings excluded variables back. `set` merges, and is applied last.
 */
export async function hideSecrets({ env, secrets, loginShells }: Shell): Promise<Overrides> {
  // Codex tells spellings apart even on Windows, so a variable is also emptied as the environment spells it.
  const inherited = findSecretVariables(env, secrets);
  const known = [...secrets.variablesInUse, ...inherited];
  if (known.length === 0 && secrets.keys.length === 0) return {};
  const files = new StartupFiles(withVariables(env, emptied(known)), secrets);

  // Started over SSH, a bash that takes itself for the outermost shell reads `.bashrc`.
  const variables: Record<string, string> = { ...emptied(known), SHLVL: "1" };
  if (loginShells !== "off") {
    const leaks = await Promise.all([files.ofLoginShells(), files.ofInteractiveShells(), files.ofSnapshots()]);
    const [login] = leaks;
    Object.assign(variables, emptied(leaks.flatMap(({ names }) => names)));
    // Here the snapshot is needed: only after reading one does Codex empty what a login shell has set.
    if (loginShells === "on" && login.isLeaking) return shellVariables(variables);
    if (!login.isLeaking) {
      const wouldBeSaved = inherited.length > 0 || leaks.some(({ isLeaking }) => isLeaking);
      return { ...shellVariables(variables), ...(wouldBeSaved && NO_SNAPSHOTS) };
    }
  }

  // Even a shell that is no login shell reads these two files.
  if (await files.isBashEnvLeaking()) variables.BASH_ENV = "";
  if (await files.isZshenvLeaking()) variables.ZDOTDIR = devNull;
  return { ...shellVariables(variables), allow_login_shell: false, ...NO_SNAPSHOTS };
}

function emptied(names: string[]): Record<string, string> {
  return Object.fromEntries(names.filter((name) => /^\w+$/.test(name)).map((name) => [name, ""]));
}

function shellVariables(values: Record<string, string>): Overrides {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [`shell_environment_policy.set.${name}`, value]),
  );
}
