import type { WireName } from "@dragoman/core";

const ENDPOINT = /\/(?:chat\/completions|responses|messages|models(?:\/[^/]+:\w+)?)$/i;

/** A base URL as people paste it, without its trailing slash or endpoint. Nothing if it is not an HTTP URL. */
export function readBaseUrl(text: string): URL | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return undefined;
  url.pathname = url.pathname.replace(/\/+$/, "").replace(ENDPOINT, "");
  url.hash = "";
  return url;
}

/** The address of `path` on a provider. A query on the base URL, such as an API version, is kept. */
export function endpointUrl(base: URL, _wire: WireName, path: string): URL {
  const url = new URL(`${base.origin}${base.pathname.replace(/\/$/, "")}${path}`);
  for (const [name, value] of base.searchParams) url.searchParams.set(name, value);
  return url;
}
