import { asObject, type JsonObject } from "@dragoman/core/internal";
import { parseConfig } from "@dragoman/proxy";
import { dragomanPaths, type KeyChanges, keysFile, readText, replaceFiles } from "@dragoman/proxy/setup";
import { withLock } from "../system/with-lock";
import { TomlEditor } from "../toml/toml-editor";

/** Dragoman's `config.toml`, as the user wrote it. */
export class ConfigEditor extends TomlEditor {
  /** What to store in the key file when the config is saved. */
  keyChanges: KeyChanges = {};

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

/**
 * Edits the config as it is now, and saves it if it is still valid. Keys are stored with it or not at all, because a
 * new key beside an old address would go to the wrong host.
 */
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
    replaceFiles([
      ...(Object.keys(editor.keyChanges).length > 0 ? [keysFile(env, editor.keyChanges)] : []),
      ...(editor.text === before ? [] : [{ path: config, data: editor.text.trimStart() }]),
    ]);
    return result;
  });
}
