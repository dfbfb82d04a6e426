import { mkdir } from "node:fs/promises";
import { asObject, type JsonObject } from "@dragoman/core/internal";
import { parseConfig } from "@dragoman/proxy";
import { dragomanPaths, readText } from "@dragoman/proxy/setup";
import writeFileAtomic from "write-file-atomic";
import { TomlEditor } from "./toml/toml-editor";

/** Dragoman's `config.toml` with edits that are not yet saved. It is valid before and after them. */
export class ConfigEditor extends TomlEditor {
  constructor(private readonly env: NodeJS.ProcessEnv) {
    const { config } = dragomanPaths(env);
    const text = readText(config) ?? "";
    parseConfig(text, config);
    super(text);
  }

  get settings(): JsonObject {
    return asObject(this.get([]));
  }

  async save(): Promise<void> {
    const { home, config } = dragomanPaths(this.env);
    parseConfig(this.text, config);
    await mkdir(home, { recursive: true, mode: 0o700 });
    await writeFileAtomic(config, this.text.trimStart());
  }
}
