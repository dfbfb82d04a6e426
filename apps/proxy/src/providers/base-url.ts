import type { WireName } from "@dragoman/core";
import { trimBasePath, WIRES } from "@dragoman/core/internal";

/** A base URL as people paste it, without its trailing slash or endpoint. Nothing if it is not an HTTP URL. */
export function readBaseUrl(text: string): URL | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return undefined;
  url.pathname = trimBasePath(url.pathname);
  url.hash = "";
  return url;
}

/** The address of `path` on a provider. A query on the base URL, such as an API version, is kept. */
export function endpointUrl(base: URL, wire: WireName, path: string): URL {
  const given = base.pathname.replace(/\/$/, "");
  const folder = WIRES[wire].endpoints.mendBasePath?.(given) ?? given;
  const url = new URL(`${base.origin}${folder}${path}`);
  if (base.search) for (const [name, value] of base.searchParams) url.searchParams.set(name, value);
  return url;
}

export function isLoopback(host: string): boolean {
  return /^(?:localhost|127\.\d+\.\d+\.\d+|\[?::1\]?)$/i.test(host);
}
