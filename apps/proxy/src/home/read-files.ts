import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { hasCode, SetupError } from "./setup-error";

/** A file's text without any BOM, or nothing if there is no such file. */
export function readText(path: string): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    if (hasCode(error, "ENOENT") || hasCode(error, "ENOTDIR")) return undefined;
    if (hasCode(error, "ERR_ENCODING_INVALID_ENCODED_DATA")) {
      throw new SetupError(`${path} is not UTF-8 text. Save it as UTF-8.`);
    }
    throw new SetupError(`Cannot read ${path}: ${error instanceof Error ? error.message : error}`);
  }
}

/** Unlike `readText`, this puts up with bytes that are not UTF-8, and takes a file that cannot be read as empty. */
export function readLoosely(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

/** The names in a folder. None if it cannot be read. */
export function listFolder(folder: string, { recursive = false } = {}): string[] {
  try {
    return readdirSync(folder, { recursive, encoding: "utf8" });
  } catch {
    return [];
  }
}

/** The whole path behind any links, if there is such a file. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}
