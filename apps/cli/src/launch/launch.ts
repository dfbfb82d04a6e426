import {
  codexHome,
  contextWarning,
  dragomanPaths,
  isFoundLogin,
  loadRegistry,
  type Registry,
  SetupError,
  searchFor,
  withVariables,
} from "@dragoman/proxy";
import { type Invocation, writeArguments } from "../codex/arguments";
import { hasLogin } from "../codex/ask-for-login";
import { readBundledModels } from "../codex/bundled-models";
import { codexEnvironment } from "../codex/environment";
import type { Executable } from "../codex/find";
import { writeOverrides } from "../codex/overrides";
import { DRAGOMAN, PROVIDER } from "../codex/provider-name";
import { type Exit, runAttached } from "../codex/run-attached";
import { RunSummary } from "../observe/run-summary";
import { printNoticesById, waitForDescriptions } from "../providers/wait-for-models";
import { findRunningProxies } from "../running/find-running-proxies";
import { hideSecrets } from "../shell/hide-secrets";
import { listSecrets } from "../shell/secrets";
import { makeSnapshotsPrivate } from "../shell/snapshot-folder";
import { isSystemError } from "../system/is-system-error";
import { hasTerminal, printable } from "../terminal/output";
import { valueAt } from "../toml/setting-path";
import { chooseModels } from "./choose-models";
import { LastThread } from "./last-thread";
import { launchSwitches } from "./launch-switches";
import { type Layers, readLayers, userSetting } from "./layers";
import { waitForNamedServers } from "./named-servers";
import { announceFork, describeFork, forkArguments } from "./plain-thread";
import { startPrivateProxy } from "./private-proxy";
import { updateProfile } from "./profile";
import { threadOptions } from "./thread-options";
import { withFullModelName } from "./typed-model";
import { describeUnpriced } from "./unpriced-models";

/** Runs Codex through a proxy that lives as long as it does. */
export async function launch(
  codex: Executable,
  typed: Invocation,
  env: NodeJS.ProcessEnv,
  addFirstProvider: () => Promise<void>,
): Promise<Exit> {
  const loaded = await loadProviders(typed, env, addFirstProvider);
  printNoticesById(loaded);
  const invocation = withFullModelName(typed, loaded);
  const layers = readLayers(invocation, env);
  refuseOtherProvider(invocation, layers);
  const choice = await chooseModels(invocation, layers, loaded, env);
  // Codex reads its catalog once, so what it lacks now it lacks for the whole run.
  const registry = await waitForDescriptions(loaded, [choice.model]);
  printAdvice(invocation, registry, choice.model);
  const plain = choice.thread?.plain;
  if (plain) await announceFork(invocation, await describeFork(plain, choice.model, registry, codexHome(env)));
  if (layers.loadsOurs) {
    await updateProfile(layers.ours, registry.defaultModel ?? choice.model).catch((error: unknown) => {
      if (!isSystemError(error)) throw error;
      // Codex's home is full or read-only, so the command line has to name the model.
      choice.overrides.model = choice.model;
    });
  }

  // A Codex that sends its login changes its tools for every thread, so the proxy fetches one that was only found.
  const isLoginNamed = registry.usableProviders.some((each) => each.usesLogin && !isFoundLogin(each));
  const forwardsLogin = isLoginNamed && !hasOwnAuth(layers);
  const switches = await launchSwitches(invocation, layers, env, forwardsLogin);
  const summary = new RunSummary();
  const lastThread = new LastThread(invocation, choice, env);
  const proxy = await startPrivateProxy({
    onTrace: (trace) => summary.add(trace),
    registry,
    folder: dragomanPaths(env).home,
    models: choice.named,
    threads: { ...threadOptions(choice, layers), onTurn: lastThread.noteTurn },
    forwardsLogin,
  });
  const codexEnv = withVariables(codexEnvironment(env), proxy.variables);
  const shell = await hideSecrets({
    env: withVariables(env, proxy.variables),
    secrets: listSecrets(registry),
    loginShells: userSetting(layers, "allow_login_shell") === true ? "on" : "off",
  });
  if (shell["features.shell_snapshot"] !== false) makeSnapshotsPrivate(env);
  let endedWell = false;
  try {
    // The last one wins: the user may tune the provider, but a table of theirs must not undo the hiding of keys.
    const overrides = [
      ...writeOverrides(proxy.overrides),
      ...invocation.overrides,
      ...writeOverrides({ ...switches, ...choice.overrides, ...shell }),
    ];
    const fork = plain?.[0] && { threadId: plain[0].id, model: choice.model };
    const rest = fork ? await forkArguments(codex, invocation, fork, overrides, codexEnv) : choice.rest;
    const args = writeArguments({ profile: layers.loadsOurs ? DRAGOMAN : invocation.profile, overrides, rest });
    const exit = await runAttached(codex, args, codexEnv);
    endedWell = exit.code === 0;
    return exit;
  } finally {
    await proxy.close();
    for (const line of summary.lines(dragomanPaths(env).reports)) console.error(line);
    const isAlone = invocation.isInteractive && (await findRunningProxies(env)).length === 0;
    for (const line of await lastThread.partingLines(registry, isAlone, endedWell)) console.error(line);
  }
}

