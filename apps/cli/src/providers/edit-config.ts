import { mkdir } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { patch } from "@decimalturn/toml-patch";
import { asObject, type JsonObject, without } from "@dragoman/core/internal";
import { parseConfig } from "@dragoman/proxy";
import { dragomanPaths, readText } from "@dragoman/proxy/setup";
import { parse, stringify } from "smol-toml";
import writeFileAtomic from "write-file-atomic";

/** Dragoman's `config.toml`, edited so that the user's comments and layout stay. */
export class ConfigEditor {
  private text: string;
  private readonly newline: string;

  constructor(private readonly env: NodeJS.ProcessEnv) {
    const { config } = dragomanPaths(env);
    const text = readText(config) ?? "";
    parseConfig(text, config);
    this.newline = text.includes("\r\n") ? "\r\n" : "\n";
    this.text = text.replaceAll("\r\n", "\n");
  }

  get settings(): JsonObject {
    return plain(this.text);
  }

  /** Sets or, with `undefined`, deletes one entry of a top-level table such as `providers`. */
  setEntry(table: string, name: string, value: JsonObject | undefined): void {
    const others = without(asObject(this.settings[table]), name);
    const added = value ? `\n${stringify({ [table]: { [name]: value } }).trim()}\n` : "";
    const drafted = `${withoutSections(this.text, table, name).trimEnd()}\n${added}`.trimStart();
    this.apply({ ...this.settings, [table]: value ? { ...others, [name]: value } : others }, drafted);
  }

  setDefaultModel(model: string | undefined): void {
    const rest = this.text.replace(/^[ \t]*default_model[ \t]*=[^#\n]*(?:\n|(?=#)|$)/m, "");
    const line = model ? `${stringify({ default_model: model }).trim()}\n` : "";
    this.apply({ ...without(this.settings, "default_model"), ...plain(line) }, line + rest);
  }

  async save(): Promise<void> {
    const { home, config } = dragomanPaths(this.env);
    parseConfig(this.text, config);
    await mkdir(home, { recursive: true, mode: 0o700 });
    await writeFileAtomic(config, this.text.replaceAll("\n", this.newline));
  }

  /** The draft keeps every comment, but it knows only tables with headers. toml-patch edits inline ones. */
  private apply(wanted: JsonObject, draft: string): void {
    const isRight = attempt(() => isDeepStrictEqual(withoutEmpty(plain(draft)), withoutEmpty(wanted)));
    this.text = isRight ? draft : patch(this.text, wanted, { trailingComma: false, inlineTableStart: 3 });
  }
}

function withoutSections(text: string, table: string, name: string): string {
  let isInside = false;
  const kept = text.split("\n").filter((line) => {
    const header = /^\s*\[/.test(line) ? attempt(() => plain(line)) : undefined;
    if (header) isInside = Object.hasOwn(asObject(header[table]), name);
    return !isInside || /^\s*(?:#|$)/.test(line);
  });
  return kept.join("\n");
}

function plain(toml: string): JsonObject {
  return structuredClone(parse(toml));
}

function withoutEmpty(settings: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => !isDeepStrictEqual(value, {})));
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
