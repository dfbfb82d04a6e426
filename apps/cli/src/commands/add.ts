import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@dragoman/core";
import { own } from "@dragoman/core/internal";
import {
  asListed,
  createProvider,
  dragomanPaths,
  isEngineId,
  keyVariableOf,
  loadRegistry,
  type Provider,
  readSources,
  readStoredLogin,
  refreshRegistry,
  SetupError,
  urlVariableOf,
} from "@dragoman/proxy";
import { readBundledModels } from "../codex/bundled-models";
import { ConfigEditor, editConfig } from "../config/config-editor";
import { adviceIfInstalled } from "../install/added-provider";
import { draftById } from "../providers/draft-by-id";
import { accountSettings, checkSignIn, findCloudAddress } from "../providers/draft-cloud";
import { type AddOptions, draftProvider } from "../providers/draft-provider";
import { meantPreset } from "../providers/meant-preset";
import { untilAccepted } from "../providers/refused-key";
import { describeStoredKey, replacesKey } from "../providers/stored-key";
import { tryDraft } from "../providers/try-draft";
import { askForKey, askForProvider, askForUrl, askToPick } from "../terminal/ask";
import { hasTerminal, printable, printJson, withProgress } from "../terminal/output";
import { pipeKeyExample } from "../terminal/user-shell";
import { addEngine } from "./add-engine";

const LIST_MS = 8000;

export async function add(given: string | undefined, options: AddOptions): Promise<void> {
  const { env } = process;
  const editor = new ConfigEditor(env);
  const configured = readSources({ env });
  const typed = (given ?? (await askForProvider(!options.isFirstUse))).trim();
  const target = await meantPreset(typed, editor, env);
  const id = target.toLowerCase();
  if (isEngineId(id) && !editor.nameAsWritten("providers", id)) return addEngine(id, options);
  const byId = await draftById(id, options, editor, configured);
  const sources = byId?.sources ?? configured;
  const draft = byId?.draft ?? draftProvider(target, options, editor);
  delete draft.table.enabled;
  const preset = own(sources.presets, String(draft.table.preset ?? draft.name));
  if (preset?.cloud) draft.table.base_url ??= await findCloudAddress(preset, env);
  const urlVariable = urlVariableOf(preset);
  const lacksUrl = !draft.table.base_url && urlVariable && !env[urlVariable];
  if (lacksUrl && !hasTerminal()) throw new SetupError(`Give its address with --base-url, like ${preset?.baseUrl}`);
  if (lacksUrl) draft.table.base_url = await askForUrl(`Its base URL, like ${preset?.baseUrl}`);

  const providerOf = (table: JsonObject): Provider => createProvider(draft.name, table, "config", sources);
  const provider = providerOf(draft.table);
  const hasOwnCommand = draft.table.key_command !== undefined && !provider.signIn;
  const typedKey = hasOwnCommand ? undefined : await takeKey(provider, env);
  // `add` and `install` write a cloud's sign-in as a command, which would win over the new key.
  if (typedKey) delete draft.table.key_command;
  if (!typedKey && provider.signIn) {
    draft.table = { ...accountSettings(provider, env), ...draft.table };
    await withProgress("Signing in", checkSignIn(providerOf(draft.table), env));
  }
  const { key, result: probe } = await untilAccepted(typedKey, (tried) => {
    // A key changes more than itself: a cloud takes it in another header than a sign-in's token.
    const keys = new Map([...sources.keys, ...(tried ? [[provider.id, tried] as const] : [])]);
    const providerWithKey = (table: JsonObject): Provider => ({
      ...createProvider(draft.name, table, "config", { ...sources, keys }),
      key: tried ?? provider.key,
    });
    return withProgress(`Trying ${provider.id}`, tryDraft(draft, providerWithKey, env));
  });

  const isKeyReplaced = replacesKey(configured.keys.get(provider.id), key);
  await editConfig(env, async (latest) => {
    const path = ["providers", draft.name];
    if (!isDeepStrictEqual(latest.get(path), editor.get(path))) {
      throw new SetupError(`${draft.name} was changed meanwhile, so nothing was saved. Run the command again.`);
    }
    await byId?.savePin();
    latest.setTable(path, draft.table);
    if (key) latest.keyChanges = { [provider.id]: key };
  });
  const models = await withProgress("Listing its models", listModels(provider.id, env));
  const model = await chooseModel(provider.id, models, options.model, editor);
  const { wire, baseUrl } = providerOf(draft.table);
  const isReached = probe.verdict === "ok" || probe.verdict === "no_credit";
  const summary = {
    provider: provider.id,
    wire,
    base_url: baseUrl.href,
    key_stored: Boolean(key),
    key_replaced: isKeyReplaced,
    reached: isReached,
    out_of_credit: probe.verdict === "no_credit",
    models: models.length,
  };
  if (options.json) return printJson(summary);

  const keyInUse = createProvider(draft.name, draft.table, "config", readSources({ env })).key;
  const overridingVariable = key && keyInUse !== key && provider.keyVariables.find((name) => env[name]?.trim());
  const lines = [
    `Added ${provider.id} (${wire} wire, ${models.length} listed ${models.length === 1 ? "model" : "models"}) to ${dragomanPaths(env).config}.`,
    key && describeStoredKey(isKeyReplaced, env),
    !key && provider.signIn && `It uses ${provider.signIn.name}, so no key is stored.`,
    hasOwnCommand && "No key is stored, because it has a key_command. Take that out to store one.",
    overridingVariable && `${overridingVariable} holds another key, and wins while it is set.`,
    probe.verdict === "no_credit" &&
      `The account has no quota or credit left (${probe.detail}). Top it up before you use it.`,
    !isReached && `It could not be tried at ${baseUrl.href} (${probe.detail}). Run \`dragoman doctor\` once it is up.`,
    provider.usesLogin && !readStoredLogin(env) && "It uses Codex's login, so run `codex login` if you have not.",
    ...adviceIfInstalled(provider, env),
    !options.isFirstUse &&
      `Next: dragoman codex -m ${/^[\w./:@-]+$/.test(model ?? "") ? model : `${provider.id}/MODEL`}`,
  ];
  console.log(printable(lines.filter(Boolean).join("\n")));
}

