import { dragomanPaths, type Registry, readKeys, SetupError } from "@dragoman/proxy";
import { type Installation, readInstallation } from "../codex/read-installation";
import { type Finding, ok, problem, warning } from "./finding";

const AREA = "Codex App";
const REINSTALL = "Run `dragoman install` again.";

export function examineInstallation(
  port: number | undefined,
  registry: Registry | undefined,
  env: NodeJS.ProcessEnv,
): Finding {
  try {
    const installation = readInstallation(env);
    if (!installation.isInstalled)
      return ok(AREA, "Not set up. The App needs `dragoman install`, and `dragoman codex` does not.");
    return examineInstalled(installation, port, registry, env);
  } catch (error) {
    if (error instanceof SetupError)
      return problem(AREA, error.message, "Codex does not start until that file is valid.");
    throw error;
  }
}

function examineInstalled(
  installation: Installation,
  port: number | undefined,
  registry: Registry | undefined,
  env: NodeJS.ProcessEnv,
): Finding {
  if (!installation.commandExists)
    return problem(AREA, "Node or Dragoman is no longer where Codex's config names it.", REINSTALL);
  if (port && installation.port !== port)
    return warning(AREA, `Codex uses port ${installation.port}, and Dragoman's config says ${port}.`, REINSTALL);
  if (installation.home && installation.home !== dragomanPaths(env).home) {
    return warning(AREA, `It uses the Dragoman home ${installation.home}, and not this one.`, REINSTALL);
  }
  if (!installation.command.includes("--wait"))
    return warning(AREA, "Its set-up is too old to hold a request while another program has the port.", REINSTALL);
  const [target] = (installation.model && registry?.tryResolve(installation.model)) || [];
  if (registry && installation.model && !target) {
    return problem(
      AREA,
      `Codex's model ${installation.model} cannot be served.`,
      "Run `dragoman install --model PROVIDER/MODEL`.",
    );
  }
  const { id = "", key } = target?.provider ?? {};
  const stored = readKeys(env).get(id);
  if (key && key !== stored) {
    const state = stored
      ? "in its variable is not the stored one, which the App uses"
      : "is only in a variable, which the App does not see";
    return warning(AREA, `The key of ${id} ${state}.`, `Run \`dragoman add ${id}\` to store the right one.`);
  }
  return ok(AREA, `Set up to use port ${installation.port}.`);
}
