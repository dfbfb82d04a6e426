import { own } from "@dragoman/core/internal";
import type { Provider, Sources } from "./provider";

export function isSwitchedOff(id: string, { config }: Pick<Sources, "config">): boolean {
  return Object.entries(config.providers ?? {}).some(
    ([name, { enabled }]) => enabled === false && name.toLowerCase() === id,
  );
}

/** The keys of the providers that the config names but that are off or missing. They are secrets all the same. */
export function idleKeyHolders({ config, presets, byId, env }: Sources): Pick<Provider, "key" | "keyVariables">[] {
  return Object.entries(config.providers ?? {}).flatMap(([name, table]) => {
    const id = name.toLowerCase();
    if (table.enabled !== false && !byId?.missing.has(id)) return [];
    // Until models.dev has named the variable, the usual name is the best guess.
    const usual = own(presets, table.preset ?? id)?.keyVariables ??
      byId?.pins.get(id)?.access.keyVariables ?? [`${id.toUpperCase().replace(/\W/g, "_")}_API_KEY`];
    const named = [table.env_key ?? "", ...Object.values(table.env_http_headers ?? {})];
    const variables = [...usual, ...named].filter((each) => /^\w+$/.test(each));
    return variables.map((variable) => ({ key: env[variable]?.trim() || undefined, keyVariables: [variable] }));
  });
}
