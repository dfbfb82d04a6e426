import { readVariable } from "../home/variables";
import type { Sources } from "./provider";

/** Where the key of a provider, a header or a search engine may be. */
export interface KeyPlaces {
  /** Its name in the key file. */
  storedAs: string;
  /** The variable that the config names, which takes the place of the usual ones. */
  named?: string | undefined;
  usual?: readonly string[] | undefined;
  /** The usual variables may hold a key for another account, host or plan. */
  isUsualInDoubt?: boolean | undefined;
  /** The config names a command that prints the key. */
  hasCommand?: boolean;
}

/**
 * Which key wins. The order is a variable, the stored key, and then a command, which runs only while there is no `key`.
 * - The stored key comes first if the variable is in doubt, or may be as old as the proxy.
 * - A command that the config names comes after a variable that it names too, and before all else.
 */
export function findKey(
  { storedAs, named, usual = [], isUsualInDoubt, hasCommand }: KeyPlaces,
  { env, keys, storedKeysWin }: Sources,
): { key: string | undefined; keyVariables: readonly string[] } {
  const keyVariables = named ? [named] : usual;
  const given = readVariable(env, ...keyVariables);
  if (hasCommand) return { key: named ? given : undefined, keyVariables };
  const stored = keys.get(storedAs);
  const isStoredFirst = storedKeysWin || (!named && isUsualInDoubt);
  return { key: isStoredFirst ? (stored ?? given) : (given ?? stored), keyVariables };
}
