import { asObject, type JsonObject } from "@dragoman/core/internal";
import { codexHome, type Environment, projectFolders } from "@dragoman/proxy/home";
import { readConfigFile, readProjectFiles } from "../codex/config-files";
import { codexConfigPath } from "../codex/read-installation";

// Forking opens a thread, which could otherwise set a model to work, or run the user's programs.

export const NO_WORK = ["features.memories=false", "features.goals=false", "features.hooks=false"];

/** Settings that switch off the MCP servers of a thread in this folder: the user's, and the project's. */
export function withoutMcpServers(folder: string, env: Environment): JsonObject {
  const { settings } = readConfigFile(codexConfigPath(env));
  const servers = new Map<string, JsonObject>();
  for (const file of readProjectFiles(projectFolders(folder, codexHome(env), [settings]))) {
    for (const [name, server] of Object.entries(asObject(file.settings.mcp_servers))) {
      // Codex may not read this file, and refuses a server that has neither a command nor an address.
      const { command, url } = asObject(server);
      if (command || url) servers.set(name, { enabled: false, ...(command ? { command } : { url }) });
    }
  }
  for (const name of Object.keys(asObject(settings.mcp_servers))) servers.set(name, { enabled: false });
  return { mcp_servers: Object.fromEntries(servers) };
}
