import { join, resolve } from "node:path";
import { codexHome } from "@dragoman/proxy/home";
import type { Invocation } from "../codex/arguments";
import { type ConfigFile, profilePath, readConfigFile, readProjectFiles } from "../codex/config-files";
import { readOverrides } from "../codex/overrides";
import { DRAGOMAN } from "../codex/provider-name";

/** The places from which Codex will take its settings in this launch. */
export interface Layers {
  /** Our profile. It holds the user's `/model` choice, so it is read even when Codex will not load it. */
  ours: ConfigFile;
  /** Whether Codex loads our profile. It takes one at most, and some commands take none. */
  loadsOurs: boolean;
  /** The user's `-c` settings. */
  commandLine: Record<string, unknown>;
  /** The files that outrank our profile or stand in for it, strongest first: the project's, then the user's `-p`. */
  stronger: ConfigFile[];
  /** The one of those that `-p` names. */
  profile: ConfigFile | undefined;
  /** The user's `config.toml`, unless Codex is told to ignore it. */
  weaker: ConfigFile[];
}

export function readLayers(invocation: Invocation, env: NodeJS.ProcessEnv): Layers {
  const home = codexHome(env);
  const { profile = DRAGOMAN } = invocation;
  const loadsHome = !invocation.options.has("ignore-user-config");
  const named = loadsHome && profile !== DRAGOMAN ? readConfigFile(profilePath(home, profile)) : undefined;
  return {
    ours: readConfigFile(profilePath(home, DRAGOMAN)),
    loadsOurs: loadsHome && profile === DRAGOMAN && invocation.connection === "profile",
    commandLine: readOverrides(invocation.overrides),
    stronger: [...readProjectFiles(resolve(invocation.folder ?? "."), home), ...(named ? [named] : [])],
    profile: named,
    weaker: loadsHome ? [readConfigFile(join(home, "config.toml"))] : [],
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
