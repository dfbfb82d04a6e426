import type { Environment } from "../../home/paths";
import { isLoopback, readBaseUrl } from "../base-url";

const VARIABLE = /\$\{(\w+)\}/g;

export function variablesIn(template: string): string[] {
  return [...template.matchAll(VARIABLE)].map(([, name = ""]) => name);
}

/** Whether a key may be sent there: over TLS unless to this machine, and with nothing but a host and a path. */
export function isSafeTemplate(template: string): boolean {
  const sample = template.replace(/^\$\{\w+\}/, "https://host").replace(VARIABLE, "name");
  const url = /^[\w.:/~%[\]-]+$/.test(sample) ? readBaseUrl(sample) : undefined;
  return url !== undefined && (url.protocol === "https:" || isLoopback(url.hostname));
}

/** The URL with its variables filled in, or nothing if one is not set or does not fit its place. */
export function fillTemplate(template: string, values: Environment): string | undefined {
  const filled = template.replace(VARIABLE, (whole, name: string, at: number) => {
    const value = values[name]?.trim().replace(/\/$/, "") ?? "";
    if (at === 0) return value || whole;
    // A whole host is usually copied with its scheme.
    if (template.startsWith(`https://${whole}/`)) return /^(?:https:\/\/)?([\w.:-]+)$/.exec(value)?.[1] ?? whole;
    return /^[\w-][\w.-]*$/.test(value) ? value : whole;
  });
  if (filled.includes("$") || !isSafeTemplate(filled)) return undefined;
  return readBaseUrl(filled)?.href.replace(/\/$/, "");
}
