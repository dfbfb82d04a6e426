import { own } from "@dragoman/core/internal";
import type { ProviderConfig } from "../home/config/schema";
import { readVariable } from "../home/variables";
import { type Provider, providerTables, type Sources } from "./provider";

export function isSwitchedOff(id: string, sources: Pick<Sources, "config">): boolean {
  return providerTables(sources).some(([name, { enabled }]) => enabled === false && name === id);
}

/** Whether the config names a provider that is off, or that models.dev could not place. */
export function isIdle(id: string, sources: Sources): boolean {
  return isSwitchedOff(id, sources) || sources.byId?.missing.has(id) === true;
}

/** The keys of the providers that the config names but that are off or missing. They are secrets all the same. */
export function idleKeyHolders(sources: Sources): Pick<Provider, "key" | "keyVariables">[] {
  const { presets, byId, env } = sources;
  return idleTables(sources).flatMap(([id, table]) => {
    // Until models.dev has named the variable, the usual name is the best guess.
    const usual = own(presets, table.preset ?? id)?.keyVariables ??
      byId?.pins.get(id)?.access.keyVariables ?? [`${id.toUpperCase().replace(/\W/g, "_")}_API_KEY`];
    const variables = [...usual, table.env_key ?? ""].filter(isVariable);
    return variables.map((variable) => ({ key: readVariable(env, variable), keyVariables: [variable] }));
  });
}

/** The variables that those providers read headers from, with their values. */
export function idleHeaderVariables(sources: Sources): [string, string | undefined][] {
  return idleTables(sources)
    .flatMap(([, table]) => Object.values(table.env_http_headers ?? {}))
    .filter(isVariable)
    .map((name) => [name, readVariable(sources.env, name)]);
}

function idleTables(sources: Sources): [string, ProviderConfig][] {
  return providerTables(sources).filter(([id]) => isIdle(id, sources));
}

/** An idle provider's table has not been checked. */
function isVariable(name: string): boolean {
  return /^\w+$/.test(name);
}
