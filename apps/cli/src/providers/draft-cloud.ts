import type { Preset } from "@dragoman/core";
import { Failure } from "@dragoman/core/model";
import { type Provider, presetAddress, probeProvider, SetupError, urlParts } from "@dragoman/proxy";
import { askForName } from "../terminal/ask";
import { hasTerminal } from "../terminal/output";
import { pipeKeyExample } from "../terminal/user-shell";

/** A cloud's base URL, from the variables and the user's answers. It is saved, because the Codex App sees no variables. */
export async function findCloudAddress(preset: Preset, env: NodeJS.ProcessEnv): Promise<string> {
  const values = urlParts(preset, env);
  for (const [name, { question }] of Object.entries(preset.cloud?.parts ?? {})) {
    if (hasTerminal()) values[name] = await askForName(question, values[name]);
  }
  const address = presetAddress(preset, values);
  if (address) return address;
  const missing = Object.keys(values).filter((name) => !values[name]);
  const names = (missing.length > 0 ? missing : Object.keys(values)).join(" and ");
  throw new SetupError(`Set ${names} to a plain name, or give its address with --base-url, like ${preset.baseUrl}`);
}

/** The account that a variable chose is written down, so that another shell or the Codex App uses the same one. */
export function accountSettings({ signIn, preset }: Provider, env: NodeJS.ProcessEnv): { key_command?: string[] } {
  if (!signIn?.account || !preset?.keyCommand) return {};
  const account = env[signIn.account.variable]?.trim();
  return account ? { key_command: [...preset.keyCommand, signIn.account.option, account] } : {};
}

/** Throws unless the vendor's CLI gives a token that its host does not refuse. */
export async function checkSignIn(provider: Provider, env: NodeJS.ProcessEnv): Promise<void> {
  const { id, signIn, keyCommand, keyVariables, baseUrl } = provider;
  if (!signIn || !keyCommand) return;
  const otherWay = keyVariables.length > 0 ? ` To use an API key, pipe it in: ${pipeKeyExample(id)}` : "";
  try {
    await keyCommand.read(new AbortController().signal);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    throw new SetupError(`${id} cannot use ${signIn.name}: ${error.detail}\nNothing was saved.${otherWay}`);
  }
  const { verdict, detail } = await probeProvider(provider, env);
  if (verdict !== "bad_key" && verdict !== "forbidden") return;
  throw new SetupError(
    `${baseUrl.host} refused ${signIn.name} (${detail}). Nothing was saved. Check that the account may call models there, or change it with \`${signIn.login}\`.`,
  );
}
