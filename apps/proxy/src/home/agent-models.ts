import { join, resolve } from "node:path";
import { asObject, asString } from "@dragoman/core/internal";
import { readCodexSettings } from "./codex-settings";
import { projectFolders } from "./project-trust";
import { listFolder } from "./read-files";

type Settings = Record<string, unknown>;

/** The models that Codex's settings give sub-agents: the user's own, and those of a project that they trust. */
export function readAgentModels(codexHome: string, folder?: string): { users: string[]; projects: string[] } {
  const profiles = listFolder(codexHome).filter((name) => name.endsWith(".config.toml"));
  const own = ["config.toml", ...profiles].map((name) => readCodexSettings(codexHome, name));
  const trusted = folder ? projectFolders(folder, codexHome, own).filter(({ trust }) => trust === "trusted") : [];
  return {
    users: modelsIn(codexHome, own),
    projects: trusted.flatMap(({ path }) => modelsIn(path, [readCodexSettings(path)])),
  };
}

/** An agent's file lies in `agents`, or is named under `[agents.NAME]`. */
function modelsIn(folder: string, configs: Settings[]): string[] {
  const tables = configs.map(({ agents }) => asObject(agents));
  const named = tables.flatMap(Object.values).map((agent) => asString(asObject(agent).config_file));
  const found = listFolder(join(folder, "agents"), { recursive: true }).filter((name) => name.endsWith(".toml"));
  const files = [...named.filter(Boolean), ...found.map((name) => resolve(folder, "agents", name))];
  const models = files.map((file) => readCodexSettings(folder, file).model);
  return [...models, ...tables.map((table) => table.default_subagent_model)].map((name) => asString(name));
}
