import { dragomanPaths } from "@dragoman/proxy/home";

export function replacesKey(stored: string | undefined, key: string | undefined): boolean {
  return Boolean(stored && key) && key !== stored;
}

/** The line with which `add` says where it put a key. */
export function describeStoredKey(isReplaced: boolean, env: NodeJS.ProcessEnv): string {
  const place = `${dragomanPaths(env).keys}, which only you can read.`;
  return isReplaced ? `The new key has replaced the old one in ${place}` : `Its key is in ${place}`;
}
