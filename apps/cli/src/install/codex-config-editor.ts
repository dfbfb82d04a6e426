import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import {
  type Environment,
  type FileContent,
  linkTarget,
  readText,
  replaceFiles,
  SetupError,
} from "@dragoman/proxy/home";
import { structuredPatch } from "diff";
import { readConfigFile } from "../codex/config-files";
import { codexConfigPath } from "../codex/read-installation";
import { isSystemError } from "../system/is-system-error";
import { paint, printable } from "../terminal/output";
import { TomlEditor } from "../toml/toml-editor";

/** Codex's `config.toml` with edits that are not yet saved. */
export class CodexConfigEditor extends TomlEditor {
  private constructor(
    readonly path: string,
    private readonly original: string,
  ) {
    super(original);
  }

  static open(env: Environment): CodexConfigEditor {
    const path = codexConfigPath(env);
    // Refuses bytes that are not UTF-8, which saving would damage.
    readText(path);
    return new CodexConfigEditor(path, readConfigFile(path).text);
  }

  get isChanged(): boolean {
    return this.text !== this.original;
  }

  /** Changed lines only, and none of the user's values in an inline table: they may be secrets. */
  printDiff(): void {
    console.log(paint("bold", printable(`Changes to ${this.path}:`)));
    const { hunks } = structuredPatch("", "", `${this.original}\n`, `${this.text}\n`, "", "", { context: 0 });
    for (const line of hunks.flatMap(({ lines }) => lines)) {
      const isInline = /=\s*\{/.test(line);
      const hide = (text: string): string => (isInline && this.original.includes(text) ? '"…"' : text);
      const shown = `${line[0]} ${line.slice(1)}`
        .trimEnd()
        .replace(/"(?:[^"\\]|\\.)+"|'[^']+'|""/g, hide)
        .replace(/(bearer_token\W*=\s*)("[^"]*"|'[^']*')/g, '$1"…"');
      console.log(paint(line.startsWith("+") ? "green" : "red", printable(shown)));
    }
    console.log();
  }

  /**
   * Keeps the file's mode and BOM. The `record` of the changes is saved with it or not at all, and comes first: a change
   * that was recorded but never made is passed over later, and one made but never recorded would be for good.
   */
  save(record?: FileContent): void {
    if ((readText(this.path) ?? "") !== this.original) {
      throw new SetupError(`${this.path} has changed meanwhile, so it was left alone. Run the command again.`);
    }
    const isNew = !existsSync(this.path);
    const bom = !isNew && readFileSync(this.path, "utf8").startsWith("\uFEFF") ? "\uFEFF" : "";
    try {
      mkdirSync(dirname(linkTarget(this.path)), { recursive: true });
      const config = { path: this.path, data: bom + this.text, mode: isNew ? 0o600 : undefined };
      replaceFiles(record ? [record, config] : [config]);
    } catch (error) {
      if (!isSystemError(error)) throw error;
      throw new SetupError(`${error.message} Make room or make it writable, or make these changes yourself.`);
    }
  }
}
