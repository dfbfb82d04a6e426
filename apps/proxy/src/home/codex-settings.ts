import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parse } from "smol-toml";

/** The settings in a file of one of Codex's folders. A broken file is for Codex to report. */
export function readCodexSettings(folder: string, file = "config.toml"): Record<string, unknown> {
  try {
    const text = new TextDecoder().decode(readFileSync(resolve(folder, file)));
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch {
    return {};
  }
}

/** The project's file that gives one of `keys` this model, in `folder` or above it. Codex's home is the user's, and no project. */
export function projectFileNaming(
  model: string,
  folder: string,
  codexHome: string,
  keys: readonly string[] = ["model"],
): string | undefined {
  for (let current = resolve(folder); ; current = dirname(current)) {
    const configFolder = join(current, ".codex");
    const settings = configFolder === codexHome ? {} : readCodexSettings(configFolder);
    if (keys.some((key) => settings[key] === model)) {
      return join(configFolder, "config.toml");
    }
    if (dirname(current) === current) return undefined;
  }
}
