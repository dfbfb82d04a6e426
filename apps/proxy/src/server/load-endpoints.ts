import { setImmediate } from "node:timers/promises";

export type Endpoints = typeof import("./endpoints");

export const SEARCH_PATH = "/alpha/search";
export const PICTURE_PATHS = ["/images/generations", "/images/edits"];

let loaded: Endpoints | undefined;

export async function loadEndpoints(): Promise<Endpoints> {
  if (loaded) return loaded;
  loaded = await import("./endpoints");
  // Requests that waited together go on one at a time, or all their bodies would be parsed before any was let go.
  await setImmediate();
  return loaded;
}
