import {
  checkContext,
  dragomanPaths,
  loadRegistry,
  loadToken,
  nameAtLogin,
  type Registry,
  SetupError,
  withVariables,
} from "@dragoman/proxy";
import { readBundledModels } from "../codex/bundled-models";
import { exemptsLoopback } from "../codex/environment";
import { type Change, installRecordFile, readInstallRecord } from "../codex/install-record";
import { DRAGOMAN } from "../codex/provider-name";
import { editConfig } from "../config/config-editor";
import { applySettings, type WantedSettings } from "../install/apply-settings";
import { CodexConfigEditor } from "../install/codex-config-editor";
import { offerImport } from "../install/offer-import";
import { recogniseOurModels } from "../install/our-models";
import { choosePort } from "../install/port";
import { providerSettings } from "../install/provider-settings";
import { findUnstoredKeys, saveProviderDetails, storeKeysOf } from "../install/save-environment";
import { shellSettings } from "../install/shell-settings";
import { switchSettings } from "../install/switch-settings";
import { EFFORT_KEYS } from "../launch/other-model-settings";
import { askForModel } from "../providers/ask-for-model";
import { fullModelName } from "../providers/full-model-name";
import { printNoticesById, waitForDescriptions, waitForModels } from "../providers/wait-for-models";
import { makeSnapshotsPrivate } from "../shell/snapshot-folder";
import { askToConfirm } from "../terminal/ask";
import { hasTerminal, printable, withProgress } from "../terminal/output";

export interface InstallOptions {
  yes?: boolean;
  model?: string;
  import?: boolean;
}

const THREADS_NOTE =
  "Codex lists threads per provider. Those that you have now are kept, but hidden until you import them or uninstall.";

export async function install({ yes, model: typed, import: mayImport }: InstallOptions): Promise<void> {
  const { env } = process;
  const loading = loadRegistry({ env })
    .then((loaded) => waitForDescriptions(loaded))
    .then((loaded) => waitForModels(loaded, typed ? [typed] : []))
    .then((loaded) => loaded.withCodexModels(() => readBundledModels(env)));
  const registry = await withProgress("Looking for models", loading);
  if (registry.providers.size === 0) throw new SetupError(registry.noProviderAdvice);
  printNoticesById(registry);
  const config = CodexConfigEditor.open(env);
  const model = await chooseModel(typed && fullModelName(typed, registry), config, registry);
  const port = await choosePort(env, registry.config.port);

  const wasInstalled = config.get(["model_provider"]) === DRAGOMAN;
  const changes = await editCodexConfig(config, registry, model, port);
  if (config.isChanged) {
    config.printDiff();
    if (!wasInstalled) console.log(THREADS_NOTE);
    if (changes.some(({ path }) => path[0] === "allow_login_shell")) {
      console.log(
        "Login shells are turned off, because yours would hand the model a key. Codex's commands then skip your startup files; move the key out of them to avoid that.",
      );
    } else if (changes.some(({ path }) => path.at(-1) === "shell_snapshot")) {
      console.log("Shell snapshots are turned off, because Codex would copy a key from your shell into a file.");
    }
    if (!yes && !hasTerminal()) throw new SetupError("Nothing was changed. Run `dragoman install --yes` to accept.");
    if (!yes && !(await askToConfirm("Make these changes?"))) return console.log("Nothing was changed.");
  }

  await offerToStoreKeys(registry, yes);
  const saved = await editConfig(env, (editor) => saveProviderDetails(registry, model, editor));
  if (saved.length > 0) console.log(printable(`Added ${saved.join(" and ")} to ${dragomanPaths(env).config}.`));
  // Made now, so that the proxy can start even if the home is full by then.
  await loadToken(withVariables(env, { DRAGOMAN_TOKEN: undefined }));
  // A key may get into a startup file at any later time.
  makeSnapshotsPrivate(env);
  if (config.isChanged) config.save(installRecordFile(env, changes));
  const advice = config.isChanged ? " Restart the Codex App or your IDE. To undo this, run `dragoman uninstall`." : "";
  console.log(printable(`Codex ${config.isChanged ? "now" : "already"} uses Dragoman, with ${model}.${advice}`));
  warnOfHttpProxy(env);
  // Whoever installs again has had the offer.
  const isOffered = mayImport && !wasInstalled;
  await offerImport(registry, isOffered ? (yes ? "given" : "ask") : "none");
}

async function chooseModel(typed: string | undefined, config: CodexConfigEditor, registry: Registry): Promise<string> {
  const current = nameAtLogin(registry, String(config.get(["model"])));
  // Under another provider, a name such as `openai/gpt-5.5` means something else.
  const isChosen = config.get(["model_provider"]) === DRAGOMAN && registry.tryResolve(current).length > 0;
  const usual = isChosen ? current : registry.defaultModel;
  const model = typed ?? nameAtLogin(registry, usual ?? (await askForModel(registry, "--model")));
  checkContext(registry.resolve(model));
  return model;
}

async function editCodexConfig(
  config: CodexConfigEditor,
  registry: Registry,
  model: string,
  port: number,
): Promise<Change[]> {
  const { env } = process;
  const earlier = readInstallRecord(env) ?? [];
  const wanted: WantedSettings = [
    [["model"], model],
    ...(await shellSettings(config, registry)),
    ...providerSettings(env, port),
    ...(await switchSettings(config, earlier, env)),
  ];
  if (registry.tryResolve(String(config.get(["review_model"]))).length === 0)
    wanted.push([["review_model"], undefined]);
  // Codex saves `none` when a model that cannot think is picked.
  const isForAnotherModel = (config.get(["model"]) ?? model) !== model;
  for (const key of EFFORT_KEYS) if (isForAnotherModel && config.get([key]) === "none") wanted.push([[key], undefined]);
  return applySettings(config, wanted, earlier, recogniseOurModels(env));
}

async function offerToStoreKeys(registry: Registry, yes: boolean | undefined): Promise<void> {
  const providers = findUnstoredKeys(registry);
  if (providers.length === 0) return;
  const keys = `the ${providers.length > 1 ? "keys" : "key"} for ${providers.map(({ id }) => id).join(", ")}`;
  const question = `The Codex App does not see shell variables. Store ${keys} in a file that only you can read?`;
  if (yes || (hasTerminal() && (await askToConfirm(question)))) {
    await storeKeysOf(providers, process.env);
    console.log(
      printable(
        `Stored ${keys} in ${dragomanPaths(process.env).keys}, where the App's proxy can find ${providers.length > 1 ? "them" : "it"}.`,
      ),
    );
  } else {
    console.log(printable(`The Codex App will not have ${keys}. Run \`dragoman install --yes\` to change that.`));
  }
}

/** Codex's config has no setting for this. */
function warnOfHttpProxy(env: NodeJS.ProcessEnv): void {
  const hasProxy = env.HTTP_PROXY || env.http_proxy || env.ALL_PROXY || env.all_proxy;
  if (!hasProxy || exemptsLoopback(env)) return;
  console.log("Add 127.0.0.1 to NO_PROXY, or Codex will try to reach Dragoman by way of your HTTP proxy.");
}
