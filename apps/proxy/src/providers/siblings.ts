import type { Failure, Preset, WireName } from "@dragoman/core";
import { readBaseUrl } from "./base-url";
import type { Provider } from "./provider";

/**
 * Whether a key that is in a preset's variable may be sent to it unasked. One variable serves all of a family's
 * regions, so once the user has given the key to one host, no other gets it.
 */
export function mayDiscover(preset: Preset, key: string | undefined, named: readonly Provider[]): boolean {
  if (!key || preset.needsNaming) return false;
  if (!preset.family) return true;
  const { origin } = new URL(preset.baseUrl);
  const holders = named.filter((provider) => provider.foundBy === "config" && provider.key === key);
  return holders.length === 0 || holders.some(({ baseUrl }) => baseUrl.origin === origin);
}

/** The wire that a service is known to speak at this address, if that is not its preset's usual one. */
export function wireAtUrl(preset: Preset | undefined, { origin, pathname }: URL): WireName | undefined {
  if (!preset?.family) return undefined;
  // Its other regions have the same paths, but a bare version could be any gateway's.
  const isTelling = !/^\/(?:v\d+)?$/.test(pathname);
  return (["chat", "responses", "anthropic"] as const).find((wire) => {
    const url = readBaseUrl(preset.wireUrls?.[wire] ?? "");
    return url?.pathname === pathname && (isTelling || url.origin === origin);
  });
}

/** A good key for another plan or region is refused just as a bad or spent one is. */
export function siblingAdvice({ code }: Failure, { preset }: Provider): string | undefined {
  const mayBeMixUp = code === "bad_key" || code === "out_of_quota" || code === "forbidden";
  return mayBeMixUp && preset?.family ? preset.note : undefined;
}
