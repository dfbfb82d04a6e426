import { parse, stringify } from "smol-toml";

/** Codex settings by dotted key, as `-c` takes them. */
export type Overrides = Record<string, string | number | boolean | string[]>;

export function writeOverrides(settings: Overrides): string[] {
  return Object.entries(settings).map(
    ([key, value]) => `${key}=${stringify({ value }).slice("value = ".length).trim()}`,
  );
}

/** Reads `-c` texts as Codex does: the last of a key wins, and a value that is not TOML is a string. */
export function readOverrides(texts: string[]): Record<string, unknown> {
  return Object.fromEntries(
    texts.map((text) => {
      const [key = "", ...value] = text.split("=");
      return [key.trim(), readValue(value.join("=").trim())];
    }),
  );
}

function readValue(text: string): unknown {
  try {
    return parse(`value = ${text}`).value;
  } catch {
    return text.replace(/^["']+|["']+$/g, "");
  }
}
