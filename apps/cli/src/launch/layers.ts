import { join } from "node:path";
import { codexHome, projectFolders } from "@dragoman/proxy/home";
import type { Invocation } from "../codex/arguments";
import { type ConfigFile, profilePath, readConfigFile, readProjectFiles } from "../codex/config-files";
import { readOverrides } from "../codex/overrides";
import { DRAGOMAN } from "../codex/provider-name";
import { type Settings, withValue } from "../toml/setting-path";

/** The places from which Codex will take its settings in this launch. */
export interface Layers {
  /** Our profile. It holds the user's `/model` choice, so it is read even when Codex will not load it. */
  ours: ConfigFile;
  /** Whether Codex loads our profile. It takes one at most, and some commands take none. */
  loadsOurs: boolean;
  /** The user's `-c` settings. */
  commandLine: Record<string, unknown>;
  /** The files that outrank our profile or stand in for it, strongest first: a trusted project's, then the user's `-p`. */
  stronger: ConfigFile[];
  /** The one of those that `-p` names. */
  profile: ConfigFile | undefined;
  /** The user's `config.toml`, unless Codex is told to ignore it. */
  weaker: ConfigFile[];
  /** The keys in the files of a project that Codex does not trust yet, but may come to while it runs. */
  undecidedKeys: string[];
}

export function readLayers(invocation: Invocation, env: NodeJS.ProcessEnv): Layers {
  const home = codexHome(env);
  const { profile = DRAGOMAN } = invocation;
  const loadsHome = !invocation.options.has("ignore-user-config");
  const named = loadsHome && profile !== DRAGOMAN ? readConfigFile(profilePath(home, profile)) : undefined;
  const ours = readConfigFile(profilePath(home, DRAGOMAN));
  const loadsOurs = loadsHome && profile === DRAGOMAN && invocation.connection === "profile";
  const commandLine = readOverrides(invocation.overrides);
  const weaker = loadsHome ? [readConfigFile(join(home, "config.toml"))] : [];

  let typed: Settings = {};
  for (const [key, value] of Object.entries(commandLine)) typed = withValue(typed, key.split("."), value);
  const own = [loadsOurs ? ours : named, ...weaker].map((file) => file?.settings ?? {});
  const folders = projectFolders(invocation.folder ?? ".", home, [typed, ...own]);
  const filesWith = (level?: string): ConfigFile[] => readProjectFiles(folders.filter(({ trust }) => trust === level));
  return {
    ours,
    loadsOurs,
    commandLine,
    stronger: [...filesWith("trusted"), ...(named ? [named] : [])],
    profile: named,
    weaker,
    undecidedKeys: filesWith(undefined).flatMap(({ settings }) => Object.keys(settings)),
  };
}

/** The value that the user gave a top-level setting, wherever they gave it. */
export function userSetting(layers: Layers, key: string): unknown {
  return layers.commandLine[key] ?? fileThatSets(layers, key)?.settings[key];
}

/** Of the files that Codex loads, the strongest that has this top-level setting. */
export function fileThatSets({ ours, loadsOurs, stronger, weaker }: Layers, key: string): ConfigFile | undefined {
  const files = loadsOurs ? [...stronger, ours, ...weaker] : [...stronger, ...weaker];
  return files.find((file) => key in file.settings);
}
