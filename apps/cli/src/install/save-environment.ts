import { asObject } from "@dragoman/core/internal";
import { engineKeyName, isFoundLogin, type Provider, type Registry, storeKeys, urlVariableOf } from "@dragoman/proxy";
import { type ConfigEditor, editConfig } from "../config/config-editor";

type NamedKey = Pick<Provider, "id" | "key">;

/** The providers and the search engine whose key is only in a variable, which the App will not see. */
export function findUnstoredKeys({ providers, engine, sources }: Registry): NamedKey[] {
  const engines = engine ? [{ id: engineKeyName(engine.id), key: engine.key }] : [];
  return [...providers.values(), ...engines].filter(({ id, key }) => key && !sources.keys.has(id));
}

export function storeKeysOf(providers: NamedKey[], env: NodeJS.ProcessEnv): Promise<void> {
  return editConfig(env, () => storeKeys(env, Object.fromEntries(providers.map(({ id, key }) => [id, key]))));
}

/**
 * Writes into Dragoman's config what the on-demand proxy could not otherwise know: a base URL that was made from a
 * variable, and a chosen model that no list has. Returns what it wrote.
 */
export function saveProviderDetails(registry: Registry, model: string, editor: ConfigEditor): string[] {
  const isListed = registry.catalog().models.some(({ slug }) => slug === model);
  const [unlisted] = isListed ? [] : registry.resolve(model);
  const saved: string[] = [];
  for (const { id, preset, baseUrl } of registry.providers.values()) {
    const name = editor.nameAsWritten("providers", id) ?? id;
    const table = { ...asObject(editor.get(["providers", name])) };
    const count = saved.length;
    const isMoved = preset?.hostVariable !== undefined && baseUrl.href !== preset.baseUrl;
    if ((urlVariableOf(preset) || isMoved) && !table.base_url) {
      table.base_url = baseUrl.href;
      saved.push(`the address of ${id}`);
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
