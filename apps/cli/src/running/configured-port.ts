import { DEFAULT_PORT, readSources } from "@dragoman/proxy";

/** The shared proxy's port. This has a file of its own because reading the config loads most of the proxy. */
export function configuredPort(env: NodeJS.ProcessEnv): number {
  return readSources({ env }).config.port ?? DEFAULT_PORT;
}
