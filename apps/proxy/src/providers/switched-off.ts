import { own } from "@dragoman/core/internal";
import type { ProviderConfig } from "../home/config/schema";
import type { Provider, Sources } from "./provider";

export function isSwitchedOff(id: string, { config }: Pick<Sources, "config">): boolean {
  return Object.entries(config.providers ?? {}).some(
    ([name, { enabled }]) => enabled === false && name.toLowerCase() === id,
  );
}

/** The keys of the providers that the config names but that are off or missing. They are secrets all the same. */
export function idleKeyHolders(sources: Sources): Pick<Provider, "key" | "keyVariables">[] {
  const { presets, byId, env } = sources;
  return idleTables(sources).flatMap(([id, table]) => {
    // Until models.dev has named the variable, the usual name is the best guess.
    const usual = own(presets, table.preset ?? id)?.keyVariables ??
      byId?.pins.get(id)?.access.keyVariables ?? [`${id.toUpperCase().replace(/\W/g, "_")}_API_KEY`];
    const variables = [...usual, table.env_key ?? ""].filter(isVariable);
    return variables.map((variable) => ({ key: env[variable]?.trim() || undefined, keyVariables: [variable] }));
  });
}

/** The variables that those providers read headers from, with their values. */
export function idleHeaderVariables(sources: Sources): [string, string | undefined][] {
  return idleTables(sources)
    .flatMap(([, table]) => Object.values(table.env_http_headers ?? {}))
    .filter(isVariable)
    .map((name) => [name, sources.env[name]?.trim() || undefined]);
}

function idleTables({ config, byId }: Sources): [string, ProviderConfig][] {
  return Object.entries(config.providers ?? {})
    .map(([name, table]): [string, ProviderConfig] => [name.toLowerCase(), table])
    .filter(([id, table]) => table.enabled === false || byId?.missing.has(id));
}

/** An idle provider's table has not been checked. */
function isVariable(name: string): boolean {
  return /^\w+$/.test(name);
}
