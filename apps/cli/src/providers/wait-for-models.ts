import { noticesById, type Provider, type Registry, waitForDatabase, waitForServers } from "@dragoman/proxy";
import { printable } from "../terminal/output";

/** Waits for the local servers of these models, if they were slow to answer or are still loading. */
export function waitForModels(registry: Registry, names: readonly string[]): Promise<Registry> {
  const servers = registry.serversFor(names).filter((server) => registry.unready.includes(server));
  return waitForServers(registry, servers, { onLoading: announceLoading });
}

/** A second wait in the same command would be as vain as the first. */
const SAME_COMMAND_MS = 2000;

/** Waits for models.dev if these models need it. With no names, if a provider has no address or no models without it. */
export function waitForDescriptions(registry: Registry, names: readonly string[] = []): Promise<Registry> {
  // Any provider may turn out to have a bare name.
  const placed = names.filter((name) => registry.isOurName(name) || registry.tryResolve(name).length > 0);
  return waitForDatabase(registry, placed, { tell, notAgainForMs: SAME_COMMAND_MS });
}

/** Says which providers of models.dev cannot be used, and which have changed there. */
export function printNoticesById({ sources, providers }: Registry): void {
  // With no provider at all, the advice on that says it.
  if (providers.size > 0) noticesById(sources).forEach(tell);
}

function tell(line: string): void {
  console.error(printable(`dragoman: ${line}`));
}

export function announceLoading({ id }: Provider): void {
  console.error(`dragoman: waiting for ${id} to load its model.`);
}
