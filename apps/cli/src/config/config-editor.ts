import { asObject, type JsonObject } from "@dragoman/core/internal";
import { parseConfig } from "@dragoman/proxy";
import { dragomanPaths, readText, replaceFile } from "@dragoman/proxy/home";
import { withLock } from "../system/with-lock";
import { TomlEditor } from "../toml/toml-editor";

/** Dragoman's `config.toml`, as the user wrote it. */
export class ConfigEditor extends TomlEditor {
  constructor(env: NodeJS.ProcessEnv) {
    const { config } = dragomanPaths(env);
    const text = readText(config) ?? "";
    parseConfig(text, config);
    super(text);
  }

  get settings(): JsonObject {
    return asObject(this.get([]));
  }

  namesIn(table: "providers" | "tokens"): string[] {
    return Object.keys(asObject(this.get([table])));
  }

  /** A name in the letter case that the file gives it. */
  nameAsWritten(table: "providers" | "tokens", name: string): string | undefined {
    return this.namesIn(table).find((each) => each.toLowerCase() === name.toLowerCase());
  }
}

/** Edits the config as it is now, and saves it if it is still valid. Keys are stored under the same lock. */
export function editConfig<Result>(
  env: NodeJS.ProcessEnv,
  edit: (editor: ConfigEditor) => Result | Promise<Result>,
): Promise<Result> {
  const { config } = dragomanPaths(env);
  return withLock(config, async () => {
    const editor = new ConfigEditor(env);
    const before = editor.text;
    const result = await edit(editor);
    parseConfig(editor.text, config);
    if (editor.text !== before) await replaceFile(config, editor.text.trimStart());
    return result;
  });
}
