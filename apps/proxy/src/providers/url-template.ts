import type { Environment } from "../home/paths";
import { isLoopback, readBaseUrl } from "./base-url";

/** A preset's URL has `{NAME}` for a variable, and one from models.dev has `${NAME}`. */
const VARIABLE = /\$?\{(\w+)\}/g;
/** It cannot end a host's name or a path's segment, so it cannot move an address elsewhere. */
const PLAIN_NAME = "[\\w-]+";

export function variablesIn(template: string): string[] {
  return [...template.matchAll(VARIABLE)].map(([, name = ""]) => name);
}

/** The URL with its variables filled in, or nothing if one is not set or does not fit its place. */
export function fillIn(template: string, values: Environment): string | undefined {
  const url = template.replace(VARIABLE, (place, name: string, at: number) => {
    return patternFor(place, at, template).exec(values[name]?.trim() ?? "")?.[1] ?? place;
  });
  return url.includes("{") ? undefined : url;
}

/** What a variable may hold. The first group is the part that goes in the URL. */
function patternFor(place: string, at: number, template: string): RegExp {
  if (!place.startsWith("$")) return new RegExp(`^(${PLAIN_NAME})$`);
  // At models.dev, a variable may also stand for a whole URL, or for a host, which is usually copied with its scheme.
  if (at === 0) return /^(.+?)\/?$/;
  if (template.startsWith(`https://${place}/`)) return /^(?:https:\/\/)?([\w.:-]+)\/?$/;
  return /^([\w-][\w.-]*)\/?$/;
}

/** The values with which a preset's URL gives this one. Nothing if no values do. */
export function valuesIn(template: string, { origin, pathname }: URL): Environment | undefined {
  const literal = template.replace(/[.*+?^$()|[\]\\]/g, "\\$&");
  const match = new RegExp(`^${literal.replace(VARIABLE, `(?<$1>${PLAIN_NAME})`)}/?$`).exec(origin + pathname);
  return match ? { ...match.groups } : undefined;
}

/** Whether a key may go to a URL from models.dev: over TLS unless to this machine, and with only a host and a path. */
export function isSafeTemplate(template: string): boolean {
  const sample = template.replace(VARIABLE, (place, _name, at: number) => {
    if (!place.startsWith("$")) return place;
    return at === 0 ? "https://host" : "name";
  });
  const url = /^[\w.:/~%[\]-]+$/.test(sample) ? readBaseUrl(sample) : undefined;
  return url !== undefined && (url.protocol === "https:" || isLoopback(url.hostname));
}
