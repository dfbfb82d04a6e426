import { isAbsolute } from "node:path";
import { asObject } from "@dragoman/core/internal";
import { engineKeyName, findProgram, headerKeyName, isFoundLogin, type Registry, urlVariableOf } from "@dragoman/proxy";
import { type ConfigEditor, editConfig } from "../config/config-editor";
import { accountSettings } from "../providers/draft-cloud";

interface NamedKey {
  /** As the user is told of it. */
  id: string;
  /** Its name in the key file, if that is not the id. */
  storedAs?: string;
  key: string | undefined;
}

/** The keys and header values that are only in a variable, which the App will not see. */
export function findUnstoredKeys({ providers, engine, sources }: Registry): NamedKey[] {
  const engines = engine ? [{ id: engineKeyName(engine.id), key: engine.key }] : [];
  const headers = [...providers.values()].flatMap(({ id, headers }) =>
    Object.entries(headers.variables).map(([name, key]) => ({
      id: `${id}'s ${name}`,
      storedAs: headerKeyName(id, name),
      key,
    })),
  );
  const keys: NamedKey[] = [...providers.values(), ...engines];
  // No other command stores a header's value, so one that has changed is stored again.
  return [
    ...keys.filter(({ id, key }) => key && !sources.keys.has(id)),
    ...headers.filter(({ storedAs, key }) => key && key !== sources.keys.get(storedAs)),
  ];
}

export function storeKeysOf(providers: NamedKey[], env: NodeJS.ProcessEnv): Promise<void> {
  return editConfig(env, (editor) => {
    editor.keyChanges = Object.fromEntries(providers.map(({ id, storedAs = id, key }) => [storedAs, key]));
  });
}

/**
 * Writes into Dragoman's config what the on-demand proxy could not otherwise know: a base URL that was made from a
 * variable, the path of a key command, and a chosen model that no list has. Returns what it wrote.
 */
export async function saveProviderDetails(registry: Registry, model: string, editor: ConfigEditor): Promise<string[]> {
  const isListed = registry.catalog().models.some(({ slug }) => slug === model);
  const [unlisted] = isListed ? [] : registry.resolve(model);
  const saved: string[] = [];
  for (const provider of registry.providers.values()) {
    const { id, preset, baseUrl, key, keyCommand } = provider;
    const name = editor.nameAsWritten("providers", id) ?? id;
    const table = { ...asObject(editor.get(["providers", name])) };
    const count = saved.length;
    const isMoved = preset?.hostVariable !== undefined && baseUrl.href !== preset.baseUrl;
    if ((urlVariableOf(preset) || isMoved) && !table.base_url) {
      table.base_url = baseUrl.href;
      saved.push(`the address of ${id}`);
    }
    const account = table.key_command ? undefined : accountSettings(provider, registry.env).key_command;
    const [program, ...args] = (!key && (account ?? keyCommand?.argv)) || [];
    // The App's PATH is not the shell's.
    const path =
      program && !isAbsolute(program) && !program.startsWith("~") && (await findProgram(program, registry.env));
    if (path) {
      table.key_command = [path, ...args];
      saved.push(`the path of ${program}`);
    }
    // A table would let a login that was only found draw for every thread.
    if (unlisted?.provider.id === id && !isFoundLogin(unlisted.provider)) {
      table.models = { [unlisted.profile.model]: {}, ...asObject(table.models) };
      // A local server that was found at its former port would lose that address by being named.
      if (unlisted.provider.foundBy === "port") table.base_url = baseUrl.href;
      saved.push(`the model ${model}`);
    }
    if (saved.length > count) editor.setTable(["providers", name], table);
  }
  return saved;
}
