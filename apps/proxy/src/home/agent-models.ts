import { join, resolve } from "node:path";
import { asObject, asString } from "@dragoman/core/internal";
import { readCodexSettings } from "./codex-settings";
import { projectFolders } from "./project-trust";
import { listFolder } from "./read-files";

export interface AgentFile {
  model: string;
  path: string;
}

/** The models that Codex's settings give sub-agents: the user's own, and those of a project that they trust. */
export function readAgentFiles(codexHome: string, folder?: string): { users: AgentFile[]; projects: AgentFile[] } {
  const names = ["config.toml", ...listFolder(codexHome).filter((name) => name.endsWith(".config.toml"))];
  const own = names.map((name) => readCodexSettings(codexHome, name));
  const trusted = folder ? projectFolders(folder, codexHome, own).filter(({ trust }) => trust === "trusted") : [];
  return {
    users: modelsIn(codexHome, names),
    projects: trusted.flatMap(({ path }) => modelsIn(path, ["config.toml"])),
  };
}

/** An agent's file lies in `agents`, or is named under `[agents.NAME]`. */
function modelsIn(folder: string, configs: string[]): AgentFile[] {
  const tables = configs.map((file) => ({ file, agents: asObject(readCodexSettings(folder, file).agents) }));
  const named = tables.flatMap(({ agents }) =>
    Object.values(agents).map((agent) => asString(asObject(agent).config_file)),
  );
  const found = listFolder(join(folder, "agents"), { recursive: true }).filter((name) => name.endsWith(".toml"));
  const files = [...named.filter(Boolean), ...found.map((name) => resolve(folder, "agents", name))];
  return [
    ...files.map((file) => ({ file, model: readCodexSettings(folder, file).model })),
    ...tables.map(({ file, agents }) => ({ file, model: agents.default_subagent_model })),
  ].map(({ file, model }) => ({ model: asString(model), path: resolve(folder, file) }));
}