function printAdvice({ options }: Invocation, registry: Registry, model: string): void {
  const targets = registry.resolve(model);
  const lines = targets.flatMap((target) => contextWarning(target) ?? []);
  lines.push(...describeUnpriced(registry, [model]).map(({ headline, detail }) => `${headline} ${detail}`));
  if (registry.usableProviders.every(isFoundLogin)) {
    lines.push(`${model} runs on your ChatGPT login. To add another provider, run \`dragoman add\`.`);
  }
  if (options.has("search") && !searchFor(registry, targets)) {
    lines.push(
      `${model} has no web search. To give it one, run \`dragoman add brave\` (or tavily, exa, searxng), or set roles.search to a model that can search.`,
    );
  }
  for (const line of lines) console.error(printable(`dragoman: ${line}`));
}

async function loadProviders(
  invocation: Invocation,
  env: NodeJS.ProcessEnv,
  addFirstProvider: () => Promise<void>,
): Promise<Registry> {
  let loaded = await waitForNamedServers(await loadRegistry({ env }), invocation, env);
  // What is wrong with a local server that the user named says more than that there is no provider.
  const { model } = invocation;
  if (model && loaded.serversFor([model]).length > 0) loaded.resolve(model);
  // A login in the keyring is taken on trust, unless the launch has nothing else to go on.
  const isEmpty = loaded.providers.size === 0 || (await hasOnlyEmptyKeyring(loaded, env));
  if (isEmpty && !loaded.sources.byId?.missing.size) {
    if (!hasTerminal()) throw new SetupError(loaded.noProviderAdvice);
    console.log("No provider is set up yet, so let's add one.");
    await addFirstProvider();
    loaded = await loadRegistry({ env });
  }
  const registry = await loaded.withCodexModels(() => readBundledModels(env));
  if (registry.providers.size === 0) throw new SetupError(registry.noProviderAdvice);
  return registry;
}

async function hasOnlyEmptyKeyring({ providers }: Registry, env: NodeJS.ProcessEnv): Promise<boolean> {
  return [...providers.values()].every(isFoundLogin) && !(await hasLogin(env));
}

/** An installed provider table has `auth`, which rules out the login. The proxy then reads the stored one. */
function hasOwnAuth({ weaker }: Layers): boolean {
  return weaker.some(({ settings }) => valueAt(settings, [...PROVIDER, "auth"]));
}

function refuseOtherProvider({ options }: Invocation, { commandLine }: Layers): void {
  if (!options.has("oss") && (commandLine.model_provider ?? DRAGOMAN) === DRAGOMAN) return;
  throw new SetupError(
    "`--oss` and `-c model_provider` would take Codex around Dragoman. Choose the provider with `-m PROVIDER/MODEL`, or run `codex` itself.",
  );
}
