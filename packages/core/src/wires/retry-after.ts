export interface HeaderReader {
  get(name: string): string | null | undefined;
}

export function readRetryAfter(headers: HeaderReader, now: number): number | undefined {
  const [milliseconds, after] = [headers.get("retry-after-ms"), headers.get("retry-after")];
  if (!milliseconds && !after) return undefined;
  const seconds = /^[\d.]+$/.test(after ?? "") ? Number(after) : (Date.parse(after ?? "") - now) / 1000;
  const wait = milliseconds ? Number(milliseconds) : seconds * 1000;
  return Number.isFinite(wait) ? Math.max(0, wait) : undefined;
}

/** `13s`, `1m30.5s` or `250ms`. */
export function readDuration(text: string): number | undefined {
  const units: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
  const parts = [...text.slice(0, 40).matchAll(/(\d+(?:\.\d+)?)(ms|s|m|h)/g)];
  return parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (units[unit] ?? 0), 0) || undefined;
}
