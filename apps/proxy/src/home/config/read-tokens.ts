import { readLoosely } from "../read-files";
import { readConfig } from "./read-config";
import { findTokenEntries } from "./token-lines";

/** Each person's digest as the file has it now, whatever else is wrong there. A file that cannot be read has none. */
export function readTokens(path: string): Record<string, string> {
  try {
    return readConfig(path).tokens ?? {};
  } catch {
    return Object.fromEntries(findTokenEntries(readLoosely(path)).map(({ name, digest }) => [name, digest]));
  }
}
