import { readFile } from "node:fs/promises";
import { findTokenEntries } from "@dragoman/proxy";
import { replaceFile } from "@dragoman/proxy/home";

/** Deletes these people's tokens as text, for a config that cannot be parsed. */
export async function cutOutTokens(config: string, names: string[]): Promise<void> {
  const bytes = await readFile(config);
  // Latin-1 maps each byte to one character, so bytes that are not UTF-8 are saved as they were.
  const lines = bytes.toString("latin1").split(/(?<=\n)/);
  for (const { name, line, text } of findTokenEntries(bytes.toString("utf8"))) {
    if (!names.includes(name)) continue;
    const rest = Buffer.from(lines[line] ?? "", "latin1")
      .toString("utf8")
      .replace(text.trim(), "");
    lines[line] = rest.trim() === "" ? "" : Buffer.from(rest).toString("latin1");
  }
  replaceFile(config, Buffer.from(lines.join(""), "latin1"));
}
