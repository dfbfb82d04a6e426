import { dragomanPaths, loadRegistry, SetupError } from "@dragoman/proxy";
import { type Invocation, writeArguments } from "../codex/arguments";
import type { Executable } from "../codex/find";
import { writeOverrides } from "../codex/overrides";
import { type Exit, runAttached } from "../codex/run-attached";
import { chooseModels } from "./choose-models";
import { codexEnvironment } from "./environment";
import { hideSecrets } from "./hide-secrets";
import { type Layers, readLayers, userSetting } from "./layers";
import { startPrivateProxy } from "./private-proxy";
import { DRAGOMAN, updateProfile } from "./profile";

/** Runs Codex through a proxy that lives as long as it does. */
export async function launch(codex: Executable, invocation: Invocation, env: NodeJS.ProcessEnv): Promise<Exit> {
  const registry = await loadRegistry({ env });
  if (registry.providers.size === 0) throw new SetupError(registry.noProviderAdvice);

  const layers = readLayers(invocation, env);
  refuseOtherProvider(invocation, layers);
  const choice = chooseModels(invocation.model, layers, registry);
  if (layers.loadsOurs) await updateProfile(layers.ours, registry.defaultModel ?? choice.model);

  const codexEnv = codexEnvironment(env);
  const shell = hideSecrets({
    env,
    secretVariables: registry.secretVariables,
    wantsLoginShell: userSetting(layers, "allow_login_shell") === true,
  });
  const proxy = await startPrivateProxy({ registry, folder: dragomanPaths(env).home, models: choice.named });
  try {
    const args = writeArguments({
      profile: layers.loadsOurs ? DRAGOMAN : invocation.profile,
      // The last one wins: the user may tune the provider, but a table of theirs must not undo the hiding of keys.
      overrides: [
        ...writeOverrides(proxy.overrides),
        ...invocation.overrides,
        ...writeOverrides({ ...choice.overrides, ...shell }),
      ],
      rest: invocation.rest,
    });
    return await runAttached(codex, args, codexEnv);
  } finally {
    await proxy.close();
  }
}

function refuseOtherProvider({ options }: Invocation, { commandLine }: Layers): void {
  if (!options.has("oss") && (commandLine.model_provider ?? DRAGOMAN) === DRAGOMAN) return;
  throw new SetupError(
    "`--oss` and `-c model_provider` would take Codex around Dragoman. Choose the provider with `-m PROVIDER/MODEL`, or run `codex` itself.",
  );
}