/** The key to store. One that is only in a variable is stored too, because the Codex App sees no variables. */
async function takeKey(provider: Provider, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  if (provider.usesLogin || (provider.preset?.isLocal && hasTerminal())) return undefined;
  if (provider.signIn && provider.keyVariables.length === 0) return undefined;
  const key = (await askForKey(keyQuestion(provider, env))) || provider.key;
  if (key || provider.isUsable) return key;
  throw new SetupError(`${provider.id} needs a key. Pipe it in, as in: ${pipeKeyExample(provider.id)}`);
}

function keyQuestion(provider: Provider, env: NodeJS.ProcessEnv): string {
  const question = `API key for ${provider.id}`;
  const variable = keyVariableOf(provider, env);
  if (variable) return `${question} (Enter to use ${variable})`;
  if (provider.key) return `${question} (Enter to keep the stored one)`;
  if (provider.signIn) return `${question} (Enter to use ${provider.signIn.name})`;
  if (provider.keyCommand) return `${question} (Enter to get one from ${provider.keyCommand.argv[0]})`;
  if (provider.isUsable) return `${question} (Enter to use none)`;
  return question;
}

async function listModels(id: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const fresh = await refreshRegistry(await loadRegistry({ env }), { only: id, signal: AbortSignal.timeout(LIST_MS) });
  const { picks } = await fresh.withCodexModels(() => readBundledModels(env));
  return picks.map(({ slug }) => slug).filter((slug) => slug.startsWith(`${id}/`));
}

/** A model that the user names or picks becomes the default. */
async function chooseModel(
  id: string,
  models: string[],
  named: string | undefined,
  editor: ConfigEditor,
): Promise<string | undefined> {
  const shouldAsk = !named && hasTerminal() && models.length > 1 && !editor.settings.default_model;
  let model = named;
  if (shouldAsk) {
    const choices = models.map((value) => ({ value }));
    model = await askToPick("Which model should be the default?", choices);
  } else if (named && !named.toLowerCase().startsWith(`${id}/`)) {
    model = `${id}/${named}`;
  }
  if (!model) return models[0];
  const slug = asListed(model, models) ?? model;
  await editConfig(process.env, (latest) => latest.set(["default_model"], slug));
  return slug;
}
