import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type ProjectFolder, SetupError } from "@dragoman/proxy/home";
import { parse, TomlError } from "smol-toml";

export interface ConfigFile {
  path: string;
  text: string;
  settings: Record<string, unknown>;
}

export function profilePath(home: string, name: string): string {
  return join(home, `${name}.config.toml`);
}

/** Reads one of Codex's config files. A missing one is empty. */
export function readConfigFile(path: string): ConfigFile {
  const text = existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : "";
  try {
    return { path, text, settings: parse(text, { integersAsBigInt: "asNeeded" }) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, which may hold secrets.
    const [reason] = error.message.split("\n");
    throw new SetupError(`${path}, line ${error.line}: ${reason}. Correct that line, then try again.`);
  }
}

/** The `config.toml` of each folder that has one. A broken one is for Codex to report. */
export function readProjectFiles(folders: readonly ProjectFolder[]): ConfigFile[] {
  return folders.flatMap((folder) => {
    const path = join(folder.path, "config.toml");
    try {
      return statSync(path).isFile() ? [readConfigFile(path)] : [];
    } catch {
      return [];
    }
  });
}
